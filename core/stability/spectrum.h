#pragma once

#include <complex>

#include "core/rule/rule_learner.h"
#include "core/stability/equilibria.h"

namespace sodalab {

/// The eigenvalues of one iteration's Jacobian, as a map of the point and the method's memory.
struct Spectrum {
    std::vector<std::complex<double>> eigenvalues{};  // the largest in size first
    std::string reason{};                             // why there are none

    double radius() const { return eigenvalues.empty() ? undefined : std::abs(eigenvalues.front()); }
};

/// At the rule's rest state there in round t. The Jacobian comes from the rule itself, by differences of the fourth
/// order. `length` is that of the players' shortest range.
Spectrum spectrumOf(const RuleProgram& program, RuleOracle& oracle, const LearnerOptions& options,
                    const StepSchedules& schedules, const Equilibrium& point, int t, double length, const Job& job);

}  // namespace sodalab
