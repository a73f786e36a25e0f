#include "core/run/stability.h"

#include "core/problem/landscape.h"

namespace sodalab {

bool changesWithRound(const Problem& problem) {
    return problem.formula()->dependsOnRound();
}

std::shared_ptr<const Equilibria> equilibriaOf(const Problem& problem, int window, int t, Thoroughness thoroughness,
                                               const Job& job) {
    return problem.landscape(window)->equilibria(problem.xSet, problem.ySet,
                                                 changesWithRound(problem) ? t : problem.rounds, thoroughness, job);
}

Spectrum spectrumAt(const LearnerPlan& plan, const Equilibrium& point, int t, const Job& job) {
    RuleInputs exact = plan.rule.inputs;
    exact.isNoisy = false;
    const auto program = plan.rule.program && plan.sigma == 0 ? plan.rule.program : compileRule(exact);
    const Problem& problem = *plan.problem;
    double length = infinity;
    for (const Set* set : {&problem.xSet, &problem.ySet}) {
        for (const Interval& side : set->bounds()) length = std::min(length, side.width());
    }
    const auto oracle = plan.landscape()->oracle(problem.xSet, problem.ySet, job);
    return spectrumOf(*program, *oracle, plan.options, plan.schedules, point, t, length, job);
}

Spectrum spectrumNearStart(const LearnerPlan& plan, int t, Thoroughness thoroughness, const Job& job) {
    const auto found = equilibriaOf(*plan.problem, plan.options.window, t, thoroughness, job);
    if (found->empty()) return {.reason = "no stationary point was found inside the ranges"};
    return spectrumAt(plan, *nearestTo(*found, plan.x0, plan.y0), t, job);
}

GradientNorm::GradientNorm(const LearnerPlan& plan, const Job& job)
    : problem_(plan.problem), oracle_(plan.landscape()->oracle(problem_->xSet, problem_->ySet, job)) {}

double GradientNorm::operator()(int t, std::span<const double> x, std::vector<double> y) const {
    std::vector<double> inX(x.size());
    std::vector<double> inY(problem_->ySet.dimensions());
    y.resize(std::max<std::size_t>(1, inY.size()));
    oracle_->setRound(t);
    oracle_->gradient(x, y, 0, inX, inY);
    for (double& entry : inY) entry = -entry;  // y climbs
    const double ell = problem_->constants()->ell;
    return std::sqrt(problem_->xSet.projectedSlopeSquared(x, inX, ell) +
                     (inY.empty() ? 0 : problem_->ySet.projectedSlopeSquared(y, inY, ell)));
}

}  // namespace sodalab
