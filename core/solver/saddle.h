#pragma once

#include "core/solver/objective.h"

namespace sodalab {

/// (∇_x f, −∇_y f) at a point that holds x and then y.
using SaddleField = std::function<void(const Coordinates& point, Coordinates& field)>;

/// A saddle point of a smooth convex-concave function, by extragradient steps that restart from their mean. It tries
/// the starts first. The field must prove a duality gap of at most 1e-9 of the function's range, or the result is
/// empty. With no iterations, a start must be right to the last digits.
std::optional<Coordinates> saddleOf(const SaddleField& field, const Set& xSet, const Set& ySet,
                                    const std::vector<Coordinates>& starts, int iterations);

}  // namespace sodalab
