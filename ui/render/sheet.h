#pragma once

#include <QImage>
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

/// Under the title of a plot of this size.
void drawSheet(QPainter& painter, const Sheet& sheet, QSizeF size, const Theme& theme);

/// One of its pictures, with each pixel a block, so that no viewer blurs it.
QImage sheetImage(const Sheet& sheet, const Sheet::Row& row, std::size_t column, const Theme& theme);

}  // namespace sodalab
