#pragma once

#include "core/run/setup.h"

namespace sodalab {

struct Tuned {
    StepSizes steps;
    std::int64_t gradientCalls = 0;
    std::optional<std::int64_t> callsBefore;  // empty if the learner's present steps leave it capped or diverged
};

/// The step sizes with which the learner needs the fewest gradient calls and has no capped round: the best of a grid
/// around the auto steps and of finer grids around that, so not always the best of all. η_y stays within Lemma 8,
/// because a huge one passes the stop test without finding anything. Empty if no steps will do, or for a baseline,
/// whose cost is fixed.
std::optional<Tuned> tuneSteps(const Setup& setup, std::size_t learner, const Job& job = {});

}  // namespace sodalab
