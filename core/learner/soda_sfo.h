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

    static Description describe() {
        return {.key = "soda-sfo",
                .label = "SODA-SFO",
                .summary = "SODA on noisy samples of the gradients",
                .knobs = {Knob::Noise, Knob::Estimates},
                .theorems = {13, 14, 16},
                .theoryDivisor = 32};
    }

    static std::vector<MethodLine> lines(const LearnerOptions& /*options*/) {
        return {{MethodLine::Role::Slide, "G ← G + (sample of ∇f_t − that of ∇f_{t−w})/w"},
                {MethodLine::Role::Test, "while  2κ² gap² + ∥G_x∥² > δ²/3w²", "while  ∥G_x∥² > δ²/3w²"},
                {MethodLine::Role::Descent, "x ← x − η_x G_x"},
                {MethodLine::Role::Ascent, "y ← P(y + η_y G_y)"},
                {MethodLine::Role::Redraw, "G ← mean of fresh samples of the window"}};
    }
};

}  // namespace sodalab
