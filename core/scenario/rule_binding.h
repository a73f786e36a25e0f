#pragma once

#include "core/rule/rule_program.h"
#include "core/rule/step_schedule.h"
#include "core/scenario/scenario.h"

namespace sodalab {

/// What a game tells the rules that run on it.
struct RuleGround {
    NamedNumbers constants;  // ell, mu and kappa, where they are known
    RuleSide x;
    RuleSide y;
    bool hasHessians = true;
};

RuleSide sideOf(const Set& set);

/// These throw an InputError at the place where the scenario has the fault.

/// For a fast path, the rule that it is the same as.
RuleInputs ruleInputsOf(const Scenario& scenario, const LearnerSpec& learner, const RuleGround& ground);
std::shared_ptr<const RuleProgram> compileRuleOf(const Scenario& scenario, const RuleInputs& inputs);
StepSchedules schedulesOf(const Scenario& scenario, std::size_t learner, const LearnerSpec& spec,
                          const RuleGround& ground);
/// All its own methods and its learners' schedules, as far as they can be checked before the game is made.
void checkRules(const Scenario& scenario, const RuleGround& ground);

}  // namespace sodalab
