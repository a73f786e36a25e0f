#pragma once

#include "core/problem/path.h"
#include "core/problem/problem.h"
#include "core/support/parallel.h"

namespace sodalab {

/// The fast path of a formula game: its learners are compiled for vectors of one or two coordinates.
std::unique_ptr<Player> formulaPlayer(const LearnerPlan& plan, Path& path, const Job& job);
void replayFormula(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit, const Job& job);

}  // namespace sodalab
