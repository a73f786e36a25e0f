#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sodalab {

using Column = std::shared_ptr<const std::vector<double>>;

/// Something that gives a number or an array in each round: t itself, a data column, or a random stream.
struct Source {
    enum class Kind : std::uint8_t { Round, Data, Rand, Randn, Randsign };

    Kind kind = Kind::Round;
    std::int64_t number = 0;  // the lag of a column, or the number of a stream
    Column column;            // an array's rounds follow one another

    /// Columns and streams need a whole t from 1 on.
    double at(double t, std::uint64_t seed) const;
    /// All the entries. A stream's first is the number that `at` gives.
    void fill(double t, std::uint64_t seed, std::span<double> entries) const;
    bool operator==(const Source&) const = default;
};

}  // namespace sodalab
