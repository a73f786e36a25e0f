#pragma once

#include "core/game/set.h"
#include "core/metrics/quadratic_step.h"

namespace sodalab {

/// One search for a local maximum of F(x, ·) over Y by a safeguarded Newton method. It is told F at `trial`, so that
/// many searches can share each evaluation.
class Climb {
public:
    Climb() = default;
    /// In one dimension the search stays within `reach` of its start.
    Climb(const Set& set, const Vec2& start, double reach);

    /// With `exactModel`, F is a concave quadratic and the first step lands on its maximum.
    void advance(double value, const Vec2& gradient, Curvature curvature, bool exactModel);

    Vec2 trial{};
    bool done = false;

private:
    void advanceOnLine(double slope, double curvature, bool exactModel);
    void advanceInPlane(double value, const Vec2& gradient, Curvature curvature, bool exactModel);
    bool isTiny(const Vec2& from, const Vec2& to, double share) const;

    const Set* set_ = nullptr;
    int steps_ = 0;
    Vec2 accepted_{};
    double acceptedValue_ = -infinity;
    Interval bracket_;
    bool lowTried_ = false;
    bool highTried_ = false;
};

}  // namespace sodalab
