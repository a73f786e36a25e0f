#pragma once

#include "core/support/parallel.h"
#include "ui/figures/figure.h"

namespace sodalab {

/// Curves of up to millions of points, which are drawn in a time that does not grow with their length.

/// Gives the curve these points. If they are very many, it keeps the source, and an outline with the lowest and the
/// highest point of each short stretch.
void setPoints(Curve& curve, PointSource source, const Job& job);

/// What to draw of a long curve between these values of x: its very points if they are few enough, else its outline.
std::vector<Vec2> pointsBetween(const Curve& curve, Interval range);

/// The sums of the terms 1…t, as a function of t that keeps `term`.
std::function<double(int t)> runningSums(int count, const std::function<double(int t)>& term);

}  // namespace sodalab
