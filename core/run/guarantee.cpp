#include "core/run/guarantee.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/run/theorems.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

/// What rules the bound out from the first round on; "" if nothing does.
std::string standingLapse(const Setup& setup, const LearnerPlan& plan, double etaY) {
    if (!setup.traits().hasConstants) return fmt::format("{}'s ℓ and μ are unknown", setup.traits().phrase);
    const Constants& constants = setup.constants();
    const Survey& survey = constants.survey;
    if (plan.options.steps > 0) return "the learner has no stop test";
    if (setup.problem->xSet.confines()) return "x has a set, and the paper's x is free";
    if (!constants.stronglyConcave) return "f is not strongly concave in y";
    if (!survey.isSmooth())
        return "f is not smooth: " + (survey.undefinedAt.empty() ? survey.roughAt : survey.undefinedAt);
    if (!constants.contradiction.empty()) return constants.contradiction;
    if (plan.options.window == 1) return "the window is 1, and Theorem 4 needs w > 1";
    if (!isSmallAscentStep(constants, etaY, survey.curvatureY)) {
        return fmt::format("η_y = {} is above 2/(L_y + μ) = {}, the most that Lemma 8 allows", roundedText(etaY),
                           roundedText(largestAscentStep(constants)));
    }
    return "";
}

}  // namespace

Guarantee guaranteeOf(const Run& run, std::size_t learner) {
    const Setup& setup = *run.setup;
    const LearnerPlan& plan = setup.plans[learner];
    const Trace& trace = run.traces[learner];
    if (std::string lapse = standingLapse(setup, plan, trace.path->largestEtaY); !lapse.empty())
        return {0, std::move(lapse)};
    if (!trace.variation) return {0, "the variation was not measured"};

    Guarantee guarantee = curvatureGuarantee(setup, trace);
    for (int t = 1; t <= std::min(guarantee.lastRound + 1, trace.path->rounds()); ++t) {
        const Status status = trace.path->ends[t - 1].status;
        if (status != Status::Converged) {
            const char* fate = status == Status::Capped ? "was capped" : "diverged";
            return {t - 1, fmt::format("round {} {} before it passed the stop test", t, fate)};
        }
        if (t > guarantee.lastRound) break;
        const double regret = (*trace.scores)[t - 1].regret;
        const double bound = regretFormula(run, learner, t);
        if (!std::isfinite(regret + bound))
            return {t - 1, fmt::format("in round {}, f has no gradient at the best response", t)};
        // The hypotheses are checked at points, and can fail between them. The theorem itself then shows it.
        if ((plan.sigma == 0 || plan.rule.program) && regret > bound * (1 + 1e-9))
            return {t - 1,
                    fmt::format("in round {} the regret passes the formula, so ℓ or μ fails between y and y*", t)};
    }
    return guarantee;
}

}  // namespace sodalab
