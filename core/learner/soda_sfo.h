#pragma once

#include "core/learner/online_gda.h"

namespace sodalab {

/// Algorithm 2: both players step along one noisy estimate, which is tested before each iteration.
struct SodaSfo : OnlineGda {
    static constexpr double thresholdDivisor = 3;
    static constexpr double gapWeight = 2;

    static bool open(auto& state) {
        state.oracle.slideEstimate(state.point, state.slope);
        return true;
    }

    static void ascend(auto& state) {
        state.stepY();
        state.oracle.redrawEstimate(state.point, state.iterations, state.slope);
    }

    static GradientCost cost(const LearnerOptions& /*options*/) { return {.openingInX = 1, .openingInY = 1}; }
};

}  // namespace sodalab
