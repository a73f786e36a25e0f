#pragma once

#include <QPainter>
#include "ui/render/chart.h"

namespace sodalab {

/// Draws a figure in two layers: a still one, which changes only with the figure and is worth caching, and the cheap
/// one that follows the playhead.
void drawStill(QPainter& painter, Chart& chart, const Figure& figure, const PlotLayout& layout, const Theme& theme);
void drawMoving(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme, Moment moment);

}  // namespace sodalab
