#pragma once

#include "core/learner/description.h"
#include "core/learner/options.h"

namespace sodalab {

/// z ← S(z, g(z)), where S is the simultaneous projected step. The other methods derive from it, and replace what they
/// do differently. Each function is handed the learner's LearnerState.
struct OnlineGda {
    static constexpr double thresholdDivisor = 2;  // of δ²/w²
    static constexpr double gapWeight = 1;
    static constexpr bool looksAhead = false;  // state.memory is the point that the last gradient was taken at
    static constexpr bool remembers = false;   // state.memory carries over from round to round

    /// Sets the slope for a new round. Returns whether the stop test comes before the first iteration.
    static bool open(auto& state) {
        state.oracle.gradient(state.point, state.slope);
        return false;
    }

    /// Turns the slope into the direction of the coming iteration.
    static void aim(auto& /*state*/) {}

    /// After x's step: moves y, and leaves the gradient at the new point.
    static void ascend(auto& state) {
        state.stepY();
        state.oracle.gradient(state.point, state.slope);
    }

    static GradientCost cost(const LearnerOptions& /*options*/) { return {}; }
    /// Whether y moves in the same half-step as x.
    static bool movesAtOnce(const LearnerOptions& /*options*/) { return true; }

    static Description describe() {
        return {.key = "online-gda",
                .label = "GDA",
                .summary = "baseline: plain descent-ascent, both players at once",
                .knobs = {Knob::Steps},
                .theorems = {8},
                .autoSteps = AutoSteps::Halved};
    }

    static std::vector<MethodLine> lines(const LearnerOptions& options) {
        const std::string count = options.steps == 1 ? "once" : std::to_string(options.steps) + " times";
        return {{MethodLine::Role::Loop, count + ", both players together", count},
                {MethodLine::Role::Descent, "x ← x − η_x ∇_x F(x, y)", "x ← x − η_x ∇_x F(x)"},
                {MethodLine::Role::Ascent, "y ← P(y + η_y ∇_y F(x, y))"}};
    }
};

}  // namespace sodalab
