#include "core/run/theorems.h"

#include <fmt/core.h>

#include "core/support/numbers.h"

namespace sodalab {
namespace {

using Hypotheses = std::vector<Hypothesis>;

Verdict verdictOf(bool holds) {
    return holds ? Verdict::Holds : Verdict::Fails;
}

Hypotheses operator+(Hypotheses list, const Hypothesis& more) {
    list.push_back(more);
    return list;
}

/// The symbols of the theorems, for one learner.
struct Symbols {
    Symbols(const Setup& setup, std::size_t learner)
        : constants(setup.constants()),
          plan(setup.plans[learner]),
          ell(constants.ell),
          mu(constants.hasAdversary ? constants.mu : ell),  // κ = 1 with no adversary (ruling 7)
          kappa(constants.kappa),
          w(plan.options.window),
          delta2(plan.options.delta * plan.options.delta),
          sigma2(plan.algorithm->takes(Knob::Estimates) ? plan.sigma * plan.sigma : 0) {
    }  // a rule's stop test is exact

    const Constants& constants;
    const LearnerPlan& plan;
    double ell, mu, kappa, w, delta2, sigma2;
};

bool staysIn(const Box& box, const Points& points) {
    for (std::size_t row = 0; row < points.size(); ++row) {
        for (int k = 0; k < std::ssize(box); ++k) {
            if (!box[k].contains(points.coordinate(row, k))) return false;
        }
    }
    return true;
}

Hypotheses assumptions(const Setup& setup, const Trace* trace) {
    const Constants& c = setup.constants();
    Hypotheses list;
    if (setup.problem->xSet.confines()) list.push_back({"x is free", Verdict::Fails});
    if (c.hasAdversary) list.push_back({"f is strongly concave in y", verdictOf(c.stronglyConcave)});
    list.push_back({"f is smooth", verdictOf(c.survey.isSmooth())});
    if (!c.ellEstimated || !c.muEstimated || !c.boundEstimated) {
        list.push_back({"the stated constants agree with the estimates", verdictOf(c.contradiction.empty())});
    }

    if (trace == nullptr || !c.stronglyConcave || !c.contradiction.empty()) return list;
    const Verdict held =
        trace->variation ? verdictOf(curvatureGuarantee(setup, *trace).lapse.empty()) : Verdict::Unknown;
    if (held == Verdict::Fails || !staysIn(setup.problem->xSet.bounds(), trace->path->x))
        list.push_back({"ℓ and μ hold at each point played", held});
    return list;
}

Hypothesis smallAscentStep(const Symbols& s, const Trace* trace) {
    if (!s.constants.hasAdversary) return {"there is no adversary, so η_y plays no part", Verdict::Holds};
    const double most = largestAscentStep(s.constants);
    if (!std::isfinite(most)) return {"η_y ≤ 2/(L_y + μ), which needs curvature in y", Verdict::Unknown};
    const double etaY = trace != nullptr && s.plan.schedules.y ? trace->path->largestEtaY : s.plan.options.etaY;
    return {fmt::format("η_y ≤ 2/(L_y + μ) = {}", roundedText(most)),
            trace == nullptr && s.plan.schedules.y
                ? Verdict::Unknown
                : verdictOf(isSmallAscentStep(s.constants, etaY, s.constants.survey.curvatureY))};
}

Hypothesis usesTheorySteps(const Symbols& s) {
    const StepSizes theory = theorySteps(s.constants, *s.plan.algorithm);
    const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-9 * b; };
    return {fmt::format("theory steps: η_x = {}, η_y = {}", roundedText(theory.x), roundedText(theory.y)),
            verdictOf(!s.plan.schedules.isAny() && near(s.plan.options.etaX, theory.x) &&
                      (near(s.plan.options.etaY, theory.y) || !s.constants.hasAdversary))};
}

Hypothesis toleranceAbove(const Symbols& s, const char* formula, double least) {
    return {fmt::format("δ² > {} = {}", formula, roundedText(least)), verdictOf(s.delta2 > least)};
}

/// V after t rounds, or NaN where no bound is defined.
Variation variationForBounds(const Run& run, std::size_t learner, int t) {
    const auto& variation = run.traces[learner].variation;
    const bool defined = variation && !run.setup->problem->xSet.confines() &&
                         run.setup->plans[learner].options.steps == 0 && run.setup->constants().stronglyConcave &&
                         run.setup->plans[learner].options.window > 1;
    return defined ? variation->sums.at(static_cast<std::size_t>(t - 1)) : Variation{undefined, undefined};
}

}  // namespace

Verdict Theorem::verdict() const {
    return std::ranges::min(hypotheses, {}, &Hypothesis::verdict).verdict;
}

std::vector<Theorem> theoremsFor(const Setup& setup, std::size_t learner, const Trace* trace) {
    if (!setup.traits().hasConstants) return {};
    const Symbols s(setup, learner);
    const Hypotheses base = assumptions(setup, trace);
    const Hypothesis longWindow{"w > 1", verdictOf(s.w > 1)};
    const Verdict passed = trace == nullptr ? Verdict::Unknown : verdictOf(trace->path->worst() == Status::Converged);
    const Algorithm& algorithm = *s.plan.algorithm;
    const Hypothesis finished = s.plan.options.steps == 0 ? Hypothesis{"every round passes the stop test", passed}
                                                          : Hypothesis{"the learner has a stop test", Verdict::Fails};
    const Hypotheses lemma = base + smallAscentStep(s, trace);
    const Hypotheses tuned = base + usesTheorySteps(s);
    if (!algorithm.takes(Knob::Estimates)) {
        const Hypothesis asProved{"SODA with simultaneous steps",
                                  verdictOf(algorithm.isCoveredBy(5) && s.plan.movesAtOnce())};
        return {{8, Bounded::Slope, "‖∇Φ‖² is at most twice the stop value",
                 R"($\|\nabla\Phi\|^2 \le 2 \times \text{stop value}$)", lemma},
                {4, Bounded::Regret, "the regret is bounded",
                 R"($R \le \frac{3(Tδ^2 + V_x)}{w^2} + \frac{3κ^2 V_y}{(w-1)^2}$)", lemma + longWindow + finished},
                {5, Bounded::Iterations, "the iterations are bounded",
                 R"($τ \le \frac{480κ^3 ℓMwT}{δ^2} + \frac{256κ^2 T}{μ} + \frac{256D^2 κ^3 ℓ^2 w^2}{δ^2} + )"
                 R"(\frac{512w^2 κ^5 V_y}{(w-1)^2 δ^2}$)",
                 tuned + longWindow + asProved}};
    }
    const double noiseFloor = 2304 * std::pow(s.kappa, 4) * s.sigma2 / (5 * s.w) +
                              256 * (4 * s.ell + 1) * s.sigma2 / (25 * s.plan.options.etaX * s.w);
    const Hypotheses stopping = tuned + toleranceAbove(s, "2304κ⁴σ²/(5w) + 256(4ℓ+1)σ²/(25η_x w)", noiseFloor);
    const Hypothesis bounded{"bounded noise", verdictOf(s.plan.noise == NoiseKind::Bounded || s.sigma2 == 0)};
    return {{13, Bounded::Ending, "every round ends, with high probability",
             "Each round's loop ends, with high probability", stopping},
            {14, Bounded::Regret, "the mean regret is bounded",
             R"($\mathrm{E}\,R \le \frac{3Tδ^2}{w^2} + \frac{(18κ^2 + 9)Tσ^2}{w^3} + \frac{3V_x}{w^2} + )"
             R"(\frac{3κ^2 V_y}{(w-1)^2}$)",
             stopping + longWindow + finished},
            {16, Bounded::Iterations, "the iterations are bounded",
             R"($τ\,η_x \left(\frac{δ^2}{27} - 20κ^4 σ^2\right) \le 2MTw + \frac{3δ^2 T}{64ℓ} + )"
             R"(\frac{ℓw^2 V_y}{3μ^2 (w-1)^2} + w^2 M + \frac{5ℓD^2 w^2}{32}$)",
             tuned + longWindow + bounded + toleranceAbove(s, "540κ⁴σ²", 540 * std::pow(s.kappa, 4) * s.sigma2)}};
}

Theorem theoremAbout(Bounded subject, const Run& run, std::size_t learner) {
    const auto theorems = theoremsFor(*run.setup, learner, &run.traces[learner]);
    return *std::ranges::find(theorems, subject, &Theorem::subject);
}

int theoremOn(Bounded subject, const Algorithm& algorithm) {
    if (algorithm.takes(Knob::Estimates)) return subject == Bounded::Regret ? 14 : 16;
    return subject == Bounded::Regret ? 4 : 5;
}

double regretBound(const Run& run, std::size_t learner, int t) {
    return t <= run.traces[learner].guarantee.lastRound ? regretFormula(run, learner, t) : undefined;
}

double regretFormula(const Run& run, std::size_t learner, int t) {
    const Symbols s(*run.setup, learner);
    const Variation v = variationForBounds(run, learner, t);
    const double kappa2 = s.kappa * s.kappa;
    const double eachRound = 3 * s.delta2 + (18 * kappa2 + 9) * s.sigma2 / s.w;
    return (t * eachRound + 3 * v.x) / (s.w * s.w) + 3 * kappa2 * v.y / ((s.w - 1) * (s.w - 1));
}

double iterationBound(const Run& run, std::size_t learner, int t) {
    const Symbols s(*run.setup, learner);
    const double drift = variationForBounds(run, learner, t).y * std::pow(s.w / (s.w - 1), 2);
    const double m = s.constants.bound;
    const double span2 = std::pow(s.constants.diameter * s.w, 2);
    if (!s.plan.algorithm->takes(Knob::Estimates)) {
        const double kappa3 = std::pow(s.kappa, 3);
        return (480 * kappa3 * s.ell * m * s.w * t + 256 * span2 * kappa3 * s.ell * s.ell +
                512 * std::pow(s.kappa, 5) * drift) /
                   s.delta2 +
               256 * s.kappa * s.kappa * t / s.mu;
    }
    const double margin = s.delta2 / 27 - 20 * std::pow(s.kappa, 4) * s.sigma2;
    const double work = 2 * m * t * s.w + 3 * s.delta2 * t / (64 * s.ell) + s.ell * drift / (3 * s.mu * s.mu) +
                        s.w * s.w * m + 5 * s.ell * span2 / 32;
    return margin > 0 ? work / (s.plan.options.etaX * margin) : undefined;
}

double largestAscentStep(const Constants& constants) {
    return 2 / (constants.survey.curvatureY + std::max(constants.mu, 0.0));
}

bool isSmallAscentStep(const Constants& constants, double etaY, double curvatureY) {
    return !constants.hasAdversary || etaY * (curvatureY + std::max(constants.mu, 0.0)) <= 2 * (1 + 1e-12);
}

Guarantee curvatureGuarantee(const Setup& setup, const Trace& trace) {
    const Constants& c = setup.constants();
    // An estimate may stop short of its extreme.
    const auto slack = [](bool estimated) { return estimated ? 1e-4 : 1e-6; };
    const double etaY = trace.path->largestEtaY;
    for (const PlayedCurvature& seen : trace.variation->curvature) {
        std::string finding;
        if (c.hasAdversary && seen.mu <= 0) {
            finding = "F is not strongly concave in y";
        } else if (c.hasAdversary && seen.mu < c.mu * (1 - slack(c.muEstimated))) {
            finding =
                fmt::format("the concavity in y is {}, below μ = {}", roundedText(seen.mu, 6), roundedText(c.mu, 6));
        } else if (std::isinf(seen.ell)) {
            finding = "F has no finite curvature";
        } else if (seen.ell > c.ell * (1 + slack(c.ellEstimated))) {
            finding = fmt::format("the curvature is {}, above ℓ = {}", roundedText(seen.ell, 6), roundedText(c.ell, 6));
        } else if (seen.curvatureY > c.survey.curvatureY * (1 + slack(true)) &&
                   !isSmallAscentStep(c, etaY, seen.curvatureY)) {
            finding = fmt::format("the curvature in y is {}, too much for this η_y", roundedText(seen.curvatureY, 6));
        }
        if (finding.empty()) continue;
        const bool inRange = contains(setup.problem->xSet.bounds(), trace.path->x.whole(seen.t - 1));
        return {seen.t - 1, fmt::format("at the point played in round {}{}, {}", seen.t,
                                        inRange ? "" : ", outside x_range", finding)};
    }
    return {trace.path->rounds(), ""};
}

}  // namespace sodalab
