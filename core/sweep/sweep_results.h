#pragma once

#include <mutex>
#include "core/sweep/warning_tally.h"

namespace sodalab {

/// One learner at one point, over the seeds that have been run.
struct PointSummary {
    Fate fate = Fate::Pending;  // the worst
    int seeds = 0;
    double mean = undefined;  // of the measure; undefined if any seed's is
    Interval range{undefined, undefined};
    double gradientCalls = undefined;  // their mean
    Vec2 x{undefined, undefined};      // where the first seed's run ends
    Vec2 y{undefined, undefined};
    std::vector<double> end{};  // the same with all coordinates, those of x first, where a player has more than two
    std::shared_ptr<const std::string> note{};
};

/// By learner of the plan, and then by point.
using SweepSummary = std::vector<std::vector<PointSummary>>;

/// A sweep's outcomes so far. One thread may fill it while others read it.
class SweepResults {
public:
    explicit SweepResults(SweepPlan plan) : plan_(std::move(plan)) {}

    const SweepPlan& plan() const { return plan_; }
    void add(std::size_t run, std::vector<Outcome> outcomes);

    /// Makes the runs that are missing, coarse to fine. A capped run is by far the dearest and is marked whatever its
    /// numbers, so it is first run only to its first capped round, and finished when all others are. Throws Cancelled.
    void fill(const Job& job);

    /// Runs that have an outcome or a mark, and runs that are finished.
    std::size_t marked() const { return marked_; }
    std::size_t finished() const { return finished_; }
    bool isComplete() const { return finished_ == plan_.runs(); }

    /// Of the finished runs.
    std::vector<std::string> warnings() const;
    SweepSummary summary(const Measure& measure) const;
    /// The finished runs, in order.
    void writeCsv(std::ostream& out) const;

private:
    /// Empty before any run has come.
    std::span<const Outcome> outcomesOf(std::size_t run) const;
    std::vector<std::size_t> runsWhere(const std::function<bool(std::span<const Outcome>)>& wanted) const;

    SweepPlan plan_;
    mutable std::mutex mutex_;
    std::vector<std::vector<Outcome>> outcomes_;  // by run
    WarningTally warnings_;
    std::atomic<std::size_t> marked_ = 0;
    std::atomic<std::size_t> finished_ = 0;
};

}  // namespace sodalab
