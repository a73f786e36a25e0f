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
        state.confine(trial.x);
        state.oracle.gradient(trial, state.slope);
    }

    static GradientCost cost(const LearnerOptions& /*options*/) { return {.inX = 2, .inY = 2}; }

    static Description describe() {
        return {.key = "extragradient",
                .label = "Extragradient",
                .summary = "baseline: steps along the gradient found one step ahead",
                .knobs = {Knob::Steps},
                .theorems = {8},
                .autoSteps = AutoSteps::Halved,
                .reason = "Both step from where they stand, along the slope found one step ahead."};
    }

    static std::vector<MethodLine> lines(const LearnerOptions& options) {
        return {OnlineGda::lines(options)[0],
                {MethodLine::Role::LookAhead, "(x′, y′) ← one plain step ahead", "x′ ← one plain step ahead"},
                {MethodLine::Role::Descent, "x ← x − η_x ∇_x F(x′, y′)", "x ← x − η_x ∇_x F(x′)"},
                {MethodLine::Role::Ascent, "y ← P(y + η_y ∇_y F(x′, y′))"}};
    }
};

}  // namespace sodalab
