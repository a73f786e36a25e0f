#pragma once

#include "core/metrics/variation.h"
#include "core/run/course.h"
#include "core/run/setup.h"
#include "core/scenario/binding.h"

namespace sodalab {

class TraceMemory;

struct Seconds {
    double solve = 0;
    double metrics = 0;
};

struct Run {
    std::shared_ptr<const Setup> setup;
    std::vector<Trace> traces{};
    Seconds seconds{};
    std::vector<std::shared_ptr<const Run>> ghosts{};  // for pictures: one for each of the scenario's pins
    std::shared_ptr<const Run> companion{};            // and that of Problem::companionOf
    std::shared_ptr<TraceMemory> memory{};             // what a line of slow runs has played so far

    /// Whether a learner in it, or in the runs beside it, has rounds to come.
    bool isGrowing() const;
    /// False while a variation is wanted and not yet refined.
    bool isComplete() const;
    /// Whether a variation is wanted, and there is not even a rough one.
    bool awaitsVariation() const;
};

struct RunOptions {
    bool forPictures = false;  // with the ghosts and the companion
    Patience patience{};
    std::function<void(const Run&)> grown{};  // takes a slow run that is not finished yet, on the job's own thread
    const BoundScenario* bound = nullptr;     // the scenario's, if it has been bound
};

/// The paths and the regret. What `earlier` holds is reused where it is still true. A slow problem's learners take a
/// round each in turn, so an edit of a view, an undo or a cancelled job costs at most the round that was under way.
Run solve(const Scenario& scenario, const Job& job = {}, const Run* earlier = nullptr, const RunOptions& options = {});
/// Adds the variation, which costs far more, where the run or a ghost has less than this effort's.
Run withVariation(const Run& run, Effort effort, const Job& job = {});
/// Both steps, and the classical measures if the scenario asks for them.
Run simulate(const Scenario& scenario, const Job& job = {}, const RunOptions& options = {});

/// The last round, unless every learner diverged before it.
int lastRoundPlayed(const Run& run);
/// The last round that every learner with rounds to come has played; if there is none, the last round played.
int frontierOf(const Run& run);

/// The setup's warnings, and one for each learner that was capped or diverged or whose regret is undefined.
std::vector<Warning> warningsOf(const Run& run);

}  // namespace sodalab
