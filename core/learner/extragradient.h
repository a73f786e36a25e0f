#pragma once

#include "core/learner/online_gda.h"

namespace sodalab {

/// z ← S(z, g(S(z, g(z)))): a trial step, then the real one along the gradient found there.
struct Extragradient : OnlineGda {
    static constexpr bool looksAhead = true;

    static void aim(auto& state) {
        auto& trial = state.memory;
        trial.x = state.point.x - state.options.etaX * state.slope.x;
        trial.y = state.point.y + state.options.etaY * state.slope.y;
        state.oracle.project(trial.y);
        state.oracle.gradient(trial, state.slope);
    }

    static GradientCost cost(const LearnerOptions& /*options*/) { return {.inX = 2, .inY = 2}; }
};

}  // namespace sodalab
