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

    static bool movesAtOnce(const LearnerOptions& options) { return options.simultaneous; }

    static Description describe() {
        return {.key = "soda",
                .label = "SODA",
                .summary = "one descent step and one ascent step, until the stop test passes",
                .knobs = {Knob::Order},
                .theorems = {8, 4, 5}};
    }

    static std::vector<MethodLine> lines(const LearnerOptions& options) {
        std::vector<MethodLine> all = OnlineGda::lines(options);
        all[0] = {MethodLine::Role::Loop, options.simultaneous ? "repeat, both players at once" : "repeat"};
        all.push_back({MethodLine::Role::Test, "until  κ² gap² + ∥∇_x F∥² ≤ δ²/2w²", "until  ∥∇_x F∥² ≤ δ²/2w²"});
        return all;
    }
};

}  // namespace sodalab
