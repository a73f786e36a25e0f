#pragma once

#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

/// The points of a sweep: how those of a curve are drawn, and how the mouse and the keys find one.

/// A sweep's bands over its seeds, and stacked areas.
void drawBands(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme);
void drawSpots(QPainter& painter, const Curve& curve, const PlotLayout& layout, const Theme& theme);
/// A marker that is hollow if the run was capped, a cross if it diverged, and a dash if it was invalid.
void drawSpot(QPainter& painter, QPointF at, const Style& style, Fate fate, double radius, const Theme& theme);

struct PlacedSpot {
    Spot spot;
    QRectF box;
};

/// The tile under the position, or the nearest marker if one is near.
std::optional<PlacedSpot> spotAt(const Figure& figure, const PlotLayout& layout, QPointF position);
/// Where the next spot is from `position`, one step to the right and up along `way`. With no way, the nearest.
std::optional<QPointF> nextSpot(const Figure& figure, const PlotLayout& layout, QPointF position, QPoint way);

}  // namespace sodalab
