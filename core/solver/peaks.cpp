#include "core/solver/peaks.h"

#include <algorithm>
#include <cmath>

namespace sodalab {

std::vector<std::size_t> highestPeaks(std::span<const double> values, std::size_t columns, std::size_t most) {
    const auto offCentre = [middle = values.size() / 2](std::size_t i) {
        return std::max(i, middle) - std::min(i, middle);
    };
    const auto ranksBefore = [&](std::size_t a, std::size_t b) {
        if (values[a] != values[b]) return values[a] > values[b];
        return offCentre(a) != offCentre(b) ? offCentre(a) < offCentre(b) : a > b;
    };
    std::vector<std::size_t> peaks;
    peaks.reserve(most);
    const std::size_t rows = values.size() / columns;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t i = row * columns + column;
            const double value = values[i];
            const bool beaten = (column + 1 < columns && values[i + 1] > value) ||
                                (column > 0 && values[i - 1] > value) || (row > 0 && values[i - columns] > value) ||
                                (row + 1 < rows && values[i + columns] > value);
            if (beaten || std::isnan(value) || (peaks.size() == most && !ranksBefore(i, peaks.back()))) continue;
            if (peaks.size() < most) peaks.push_back(i);
            std::size_t place = peaks.size() - 1;
            for (; place > 0 && ranksBefore(i, peaks[place - 1]); --place) peaks[place] = peaks[place - 1];
            peaks[place] = i;
        }
    }
    return peaks;
}

}  // namespace sodalab
