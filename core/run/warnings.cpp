#include <fmt/core.h>

#include <algorithm>

#include "core/run/run.h"
#include "core/vector/classical.h"

namespace sodalab {
namespace {

void addLearnerWarnings(std::vector<Warning>& warnings, const Run& run, std::size_t learner) {
    const Setup& setup = *run.setup;
    const Trace& trace = run.traces[learner];
    const Path& path = *trace.path;
    const auto warn = [&](const char* topic, const std::string& text) {
        warnings.push_back({fmt::format("{} {}", topic, learner), setup.names[learner] + " " + text});
    };
    const std::vector<Score>& scores = *trace.scores;
    if (path.diverged()) {
        warn("diverged", fmt::format("diverged in round {}: {}. Try smaller steps{}", path.rounds(), path.whyDiverged,
                                     setup.traits().hasPoints ? " or another start" : ""));
    } else if (setup.traits().hasLandscape && !scores.empty() && !std::isfinite(scores.back().regret)) {
        const auto first =
            std::ranges::find_if(scores, [](const Score& score) { return !std::isfinite(score.regret); });
        warn("regret", fmt::format("has no regret from round {} on, where Φ or ∇Φ has no finite value. Narrow Y to "
                                   "where f is defined and finite",
                                   first - scores.begin() + 1));
    }
    const auto addOnce = [&](const char* topic, const std::string& text) {
        if (std::ranges::count(warnings, topic, &Warning::topic) == 0) warnings.push_back({topic, text});
    };
    if (!std::ranges::all_of(scores, &Score::isSure))
        addOnce("response", "y* is only the best point that a few climbs met, so Φ and the regret are estimates");
    if (setup.traits().measuresClassical && trace.classical && !trace.classical->whyEmpty.empty())
        addOnce("classical", "classical measures are left empty: " + trace.classical->whyEmpty);
    const auto& variation = trace.variation;
    if (variation && !path.diverged() && !std::isfinite(variation->sums.back().x + variation->sums.back().y)) {
        warn("variation",
             "has no variation and no bound, because f has no gradient at the best response. Narrow Y to "
             "where f is smooth");
    }
    const Scenario& scenario = setup.scenario;
    const bool isBudget = setup.problem->budget && !scenario.run.maxInner && !scenario.learners[learner].maxInner;
    if (path.cappedRounds > 0 && !isBudget) {
        // A network's weights often swing with period 2, so that more iterations would only burn time.
        warn("capped",
             fmt::format("was capped at {} iterations in {} of {} rounds{}", setup.plans[learner].options.maxInner,
                         path.cappedRounds, path.rounds(),
                         !setup.traits().isSlow ? ". Try other steps, a larger delta or a larger max_inner"
                                                : fmt::format(", which is usual for {}", setup.traits().phrase)));
    }
}

}  // namespace

std::vector<Warning> warningsOf(const Run& run) {
    std::vector<Warning> warnings = run.setup->warnings;
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) addLearnerWarnings(warnings, run, learner);
    return warnings;
}

}  // namespace sodalab
