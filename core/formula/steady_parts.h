#pragma once

#include "core/formula/formula.h"
#include "core/support/parallel.h"

namespace sodalab {

/// Turns each part in t that has one finite value in all the rounds into that constant, as a·sin(t) is at a = 0.
/// Returns the new root.
NodeId foldSteadyParts(Formula& formula, int rounds, std::uint64_t seed, const Job& job);

}  // namespace sodalab
