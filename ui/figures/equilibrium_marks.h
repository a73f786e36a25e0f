#pragma once

#include "ui/figures/paths.h"

namespace sodalab {

/// The present round's equilibria, by kind. A slice gets none, since they do not lie on it.
void addEquilibria(Figure& figure, const Scene& scene, const Placement& place);

}  // namespace sodalab
