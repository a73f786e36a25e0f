#pragma once

#include "core/problem/path.h"
#include "core/problem/problem.h"
#include "core/support/parallel.h"

namespace sodalab {

/// A round that is cancelled leaves the path as it was, and another player goes on from there to the very same numbers.
std::unique_ptr<Player> networkPlayer(const LearnerPlan& plan, Path& path, const Job& job);

/// After the last round played.
std::span<const float> weightsIn(const Path& path);

}  // namespace sodalab
