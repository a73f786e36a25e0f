#include <fmt/core.h>
#include "core/measures/measure.h"

namespace sodalab {

Measures coordinatesOf(const Traits& traits) {
    Measures all;
    const auto add = [&](char player, Points Path::*points, int count) {
        for (int k = 0; k < std::max(count, 1); ++k) {
            all.push_back(
                {.key = fmt::format("{}{}", player, k + 1),
                 .label = fmt::format("last {}_{}", player, k + 1),
                 .form = Measure::Form::Coordinate,
                 .isFilled = traits.hasPoints,
                 .inRound = [points, k](const LearnerRun& of,
                                        int t) { return (of.path().*points).coordinate(t - 1, k); },
                 .total = [points,
                           k](const LearnerRun& of) { return (of.path().*points).coordinate(of.path().rounds(), k); }});
        }
    };
    add('x', &Path::x, traits.xCoordinates);
    add('y', &Path::y, traits.yCoordinates);
    return all;
}

/// In the table of rounds, the coordinates come before all measures.
void addEndPoint(Measures& all, const Traits& traits) {
    for (Measure& coordinate : coordinatesOf(traits)) all.emplace_back(std::move(coordinate)).inRound = nullptr;
}

}  // namespace sodalab
