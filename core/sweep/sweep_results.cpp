#include "core/sweep/sweep_results.h"

#include "core/sweep/sweep.h"
#include "core/sweep/sweep_table.h"

namespace sodalab {
namespace {

bool areFinished(std::span<const Outcome> outcomes) {
    return !outcomes.empty() && std::ranges::all_of(outcomes, &Outcome::isFinished);
}

/// Where an outcome holds what a summary needs.
struct Places {
    std::size_t measure, calls, x1, x2, y1, y2;
    std::size_t coordinates;  // of a whole end point, which follow x1; 0 if two pairs hold them
};

void addSeed(PointSummary& summary, const Outcome& outcome, const Places& at) {
    const double value = outcome[at.measure];
    const double calls = outcome[at.calls];
    const auto point = [&](std::size_t first, std::size_t second) {
        return Vec2{outcome[first], second < outcome.values.size() ? outcome[second] : 0};
    };
    if (outcome.fate < summary.fate) summary.note = outcome.note;
    summary.fate = std::min(summary.fate, outcome.fate);
    if (++summary.seeds == 1) {
        summary.mean = value;
        summary.range = {value, value};
        summary.gradientCalls = calls;
        summary.x = point(at.x1, at.x2);
        summary.y = point(at.y1, at.y2);
        for (std::size_t k = 0; k < at.coordinates; ++k) summary.end.push_back(outcome[at.x1 + k]);
        return;
    }
    summary.mean += (value - summary.mean) / summary.seeds;
    summary.gradientCalls += (calls - summary.gradientCalls) / summary.seeds;
    summary.range = {std::fmin(summary.range.low, value), std::fmax(summary.range.high, value)};
}

}  // namespace

std::span<const Outcome> SweepResults::outcomesOf(std::size_t run) const {
    return outcomes_.empty() ? std::span<const Outcome>() : outcomes_[run];
}

void SweepResults::add(std::size_t run, std::vector<Outcome> outcomes) {
    const std::lock_guard lock(mutex_);
    outcomes_.resize(plan_.runs());
    if (outcomes_[run].empty()) ++marked_;
    if (areFinished(outcomes) && !areFinished(outcomes_[run])) {
        warnings_.add(run, outcomes);
        ++finished_;
    }
    outcomes.front().warnings = std::vector<Warning>();  // a million runs' texts would be dear to keep
    outcomes_[run] = std::move(outcomes);
}

std::vector<std::size_t> SweepResults::runsWhere(const std::function<bool(std::span<const Outcome>)>& wanted) const {
    std::vector<std::size_t> runs = plan_.coarseToFine();
    const std::lock_guard lock(mutex_);
    std::erase_if(runs, [&](std::size_t run) { return !wanted(outcomesOf(run)); });
    return runs;
}

void SweepResults::fill(const Job& job) {
    const OutcomeSink keep = [this](std::size_t run, std::vector<Outcome> outcomes) { add(run, std::move(outcomes)); };
    runSweep(plan_, runsWhere([](std::span<const Outcome> outcomes) { return outcomes.empty(); }), job, keep,
             {.endsAtCap = true});
    runSweep(plan_, runsWhere(std::not_fn(areFinished)), job, keep);
}

std::vector<std::string> SweepResults::warnings() const {
    const std::lock_guard lock(mutex_);
    return warnings_.texts(plan_);
}

SweepSummary SweepResults::summary(const Measure& measure) const {
    const int m = plan_.traits.xCoordinates;
    const int n = plan_.traits.yCoordinates;
    const Places at{plan_.columnOf(measure.key),
                    plan_.columnOf(gradientCallsKey),
                    plan_.columnOf("x1"),
                    plan_.columnOf("x2"),
                    plan_.columnOf("y1"),
                    plan_.columnOf("y2"),
                    static_cast<std::size_t>(std::max(m, n) > 2 ? m + n : 0)};
    SweepSummary summary(plan_.learners.size(), std::vector<PointSummary>(plan_.points()));
    const std::lock_guard lock(mutex_);
    for (std::size_t run = 0; run < outcomes_.size(); ++run) {
        for (std::size_t learner = 0; learner < outcomes_[run].size(); ++learner)
            addSeed(summary[learner][run / plan_.seeds], outcomes_[run][learner], at);
    }
    return summary;
}

void SweepResults::writeCsv(std::ostream& out) const {
    SweepTable table(plan_, out);
    for (std::size_t run = 0; run < plan_.runs(); ++run) {
        const std::lock_guard lock(mutex_);
        if (areFinished(outcomesOf(run))) table.write(run, outcomesOf(run));
    }
}

}  // namespace sodalab
