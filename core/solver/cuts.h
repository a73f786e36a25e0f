#pragma once

#include "core/solver/objective.h"

namespace sodalab {

/// Beyond so many dimensions the method below is too slow: its steps grow with their square.
constexpr int mostDimensionsForCuts = 12;

/// The ellipsoid method, in Shor's form. It needs no smoothness, and finds a convex function's minimum if that lies
/// within `radius` of `centre`. On a line it is bisection. `tolerance` is a share of the first slope times the radius.
Low lowestByCuts(const Objective& objective, const Set& set, const Coordinates& centre, double radius,
                 double tolerance);

}  // namespace sodalab
