#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// Edits of the players' sizes and sets. Each takes along what must change with it, so that the formula still fits.

using PlayerKey = PlayerSpec GameSpec::*;

/// After a formula or a matrix has changed, gives x and y dimensions that it fits: typing x3 makes three, and typing y
/// brings an adversary.
void fitDimensions(Scenario& scenario);
/// Where the formula needs it, the other player and the parameters' sides change too. New entries are 0.
void resizePlayer(Scenario& scenario, PlayerKey player, int dimensions);
/// Keeps the set's place and size.
void reshapePlayer(Scenario& scenario, PlayerKey player, Set::Shape shape);
/// A vector or a matrix with which the formulas would bind, for a name that they use and the scenario lacks.
Array arrayThatFits(const Scenario& scenario, const std::string& name);
Array resized(const Array& array, ArrayShape shape);

}  // namespace sodalab
