#include "core/sweep/sweep.h"
#include "core/run/classical_run.h"

#include <fmt/core.h>
#include <deque>

namespace sodalab {
namespace {

Outcome outcomeOf(const Run& run, std::size_t learner, const Measures& columns, const Job& job) {
    const Path& path = *run.traces[learner].path;
    Outcome outcome;
    outcome.fate = static_cast<Fate>(1 + static_cast<int>(path.worst()));

    outcome.givenUp = path.givenUp;
    if (path.givenUp) return outcome;
    outcome.values.reserve(columns.size());
    for (const Measure& column : columns) outcome.values.push_back(column.total({run, learner, job}));
    if (path.diverged())
        outcome.note =
            std::make_shared<const std::string>(fmt::format("in round {}, {}", path.rounds(), path.whyDiverged));
    return outcome;
}

/// One thread's share. It keeps its last few runs, since the next is likely to have the game of one of them, and
/// perhaps some of its learners.
class Runner {
public:
    Runner(const SweepPlan& plan, Job job, Patience patience)
        : plan_(plan), job_(std::move(job)), patience_(patience) {}

    std::vector<Outcome> outcomesOf(std::size_t number) {
        std::vector<Outcome> outcomes(plan_.learners.size());
        try {
            const Run& run = make(plan_.scenarioOf(number));
            for (std::size_t i = 0; i < outcomes.size(); ++i) outcomes[i] = outcomeOf(run, i, plan_.columns, job_);
            outcomes.front().warnings = warningsOf(run);
        } catch (const InputError& error) {
            outcomes.front().fate = Fate::Invalid;
            outcomes.front().note = std::make_shared<const std::string>(error.what());
            std::ranges::fill(outcomes, outcomes.front());
            outcomes.front().warnings = {{"invalid", "the run is marked invalid: " + *outcomes.front().note}};
        }
        return outcomes;
    }

private:
    const Run& make(const Scenario& scenario) {
        constexpr std::size_t mostRuns = 64;
        constexpr std::size_t mostRounds = 100'000;  // of all the runs kept
        const auto like = std::ranges::find_if(kept_, [&](const Run& run) { return run.setup->servesToo(scenario); });
        Run run = withVariation(solve(scenario, job_, like != kept_.end() ? &*like : nullptr, {.patience = patience_}),
                                Effort::Refined, job_);
        if (plan_.traits.measuresClassical) run = withClassical(run, Depth::Totals, job_);
        if (like != kept_.end()) kept_.erase(like);
        const std::size_t room = std::min(mostRuns, mostRounds / static_cast<std::size_t>(run.setup->rounds));
        while (kept_.size() > room) kept_.pop_back();
        return kept_.emplace_front(std::move(run));
    }

    const SweepPlan& plan_;
    Job job_;
    Patience patience_;
    std::deque<Run> kept_;
};

}  // namespace

void runSweep(const SweepPlan& plan, std::span<const std::size_t> runs, const Job& job, const OutcomeSink& sink,
              Patience patience) {
    if (runs.empty()) return;
    const int threads = std::min(job.threadCount(), static_cast<int>(runs.size()));
    std::atomic<std::size_t> next = 0;
    std::mutex sinking;
    job.begin("sweeping", std::ssize(runs));
    parallelRanges(threads, 1, job, [&](int /*first*/, int /*last*/) {
        Runner runner(plan, {job.stop, job.threadCount() / threads}, patience);
        try {
            for (std::size_t i = next++; i < runs.size(); i = next++) {
                std::vector<Outcome> outcomes = runner.outcomesOf(runs[i]);
                const std::lock_guard lock(sinking);
                sink(runs[i], std::move(outcomes));
                job.advance();
            }
        } catch (...) {
            next = runs.size();
            throw;
        }
    });
}

}  // namespace sodalab
