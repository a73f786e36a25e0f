#include "core/metrics/peaks.h"

#include <algorithm>
#include <cmath>

namespace sodalab {

std::vector<std::size_t> highestPeaks(std::span<const double> values, std::size_t columns, std::size_t most) {
    const std::size_t rows = values.size() / columns;
    std::vector<std::size_t> peaks;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t i = row * columns + column;
            const double value = values[i];
            const bool beaten =
                (column > 0 && values[i - 1] > value) || (column + 1 < columns && values[i + 1] > value) ||
                (row > 0 && values[i - columns] > value) || (row + 1 < rows && values[i + columns] > value);
            if (!beaten && !std::isnan(value)) peaks.push_back(i);
        }
    }
    const auto offCentre = [middle = values.size() / 2](std::size_t i) {
        return std::max(i, middle) - std::min(i, middle);
    };
    const auto kept = peaks.begin() + static_cast<std::ptrdiff_t>(std::min(most, peaks.size()));
    std::partial_sort(peaks.begin(), kept, peaks.end(), [&](std::size_t a, std::size_t b) {
        if (values[a] != values[b]) return values[a] > values[b];
        return offCentre(a) != offCentre(b) ? offCentre(a) < offCentre(b) : a > b;
    });
    peaks.erase(kept, peaks.end());
    return peaks;
}

}  // namespace sodalab
