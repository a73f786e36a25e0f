#pragma once

#include "core/problem/problem.h"

namespace sodalab {

/// Drives a Learner by its plan's schedules. `before` counts the iterations of the earlier rounds.

void beginRound(auto& learner, const LearnerPlan& plan, int t, std::int64_t before) {
    const auto [etaX, etaY] = plan.schedules.at(plan.options, t, 1, before + 1);
    learner.setSteps(etaX, etaY);
    learner.beginRound(t);
}

void iterate(auto& learner, const LearnerPlan& plan, int t, std::int64_t before) {
    const int k = learner.iterations() + 1;
    const auto [etaX, etaY] = plan.schedules.at(plan.options, t, k, before + k);
    learner.setSteps(etaX, etaY);
    learner.iterate();
}

/// A point that comes back proves no cycle if the steps have changed meanwhile, so each iteration is then run.
void finishRound(auto& learner, const LearnerPlan& plan, int t, std::int64_t before) {
    while (plan.schedules.changeInRound() && !learner.status()) iterate(learner, plan, t, before);
    learner.finishRound();
}

}  // namespace sodalab
