#pragma once

#include <QPolygonF>
#include <span>
#include <vector>

#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

/// Lines and markers. Qt strokes a long antialiased or dashed path very slowly, so curves are thinned to the pixels,
/// clipped, and cut into dashes here, and then drawn as single segments.
namespace sodalab {

using Lines = std::vector<QPolygonF>;

/// Whether it draws to SVG or PDF, where a curve must stay one path.
bool drawsVectors(const QPainter& painter);
/// Pixels for each unit; for vectors, as many as print can show.
double densityOf(const QPainter& painter);

/// The visible pieces of a curve, with no more points than `density` pixels a unit can show.
Lines visibleLines(std::span<const Vec2> points, const PlotLayout& layout, double density);
/// Whether the lines zigzag too much for dashes to be read.
bool isRough(const Lines& lines, const QRectF& area);

void strokeLines(QPainter& painter, const Lines& lines, const QColor& colour, double width, Dash dash = Dash::Solid);
/// A few arrowheads along the way, after the point `from`. Ways with another `stagger`, from 0 to 1, have theirs
/// elsewhere.
void drawDirection(QPainter& painter, std::span<const Vec2> points, std::size_t from, const PlotLayout& layout,
                   const QColor& colour, double stagger);
/// The mark of a start.
void drawCross(QPainter& painter, QPointF at, const Theme& theme);
void drawMarker(QPainter& painter, QPointF at, Marker marker, double radius, const QColor& fill, const QColor& rim);
/// A style's sample, as legends show it.
void drawSwatch(QPainter& painter, QPointF left, const Style& style, const Theme& theme, bool withLine = true);

}  // namespace sodalab
