#pragma once

#include <span>
#include <vector>

namespace sodalab {

/// The indices of the highest local maxima of a grid with `columns` values a row, highest first. Undefined values are
/// passed over, and among equals the one nearest the grid's middle comes first.
std::vector<std::size_t> highestPeaks(std::span<const double> values, std::size_t columns, std::size_t most);

}  // namespace sodalab
