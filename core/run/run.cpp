#include "core/run/run.h"
#include "core/run/classical_run.h"

namespace sodalab {
namespace {

bool lacksVariation(const Run& run, Effort effort) {
    const auto lacks = [&](const Trace& trace) { return !trace.variation || trace.variation->effort < effort; };
    return (run.setup->wantsVariation() && std::ranges::any_of(run.traces, lacks)) ||
           std::ranges::any_of(run.ghosts, [&](const auto& ghost) { return lacksVariation(*ghost, effort); });
}

}  // namespace

bool Run::isGrowing() const {
    return !std::ranges::all_of(traces, &Trace::isFinished) || std::ranges::any_of(ghosts, &Run::isGrowing) ||
           (companion && companion->isGrowing());
}

bool Run::isComplete() const {
    return !lacksVariation(*this, Effort::Refined);
}

bool Run::awaitsVariation() const {
    return lacksVariation(*this, Effort::Quick);
}

Run simulate(const Scenario& scenario, const Job& job, const RunOptions& options) {
    const Run run = withVariation(solve(scenario, job, nullptr, options), Effort::Refined, job);
    return withClassical(run, depthAskedBy(*run.setup), job);
}

int lastRoundPlayed(const Run& run) {
    int last = 1;
    for (const Trace& trace : run.traces) last = std::max(last, trace.path->rounds());
    return last;
}

int frontierOf(const Run& run) {
    int frontier = lastRoundPlayed(run);
    for (const Trace& trace : run.traces) {
        if (!trace.isFinished) frontier = std::min(frontier, trace.path->rounds());
    }
    for (const auto& ghost : run.ghosts) {
        if (ghost->isGrowing()) frontier = std::min(frontier, frontierOf(*ghost));
    }
    return std::max(1, frontier);
}

}  // namespace sodalab
