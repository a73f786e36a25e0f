#include "core/run/suprema.h"
#include "core/problem/landscape.h"
#include "core/support/stopwatch.h"

namespace sodalab {
namespace {

std::shared_ptr<const VariationTrace> measureVariation(const Setup& setup, std::size_t learner, const Trace& of,
                                                       std::shared_ptr<const std::vector<Variation>> overRange,
                                                       Effort effort, const Job& job) {
    const Landscape& landscape = *setup.plans[learner].landscape();
    auto trace = std::make_shared<VariationTrace>();
    trace->curvature = landscape.curvatureAlong(*of.path, *of.scores, job);
    trace->terms = landscape.variationWithPlayed(*overRange, *of.path, job);
    trace->overRange = std::move(overRange);
    trace->effort = effort;
    trace->sums.reserve(trace->terms.size());
    Variation sum;
    for (const Variation& term : trace->terms) {
        throwIfCancelled(job.stop);
        trace->sums.push_back(sum = {sum.x + term.x, sum.y + term.y});
    }
    return trace;
}

}  // namespace

Suprema::Suprema(const Run* run) {
    if (run != nullptr) collect(*run);
}

void Suprema::collect(const Run& run) {
    for (std::size_t i = 0; i < run.traces.size(); ++i) {
        const auto& variation = run.traces[i].variation;
        auto& best = best_[run.setup->plans[i].landscape()];
        if (variation && (!best || best->effort < variation->effort)) best = variation;
    }
    for (const auto& ghost : run.ghosts) collect(*ghost);
}

Run Suprema::measured(Run run, std::optional<Effort> least, const Job& job) {
    const Setup& setup = *run.setup;
    for (std::size_t i = 0; i < run.traces.size(); ++i) {
        Trace& trace = run.traces[i];
        const auto game = setup.plans[i].landscape();
        auto& best = best_[game];
        if (!setup.wantsVariation()) {
            trace.variation.reset();
        } else if (least && (!best || best->effort < *least)) {
            auto overRange = std::make_shared<const std::vector<Variation>>(game->variationOverRange(*least, job));
            trace.variation = best = measureVariation(setup, i, trace, std::move(overRange), *least, job);
        } else if (best && (!trace.variation || trace.variation->effort < best->effort)) {
            trace.variation = measureVariation(setup, i, trace, best->overRange, best->effort, job);
        }
        trace.guarantee = guaranteeOf(run, i);
    }
    for (auto& ghost : run.ghosts) ghost = std::make_shared<const Run>(measured(*ghost, least, job));
    return run;
}

Run withVariation(const Run& run, Effort effort, const Job& job) {
    const Stopwatch stopwatch;
    Run measured = Suprema(&run).measured(run, effort, job);
    measured.seconds.metrics += stopwatch.seconds();
    return measured;
}

}  // namespace sodalab
