#include "core/training/sample_stream.h"
#include <algorithm>
#include "core/support/random.h"

namespace sodalab {

SampleStream::SampleStream(std::shared_ptr<const Dataset> data, std::uint64_t seed, std::int64_t used)
    : data_(std::move(data)), seed_(seed), used_(used) {
    if (data_->recipe != nullptr) return;
    const auto wanted = static_cast<int>(used + (data_->test.labels.empty() ? heldOutCount() : 0));
    order_ = shuffled(static_cast<int>(data_->training.labels.size()), wanted, {seed, Purpose::Shuffle});
}

int SampleStream::heldOutCount() const {
    constexpr int drawn = 2000;
    constexpr std::int64_t most = 10'000;
    if (data_->recipe != nullptr) return drawn;
    const auto tests = std::ssize(data_->test.labels);
    return static_cast<int>(
        std::min<std::int64_t>(most, tests > 0 ? tests : std::ssize(data_->training.labels) - used_));
}

void SampleStream::append(Batch& batch, const StoredSamples& store, std::size_t sample) const {
    const std::size_t size = data_->features.size();
    for (std::size_t i = sample * size; i < (sample + 1) * size; ++i)
        batch.points.push_back(store.pixels.empty() ? store.cells[i] : static_cast<float>(store.pixels[i]) / 255);
    batch.labels.push_back(store.labels[sample]);
}

Batch SampleStream::take(std::int64_t first, int count) const {
    Batch batch;
    batch.points.reserve(data_->features.size() * count);
    for (std::int64_t sample = first; sample < first + count; ++sample) {
        if (data_->recipe == nullptr) {
            append(batch, data_->training, order_[sample]);
            continue;
        }
        const std::array uniform = uniformDraws({seed_, Purpose::ToySample, 0, 0, sample});
        const std::array normal = normalDraws({seed_, Purpose::ToySample, 0, 1, sample}, 2);
        const int label = batch.labels.emplace_back(uniform[0] < 0.5 ? 0 : 1);
        const std::array point = data_->recipe(label, normal[0], normal[1], uniform[1]);
        for (std::size_t k = 0; k < point.size(); ++k)
            batch.points.push_back(
                std::clamp(static_cast<float>(point[k]), data_->features[k].low, data_->features[k].high));
    }
    return batch;
}

Batch SampleStream::heldOut(int most) const {
    const int count = std::min(most, heldOutCount());
    if (data_->recipe != nullptr) return take(-heldOutCount(), count);
    if (data_->test.labels.empty()) return take(used_, count);
    Batch batch;  // shuffled too, since a file may be sorted by class
    for (const int sample : shuffled(static_cast<int>(data_->test.labels.size()), count, {0, Purpose::Shuffle, 1}))
        append(batch, data_->test, sample);
    return batch;
}

}  // namespace sodalab
