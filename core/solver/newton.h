#pragma once

#include "core/solver/objective.h"

namespace sodalab {

/// Newton's step in the coordinates that are not held by a wall, shortened until the value does not rise. The Hessian
/// comes from differences of slopes. It is dear, but unlike descent it does not slow down in a narrow valley.
Coordinates afterNewtonStep(const Objective& objective, const Set& set, const Low& from, bool isQuadratic);

}  // namespace sodalab
