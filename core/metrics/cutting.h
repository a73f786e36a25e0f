#pragma once

#include <vector>

#include "core/game/set.h"

namespace sodalab {

/// A search for the maximum over a two-dimensional Y that is not stopped by a crease, as Newton's method is. Where F is
/// concave, the gradient at the centroid of a polygon rules out about half of it.
class Cutting {
public:
    /// Searches within `reach` of `start`, a share of the size of Y.
    Cutting(const Set& set, const Vec2& start, double reach);

    /// Told F at `trial`, as a Climb is.
    void advance(double value, const Vec2& gradient);

    Vec2 trial;
    Vec2 best;
    bool done = false;

private:
    void cut(const Vec2& through, const Vec2& keptSide);
    Vec2 centroid() const;

    const Set* set_;
    std::vector<Vec2> polygon_;
    double bestValue_ = -infinity;
    int cuts_ = 0;
};

}  // namespace sodalab
