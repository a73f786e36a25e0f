#pragma once

#include <functional>
#include <span>

#include "ui/figures/scene.h"

/// The learners, drawn into a figure of the present round.
namespace sodalab {

/// Where a learner stands in a figure, from its places on the two arenas.
using Placement = std::function<Vec2(const Vec2& x, const Vec2& y)>;

/// Each learner's played points so far, its way through this round, and its start.
void addPaths(Figure& figure, const Scene& scene, const Placement& place);

/// A marker for each learner that rides on a curve: `height` gives the curve at the first coordinates of x or y.
void addRiders(Figure& figure, const Scene& scene, Points Path::*player,
               const std::function<std::vector<double>(std::span<const Vec2>)>& height);

Curve curveThrough(std::span<const Vec2> points, std::span<const double> heights);

/// Lets a click in the figure set the start.
void offerStart(Figure& figure, const Scene& scene, Figure::Start start);

}  // namespace sodalab
