#pragma once

#include <functional>
#include "core/run/course.h"
#include "core/support/parallel.h"
#include "core/sweep/outcome.h"
#include "core/sweep/sweep_plan.h"

namespace sodalab {

/// Takes one run's outcomes, one for each of the plan's learners. Calls come from any thread, one at a time.
using OutcomeSink = std::function<void(std::size_t run, std::vector<Outcome>)>;

/// Makes these runs on all the job's threads, starting them in order. An outcome depends on its run alone, and a run
/// that fails is an outcome too. Throws Cancelled, or what `sink` throws.
void runSweep(const SweepPlan& plan, std::span<const std::size_t> runs, const Job& job, const OutcomeSink& sink,
              Patience patience = {});

}  // namespace sodalab
