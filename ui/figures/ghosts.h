#pragma once

#include "ui/figures/scene.h"

namespace sodalab {

/// Pinned runs, drawn behind the present one.

/// How a pinned run differs from the present one, in plain text with subscripts: "w = 8, η_x = 0.1".
std::string pinLabel(const Value& pin);

/// With both sides, in HTML: "w = 8 (now 16)".
std::string ghostLegend(const Scene& scene, std::size_t ghost);
Style ghostStyle(const Scene& scene, std::size_t ghost);

/// The curve in the pinned run's colour, named after it. Only the `first` of a ghost's curves is in the legend.
Curve asGhost(Curve curve, const Scene& scene, std::size_t ghost, bool first);

/// Draws each pinned run with the same view, and adds those of its curves that differ.
void addGhostCurves(std::vector<Figure>& figures, const Scene& scene,
                    const std::function<std::vector<Figure>(const Scene&)>& view);

}  // namespace sodalab
