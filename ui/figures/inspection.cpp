#include "ui/figures/inspection.h"
#include <fmt/core.h>
#include "ui/figures/axes.h"

namespace sodalab {
namespace {

void compare(TheoremCheck& check, const std::string& measuredText, double measured, double bound) {
    if (!std::isfinite(measured) || !std::isfinite(bound)) {
        check.finding = measuredText + "; no bound is defined";
        return;
    }
    check.outcome = measured <= bound * (1 + 1e-9) ? Verdict::Holds : Verdict::Fails;
    check.finding =
        fmt::format("{} {} {}", measuredText, check.outcome == Verdict::Holds ? "≤" : ">", labelText(bound));
}

/// At the iterate of this round where the lemma comes closest to failing.
void checkLemma(TheoremCheck& check, const Scene& scene) {
    const auto iterates = scene.iterates(scene.focus);
    const auto slopes = scene.envelopeSlopes();
    const auto ratio = [&](std::size_t i) { return (*slopes)[i] / std::max((*iterates)[i].stop.total(), 1e-24); };
    std::size_t closest = 0;
    for (std::size_t i = 1; i < iterates->size(); ++i) {
        if (ratio(i) > ratio(closest)) closest = i;
    }
    const Iterate& iterate = (*iterates)[closest];
    const double slope = (*slopes)[closest] < 1e-24 ? 0 : (*slopes)[closest];  // what rounding leaves of zero
    compare(check, labelText(slope), slope, 2 * iterate.stop.total());
    check.finding += fmt::format(" at its closest in round {}", scene.round);
}

void measure(TheoremCheck& check, const Scene& scene) {
    const int t = scene.round;
    const auto ends = std::span(scene.path(scene.focus).ends).first(static_cast<std::size_t>(t));
    const Bounded subject = check.theorem.subject;
    if (subject == Bounded::Slope) return checkLemma(check, scene);
    if (subject == Bounded::Ending) {
        const auto ended = std::ranges::count(ends, Status::Converged, &RoundEnd::status);
        check.finding = fmt::format("{} of the first {} rounds ended", ended, t);
        check.outcome = ended == t ? Verdict::Holds : Verdict::Fails;
    } else if (subject == Bounded::Regret) {
        const double regret = (*scene.run.traces[scene.focus].scores)[t - 1].regret;
        compare(check, fmt::format("R({}) = {}", t, labelText(regret)), regret,
                regretFormula(scene.run, scene.focus, t));
        if (const auto& variation = scene.run.traces[scene.focus].variation) {
            // What rounding leaves of an exact zero is shown as zero.
            const Variation sum = variation->sums[t - 1];
            check.statement += fmt::format(", with $V_x = {}$, $V_y = {}$", labelText(sum.x),
                                           labelText(sum.y < 1e-20 * sum.x ? 0 : sum.y));
        }
    } else {
        double iterations = 0;
        for (const RoundEnd& end : ends) iterations += end.iterations;
        compare(check, fmt::format("τ({}) = {}", t, countText(iterations)), iterations,
                iterationBound(scene.run, scene.focus, t));
    }
}

}  // namespace

Inspection inspect(const std::shared_ptr<const Run>& run, int round, FigureCache& cache, const Job& job) {
    Scene scene(*run, dashboardView, round, cache, job);
    scene.focus = leadLearner(*run);
    const Path& path = scene.path(scene.focus);
    Inspection inspection{run, scene.focus, scene.round, scene.iterates(scene.focus), {}};
    if (!scene.setup.scenario.learners[scene.focus].hasStopTest()) return inspection;
    for (const Theorem& theorem : theoremsFor(scene.setup, scene.focus, &run->traces[scene.focus])) {
        TheoremCheck check{theorem, theorem.statement, fmt::format("diverged in round {}", path.rounds())};
        if (!path.diverged() || scene.round < path.rounds()) measure(check, scene);
        inspection.theorems.push_back(std::move(check));
    }
    return inspection;
}

}  // namespace sodalab
