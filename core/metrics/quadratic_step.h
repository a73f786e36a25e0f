#pragma once

#include "core/game/set.h"

namespace sodalab {

/// The second derivatives of F in (y1, y2).
struct Curvature {
    double h11, h12, h22;
};

/// The exact maximiser over a two-dimensional Y of the quadratic model of F at y. Where the model is not concave it is
/// made so, which turns the step into a long one up the gradient.
Vec2 quadraticStep(const Set& set, const Vec2& y, const Vec2& gradient, Curvature curvature);

}  // namespace sodalab
