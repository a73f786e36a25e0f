#pragma once

#include "core/learner/online_gda.h"

namespace sodalab {

/// Algorithm 1. As printed, y ascends at the new x; the proof moves both players at once (ruling 8).
struct Soda : OnlineGda {
    static void ascend(auto& state) {
        if (state.hasAdversary) {
            if (!state.options.simultaneous) state.oracle.gradientY(state.point, state.slope.y);
            state.stepY();
        }
        state.oracle.gradient(state.point, state.slope);
    }
};

}  // namespace sodalab
