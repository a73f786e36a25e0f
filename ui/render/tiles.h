#pragma once

#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

/// A sweep's map: a tile for each point, hatched where the run was capped, diverged or invalid.
void drawTiles(QPainter& painter, const Field& field, const PlotLayout& layout, const Theme& theme);
/// A sample of a tile, as legends show it.
void drawPatch(QPainter& painter, const QRectF& box, const Spot& look, const Theme& theme);

/// The index of the tile at this place, if there is one.
std::optional<std::size_t> tileAt(const Field& field, const PlotLayout& layout, QPointF position);
QRectF tileBox(const Field& field, const PlotLayout& layout, std::size_t index);

}  // namespace sodalab
