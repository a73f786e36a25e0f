#include "ui/session/advice.h"

#include <fmt/core.h>

#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

Advice remedyFor(const Run& run, std::size_t index) {
    const Setup& setup = *run.setup;
    const LearnerPlan& plan = setup.plans[index];
    const LearnerOptions& options = plan.options;
    const Path& path = *run.traces[index].path;
    const auto edit = [index](const std::function<void(LearnerSpec&)>& change) {
        return [index, change](Scenario& scenario) {
            if (index < scenario.learners.size()) change(scenario.learners[index]);
        };
    };
    const auto useAuto = edit([](LearnerSpec& learner) { learner.etaX = learner.etaY = {}; });
    const auto slowX = edit([step = options.etaX / 4](LearnerSpec& learner) {
        learner.etaX = {StepSize::Rule::Fixed, step};
    });

    if (path.isRulesFault) return {path.whyDiverged + ".", "", {}};
    if (!setup.traits().hasConstants) return {path.whyDiverged + ".", "Take smaller steps", slowX};
    if (path.diverged() && path.ends.back().iterations == 0) return {path.whyDiverged + " where it stands.", "", {}};
    const StepSizes advised = setup.problem->autoSteps(*plan.algorithm);
    const bool adversary = setup.constants().hasAdversary;
    if (path.diverged() && squaredNorm(path.x.back()) < 1e20)
        return {path.whyDiverged + ".", "Take smaller steps", slowX};
    if (options.etaX > 1.5 * advised.x || (adversary && options.etaY > 1.9 * advised.y)) {
        return {"its steps are likely too large.", "Use auto steps", useAuto};
    }
    if (path.diverged()) return {"x ran away though its steps are small, so Φ may have no minimum.", "", {}};

    // Noise alone adds about (1 + 2κ²)σ²/2w³ to the stop value.
    const double gain = adversary ? 0.5 + options.kappa * options.kappa : 1;
    const double quietSigma = std::sqrt(path.threshold * std::pow(options.window, 3) / gain);
    if (plan.sigma > 2 * quietSigma) {
        const double sigma = roundedTo(quietSigma, 1);
        return {"its noise hides the threshold.", fmt::format("Lower σ to {}", roundedText(sigma)),
                edit([sigma](LearnerSpec& learner) { learner.sigma = sigma; })};
    }
    if (!setup.constants().stronglyConcave)
        return {"f is not strongly concave in y, so the steps may circle for ever.", "", {}};
    if (options.etaX < advised.x / 3 || (adversary && options.etaY < advised.y / 3)) {
        return {"its steps are likely too small.", "Use auto steps", useAuto};
    }
    if (!setup.constants().survey.roughAt.empty() && options.maxInner >= 100)
        return {"f has a corner, where the gradient does not shrink.", "", {}};
    if (options.maxInner >= 1'000'000)
        return {"it does not settle; f may have no minimum.", "Take smaller steps", slowX};
    return {"it needs more iterations than the cap.", "Raise the cap",
            edit([cap = 10 * options.maxInner](LearnerSpec& learner) { learner.maxInner = cap; })};
}

}  // namespace

std::optional<Advice> adviceOn(const Run& run) {
    for (const Status trouble : {Status::Diverged, Status::Capped}) {
        for (std::size_t i = 0; i < run.traces.size(); ++i) {
            const Path& path = *run.traces[i].path;
            // A slow problem's cap is a budget, which some rounds are expected to use up.
            if (run.setup->traits().isSlow && trouble == Status::Capped) break;
            if (path.worst() != trouble || run.setup->scenario.learners[i].hidden) continue;
            Advice advice = remedyFor(run, i);
            const std::string what =
                path.diverged() ? fmt::format("diverged in round {}", path.rounds())
                                : fmt::format("was capped in {} of {} rounds", path.cappedRounds, path.rounds());
            const auto others =
                std::ranges::count(run.traces, trouble, [](const Trace& trace) { return trace.path->worst(); }) - 1;
            advice.text = fmt::format("{}{} {}: {}", abridged(run.setup->label(i), 24),
                                      others > 0 ? fmt::format(" (and {} more)", others) : "", what, advice.text);
            return advice;
        }
    }
    if (run.setup->warnings.empty()) return std::nullopt;
    return Advice{run.setup->warnings.front().text + ".", "", {}};
}

}  // namespace sodalab
