#pragma once

#include <QPainter>
#include "ui/render/strokes.h"

namespace sodalab {

/// Strokes a curve that never goes back in x, on pixels. Such a curve covers one run of each column, so the time does
/// not grow with its zigzags, as Qt's does. False, with nothing drawn, for any other curve or painter.
bool strokeGraph(QPainter& painter, const Lines& lines, const QColor& colour, double width);

}  // namespace sodalab
