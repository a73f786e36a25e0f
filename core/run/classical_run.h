#pragma once

#include "core/run/run.h"
#include "core/vector/classical.h"

namespace sodalab {

/// All where run.classical asks for the classical measures, and else none.
Depth depthAskedBy(const Setup& setup);
/// Whether the run or a ghost has less of them than this.
bool lacksClassical(const Run& run, Depth depth);
/// Adds them where it has.
Run withClassical(const Run& run, Depth depth, const Job& job = {});

/// Whether f is concave in y but not strongly, in a game with vectors. y* need not be unique then (ruling 19).
bool responsesMayTie(const Setup& setup);

}  // namespace sodalab
