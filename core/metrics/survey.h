#pragma once

#include <string>

#include "core/game/game.h"
#include "core/metrics/y_search.h"

namespace sodalab {

/// The extremes of f and its exact second derivatives over x_range × Y × rounds, found on a grid and then refined.
struct Survey {
    double ell = 0;           // the largest norm of the Hessian
    double mu = 0;            // the least concavity in y; not positive if f is not strongly concave
    double bound = 0;         // M = sup |f|
    double curvatureX = 0;    // L_x, the largest norm of the xx block
    double curvatureY = 0;    // L_y, of the yy block
    double coupling = 0;      // L_xy, of the xy block
    std::string undefinedAt;  // a point at which f or a derivative has no value, and why; "" if none was met
    std::string roughAt;      // likewise a corner or a jump
    bool roughnessBreaksConcavity = false;
    YSearch search = YSearch::Climb;
    // Only a vector game's survey sets these.
    bool convexInX = false;
    bool concaveInY = false;
    bool curvaturesAreExact = false;  // f is quadratic, and every round was seen
    bool boundIsExact = false;

    bool isSmooth() const { return undefinedAt.empty() && roughAt.empty(); }
};

Survey surveyGame(const std::shared_ptr<const Game>& shared, const Job& job = {});

}  // namespace sodalab
