#pragma once

#include <span>
#include <vector>

#include "core/formula/formula.h"
#include "core/support/parallel.h"
#include "core/tape/tape.h"

namespace sodalab {

/// One column for each series of an index, and one row for each round: table[column][t − 1].
using SeriesTable = std::vector<std::vector<double>>;

SeriesTable tabulateSeries(const Formula& formula, const SeriesIndex& index, int rounds, std::uint64_t seed,
                           const Job& job);

/// (1/w) Σ of the last w values, at each row, in linear time. Nothing is ever subtracted, so a sum does not drift, and
/// a NaN or a huge value leaves no trace once it has left the window.
std::vector<double> slidingMeans(std::span<const double> values, int window);

/// What a tape reads while it runs, for one window size.
struct WindowTables {
    const SeriesTable* series = nullptr;
    const SeriesTable* means = nullptr;
    int window = 1;
    std::stop_token stop{};  // a long window is slow enough for a runner to look at it, and throw Cancelled
};

}  // namespace sodalab
