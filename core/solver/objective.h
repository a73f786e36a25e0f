#pragma once

#include <functional>

#include "core/game/set.h"
#include "core/solver/dense.h"

namespace sodalab {

/// A function to be minimised. Where it is undefined, its value or its slope is not finite.
struct Objective {
    std::function<double(const Coordinates&)> value;
    std::function<void(const Coordinates&, Coordinates& slope)> slope;
};

/// What is known of an objective, from the easiest kind to the hardest.
enum class Bend : std::uint8_t {
    Linear,
    Quadratic,  // and convex
    Convex,     // and smooth
    ConvexWithKinks,
    Smooth,
    Rough,
};

constexpr bool isConvex(Bend bend) {
    return bend <= Bend::ConvexWithKinks;
}

/// The lowest point that a search found.
struct Low {
    Coordinates point;
    double value = undefined;
    bool isSure = false;  // the method reached its end, and suits the objective
};

/// slope·(point − s) for the best s in the set. A convex function's value is at most so far above its minimum.
double descentLeft(const Set& set, const Coordinates& point, const Coordinates& slope);

}  // namespace sodalab
