#pragma once

#include <string>
#include <vector>

#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

struct ReadoutLine {
    std::string label;  // in HTML
    std::string value;
    std::optional<Style> style{};
};

/// The numbers under the mouse: the place, and the value there of the field and of each curve in the legend.
std::vector<ReadoutLine> readoutAt(const Figure& figure, const PlotLayout& layout, QPointF position);
void drawReadout(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme,
                 QPointF position);

}  // namespace sodalab
