#pragma once

#include <QImage>

#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

/// The field over the plot area, in bands of colour with smooth lines between them. `density` is pixels for each unit.
QImage contourImage(const Field& field, const PlotLayout& layout, const Theme& theme, double density);

/// The same bands as filled outlines, for SVG and PDF.
void drawContourPaths(QPainter& painter, const Field& field, const PlotLayout& layout, const Theme& theme);

/// Each class's region in a tint of its ink, which is stronger where the class is nine times as likely as the next.
void drawRegions(QPainter& painter, const std::vector<Region>& regions, const PlotLayout& layout, const Theme& theme);

void drawColourBar(QPainter& painter, const Field& field, const PlotLayout& layout, const Theme& theme);

}  // namespace sodalab
