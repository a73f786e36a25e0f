#pragma once

#include "ui/figures/scene.h"

namespace sodalab {

/// Where learners play nearly the same points, its note says so, and what they pay for them.
RunLegend runLegendOf(const Scene& scene);

}  // namespace sodalab
