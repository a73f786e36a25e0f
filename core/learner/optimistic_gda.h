#pragma once

#include <utility>
#include "core/learner/online_gda.h"

namespace sodalab {

/// z ← S(z, 2g(z) − the last iteration's g). That g carries over from round to round: with one step in each round,
/// the method would otherwise be plain descent-ascent.
struct OptimisticGda : OnlineGda {
    static constexpr bool remembers = true;

    static void aim(auto& state) {
        auto& last = state.memory;
        if (state.round == 1 && state.iterations == 1) last = state.slope;
        std::swap(last, state.slope);
        state.slope.x = 2 * last.x - state.slope.x;
        state.slope.y = 2 * last.y - state.slope.y;
    }

    static Description describe() {
        return {.key = "optimistic-gda",
                .label = "Optimistic GDA",
                .summary = "baseline: steps along twice the gradient less the last one",
                .knobs = {Knob::Steps},
                .theorems = {8},
                .autoSteps = AutoSteps::Halved,
                .reason = "Both step along a guess of the slope ahead, made from the last two."};
    }

    static std::vector<MethodLine> lines(const LearnerOptions& options) {
        return {OnlineGda::lines(options)[0],
                {MethodLine::Role::Descent, "x ← x − η_x (2∇_x F − the last ∇_x F)"},
                {MethodLine::Role::Ascent, "y ← P(y + η_y (2∇_y F − the last ∇_y F))"}};
    }
};

}  // namespace sodalab
