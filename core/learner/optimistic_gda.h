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
};

}  // namespace sodalab
