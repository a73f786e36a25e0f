#pragma once

#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

constexpr double legendRow = 15;

struct Legend {
    std::vector<LegendEntry> entries;
    int rows = 0;
};

/// In rows under the plot's title, where it hides no curve.
Legend legendOf(const Figure& figure, QSizeF size, bool namesRuns);
/// That of a page with these figures, from its top left corner.
Legend legendOf(const RunLegend& runs, const std::vector<const Figure*>& figures, double width);

void drawLegend(QPainter& painter, const std::vector<LegendEntry>& entries, const Theme& theme, bool ofTiles = false);

}  // namespace sodalab
