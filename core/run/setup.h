#pragma once

#include "core/metrics/constants.h"
#include "core/problem/problem.h"
#include "core/scenario/binding.h"

namespace sodalab {

/// A scenario with its problem made, and every default, estimate and step-size rule settled.
struct Setup {
    Scenario scenario;
    int rounds = 0;
    std::shared_ptr<const Problem> problem;
    std::vector<std::string> names;
    std::vector<LearnerPlan> plans{};
    std::vector<Warning> warnings{};
    std::shared_ptr<const Dates> dates;  // of the rounds, if the data has them

    const Traits& traits() const { return problem->traits; }
    /// For those who know that the problem has them.
    const Constants& constants() const { return *problem->constants(); }
    bool wantsVariation() const { return traits().hasLandscape && scenario.run.variation; }
    /// run.max_inner, or its default.
    int cap() const { return scenario.run.maxInner.value_or(problem->budget.value_or(LearnerOptions().maxInner)); }
    std::string label(std::size_t learner) const { return learnerLabel(scenario, learner); }
    /// Whether its compiled game, or its data set, is also that scenario's.
    bool servesToo(const Scenario& edited) const { return problem->servesToo(scenario, edited); }
};

/// Takes from `earlier` what the edit left alone. `bound` is the scenario's, if it has been bound. Throws InputError.
std::shared_ptr<const Setup> prepare(const Scenario& scenario, const Job& job = {}, const Setup* earlier = nullptr,
                                     const BoundScenario* bound = nullptr);

/// The plan that one of its learners would have with these settings. Throws InputError.
LearnerPlan planOf(const Setup& setup, std::size_t learner, const LearnerSpec& spec, std::vector<Warning>& warnings);

/// What to say before a run that must take minutes; else "".
std::string warningOfLength(const Setup& setup, int threads);

}  // namespace sodalab
