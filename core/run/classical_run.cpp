#include "core/run/classical_run.h"

#include "core/support/stopwatch.h"

namespace sodalab {
namespace {

bool lacksDepth(const Run& run, const Trace& trace, Depth depth) {
    return run.setup->traits().hasLandscape && !covers(trace.classical ? trace.classical->depth : Depth::None, depth);
}

}  // namespace

Depth depthAskedBy(const Setup& setup) {
    return setup.traits().measuresClassical ? Depth::All : Depth::None;
}

bool lacksClassical(const Run& run, Depth depth) {
    return std::ranges::any_of(run.traces, [&](const Trace& trace) { return lacksDepth(run, trace, depth); }) ||
           std::ranges::any_of(run.ghosts, [&](const auto& ghost) { return lacksClassical(*ghost, depth); });
}

Run withClassical(const Run& run, Depth depth, const Job& job) {
    const Stopwatch stopwatch;
    Run measured = run;
    for (Trace& trace : measured.traces) {
        if (!lacksDepth(run, trace, depth) || trace.path->givenUp) continue;
        trace.classical = std::make_shared<const ClassicalTrace>(
            run.setup->problem->referee()->measure(trace.path->x, trace.path->y, *trace.scores, depth, job));
    }
    for (auto& ghost : measured.ghosts) ghost = std::make_shared<const Run>(withClassical(*ghost, depth, job));
    measured.seconds.metrics += stopwatch.seconds();
    return measured;
}

bool responsesMayTie(const Setup& setup) {
    return setup.traits().hasVectors && setup.constants().survey.concaveInY && !setup.constants().stronglyConcave;
}

}  // namespace sodalab
