#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace sodalab {

using Column = std::shared_ptr<const std::vector<double>>;

/// Something that gives one number a round: t itself, a data column, or a random stream.
struct Source {
    enum class Kind : std::uint8_t { Round, Data, Rand, Randn, Randsign };

    Kind kind = Kind::Round;
    std::int64_t number = 0;  // the lag of a column, or the number of a stream
    Column column;

    /// Columns and streams need a whole t from 1 on.
    double at(double t, std::uint64_t seed) const;
    bool operator==(const Source&) const = default;
};

}  // namespace sodalab
