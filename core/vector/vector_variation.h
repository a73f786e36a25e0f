#pragma once

#include "core/metrics/variation.h"
#include "core/support/points.h"
#include "core/vector/vector_game.h"

namespace sodalab {

/// As in variation.h, for a vector game. The supremum is the best of a few points, and when refined of a search along
/// each coordinate from there.
std::vector<Variation> variationOverRange(const VectorWindow& window, const Survey& survey, Effort effort,
                                          const Job& job);
std::vector<Variation> variationWithPlayed(const VectorWindow& window, const Survey& survey,
                                           std::span<const Variation> overRange, const Points& played, int rounds,
                                           const Job& job);

}  // namespace sodalab
