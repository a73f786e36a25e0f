#pragma once

#include "core/problem/problem.h"
#include "core/stability/spectrum.h"

namespace sodalab {

/// These are for a problem that has a landscape.

/// Of F_{t,w}, for a window that one of its learners has.
std::shared_ptr<const Equilibria> equilibriaOf(const Problem& problem, int window, int t, Thoroughness thoroughness,
                                               const Job& job);
bool changesWithRound(const Problem& problem);

/// Without its noise.
Spectrum spectrumAt(const LearnerPlan& plan, const Equilibrium& point, int t, const Job& job);
/// At the equilibrium nearest the learner's start.
Spectrum spectrumNearStart(const LearnerPlan& plan, int t, Thoroughness thoroughness, const Job& job);

/// ‖∇F_{t,w}‖ in both players. On a set, a slope is projected as in the regret (ruling 17).
class GradientNorm {
public:
    GradientNorm(const LearnerPlan& plan, const Job& job);
    double operator()(int t, std::span<const double> x, std::vector<double> y) const;

private:
    std::shared_ptr<const Problem> problem_;
    std::unique_ptr<RuleOracle> oracle_;
};

}  // namespace sodalab
