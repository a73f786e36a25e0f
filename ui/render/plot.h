#pragma once

#include "ui/render/chart.h"

namespace sodalab {

/// Draws a figure in two layers: a still one, which changes only with the figure and is worth caching, and the cheap
/// one that follows the playhead.
void drawStill(QPainter& painter, Chart& chart, const Figure& figure, const PlotLayout& layout, const Theme& theme);
void drawMoving(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme, Moment moment);

/// The curve's point at or last before x, if its points rise in x; null before the first.
const Vec2* pointUpTo(const Curve& curve, double x);

}  // namespace sodalab
