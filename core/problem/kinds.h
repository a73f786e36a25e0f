#pragma once

#include "core/problem/problem.h"
#include "core/scenario/binding.h"

namespace sodalab {

/// How a kind of problem comes from a scenario.
struct ProblemKind {
    bool (*claims)(const Scenario&);
    Traits (*traits)(const Scenario&);
    BoundScenario (*bind)(const Scenario&);
    /// `earlier` is null, or a problem that serves this scenario too. Throws InputError.
    std::shared_ptr<Problem> (*make)(const Scenario&, const BoundScenario&, const Problem* earlier, const Job&);
};

template <class Kind>
std::shared_ptr<Problem> makeProblem(const Scenario& scenario, const BoundScenario& bound, const Problem* earlier,
                                     const Job& job) {
    return std::make_shared<Kind>(scenario, bound, earlier, job);
}

const ProblemKind& kindOf(const Scenario& scenario);

inline Traits traitsOf(const Scenario& scenario) {
    return kindOf(scenario).traits(scenario);
}

/// Checks a scenario whose data is loaded, and binds any formula to its parameters and columns. It evaluates nothing,
/// so it is quick enough for every edit. Throws InputError.
inline BoundScenario bindScenario(const Scenario& scenario) {
    return kindOf(scenario).bind(scenario);
}

}  // namespace sodalab
