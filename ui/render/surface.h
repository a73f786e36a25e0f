#pragma once

#include <QImage>
#include "ui/render/plot_layout.h"
#include "ui/render/projection.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

/// The box with its ticks, and the field as a lit surface inside it. The layout has a projection.
void drawSurface(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme, double density);

/// The surface alone, over the plot area, on a clear ground. It is drawn by the processor, with a depth buffer.
QImage surfaceImage(const Figure& figure, const Projection& projection, const QRectF& area, const Theme& theme,
                    double density);

}  // namespace sodalab
