#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/metrics/stated.h"
#include "core/metrics/survey.h"
#include "core/rule/rule_inputs.h"
#include "core/support/warning.h"

namespace sodalab {

/// The constants that a run uses: stated where the scenario gives them, else estimated (rulings 5 to 7).
struct Constants {
    double ell = 0;
    double mu = 0;  // undefined with no adversary
    double kappa = 1;
    double bound = 0;
    double diameter = 0;
    bool ellEstimated = true;  // or found exactly, where the survey says so
    bool muEstimated = true;
    bool boundEstimated = true;

    bool hasAdversary = true;
    bool stronglyConcave = false;  // also true with no adversary: the bounds then apply
    std::string contradiction;     // how the estimate belies a stated value; "" if it does not
    Survey survey;
    std::vector<Warning> warnings;

    /// Sets ℓ and μ, and κ with them.
    void use(double newEll, double newMu);
};

Constants settleConstants(const Set& ySet, const Survey& survey, const StatedConstants& stated);

struct StepSizes {
    double x = 0;
    double y = 0;
};

StepSizes theorySteps(const Constants& constants, const Algorithm& algorithm);
/// The practical choice of ruling 13. A chosen η_y that is smaller than its own holds η_x back too.
StepSizes autoSteps(const Constants& constants, const Algorithm& algorithm, std::optional<double> chosenEtaY = {});

/// ℓ, μ and κ as rules and schedules name them.
NamedNumbers namesOf(const Constants& constants);
/// A rule's own, from SODA's. Throws InputError.
StepSizes autoStepsOfRule(const MethodSpec& method, StepSizes ofSoda, NamedNumbers constants);

}  // namespace sodalab
