#pragma once

#include <map>
#include <ostream>
#include "core/sweep/outcome.h"
#include "core/sweep/sweep_plan.h"

namespace sodalab {

/// The runs first…end − 1.
struct RunRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Shard `index` of `count`, from 1. Shards follow one another, so their tables join in order.
RunRange shardOf(std::size_t runs, std::size_t index, std::size_t count);

/// Writes a sweep's CSV in the order of its runs, whatever order they finish in.
class SweepTable {
public:
    /// Writes the header.
    SweepTable(const SweepPlan& plan, std::ostream& out, std::size_t firstRun = 0);

    /// Writes the run as soon as all before it are written. Each call ends on a whole row, and flushes.
    void add(std::size_t run, std::vector<Outcome> outcomes);
    /// Writes the run now.
    void write(std::size_t run, std::span<const Outcome> outcomes);
    std::size_t nextRun() const { return next_; }

private:
    const SweepPlan& plan_;
    std::ostream& out_;
    std::map<std::size_t, std::vector<Outcome>> waiting_;
    std::size_t next_;
};

}  // namespace sodalab
