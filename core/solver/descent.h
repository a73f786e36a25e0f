#pragma once

#include "core/solver/objective.h"

namespace sodalab {

/// Projected gradient descent with Barzilai and Borwein's steps, and a line search that lets the value rise for a while
/// (Birgin, Martínez and Raydan, 2000). It remembers the objective's curvature from one call to the next.
class Descent {
public:
    struct Limits {
        double tolerance;  // of a step, as a share of the point's size
        int iterations;
        double reach = infinity;  // of one step
    };

    /// `isQuadratic` spares all values but the last, since the slopes then give their differences exactly.
    Low from(const Objective& objective, const Set& set, const Coordinates& start, bool isQuadratic, Limits limits);

private:
    bool searchLine(const Objective& objective, bool isQuadratic, double allowance);

    Coordinates point_, slope_, way_, next_, nextSlope_;
    double value_ = 0;
    double nextValue_ = 0;
    double rise_ = 0;       // from point_ to next_
    double stiffness_ = 0;  // the largest curvature seen
};

}  // namespace sodalab
