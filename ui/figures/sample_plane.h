#pragma once

#include "ui/figures/scene.h"

namespace sodalab {

/// The window's samples in the plane of the first two features, each joined to its twin. `run` is the scene's, or its
/// plain one. The axes stand still over the rounds.
Figure samplePlane(const Scene& scene, const Run& run, int round);

Ink inkOfClass(std::size_t label);

}  // namespace sodalab
