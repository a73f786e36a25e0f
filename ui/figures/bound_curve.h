#pragma once

#include "core/run/theorems.h"
#include "ui/figures/scene.h"

namespace sodalab {

/// Adds the focused learner's bound, marked as not guaranteed unless every hypothesis holds (ruling 16).
void addBound(Figure& figure, const Scene& scene, Bounded subject);

}  // namespace sodalab
