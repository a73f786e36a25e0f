#pragma once

#include "ui/figures/scene.h"

namespace sodalab {

/// The focused learner's points against the round, where a player has more than two coordinates: stacked probabilities
/// on a simplex, lines for a few coordinates, and a heat map for many. `asLines` asks for lines whatever their number.
Figure manyCoordinates(const Scene& scene, Points Path::*player, bool asLines);

}  // namespace sodalab
