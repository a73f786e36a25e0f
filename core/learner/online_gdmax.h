#pragma once

#include "core/learner/soda.h"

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
    static bool movesAtOnce(const LearnerOptions& /*options*/) { return false; }

    static Description describe() {
        return {.key = "online-gdmax",
                .label = "onlineGDmax",
                .summary = "K ascent steps for each descent step",
                .knobs = {Knob::AscentSteps},
                .theorems = {8, 4},
                .autoSteps = AutoSteps::Equal};
    }

    static std::vector<MethodLine> lines(const LearnerOptions& options) {
        std::vector<MethodLine> all = Soda::lines({});
        all[2] = {MethodLine::Role::Ascents, std::to_string(options.ascentSteps) + " times:  " + all[2].text};
        return all;
    }
};

}  // namespace sodalab
