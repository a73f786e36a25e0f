#pragma once

#include "core/problem/problem.h"
#include "core/rule/rule_learner.h"

namespace sodalab {

/// A learner that follows a rule on a formula game.
std::unique_ptr<Player> rulePlayer(const LearnerPlan& plan, Path& path, const Job& job);
void replayRule(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit, const Job& job);

RuleMachine::Options machineOptionsOf(const LearnerPlan& plan, const Job& job, bool watches = false);

}  // namespace sodalab
