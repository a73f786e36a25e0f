#pragma once

#include "core/problem/problem.h"

namespace sodalab {

/// What the players on a formula game share.

/// Why a learner that stands there has diverged in round t.
std::string whyLost(const LearnerPlan& plan, std::span<const double> x, std::span<const double> y, int t,
                    const std::stop_token& stop);

/// Copies the points: whole, if a player has more than two coordinates.
Iterate iterateOf(const Problem& problem, IteratePoints<std::span<const double>> points, int k, StopValue stop,
                  std::pair<double, double> steps);

}  // namespace sodalab
