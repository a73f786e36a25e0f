#pragma once

#include "core/training/dataset.h"

namespace sodalab {

/// The data set in the order that a seed gives it. A run learns the first `used` samples, and meets none twice.
class SampleStream {
public:
    SampleStream(std::shared_ptr<const Dataset> data, std::uint64_t seed, std::int64_t used);

    Batch take(std::int64_t first, int count) const;
    /// Up to so many samples that the run never learns: the test set, or else the rest of the stream.
    Batch heldOut(int most) const;
    int heldOutCount() const;

private:
    void append(Batch& batch, const StoredSamples& store, std::size_t sample) const;

    std::shared_ptr<const Dataset> data_;
    std::uint64_t seed_;
    std::int64_t used_;
    std::vector<int> order_;
};

}  // namespace sodalab
