#pragma once

#include "core/learner/online_gda.h"

namespace sodalab {

/// Algorithm 3: K ascent steps answer each descent step.
struct OnlineGdMax : OnlineGda {
    static void ascend(auto& state) {
        for (int k = 0; k < state.options.ascentSteps && state.hasAdversary; ++k) {
            state.oracle.gradientY(state.point, state.slope.y);
            state.stepY();
        }
        state.oracle.gradient(state.point, state.slope);
    }

    static GradientCost cost(const LearnerOptions& options) { return {.inY = options.ascentSteps}; }
};

}  // namespace sodalab
