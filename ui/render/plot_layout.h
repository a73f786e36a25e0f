#pragma once

#include <QRectF>
#include <string>
#include <vector>

#include "ui/figures/axes.h"
#include "ui/render/projection.h"

namespace sodalab {

/// Sizes in a plot's own units. A plot is scaled as a whole, so that type and lines keep their proportions.
namespace type {
constexpr int title = 13;
constexpr int label = 11;
constexpr int legend = 11;
}  // namespace type

struct LegendEntry {
    std::string label;
    Style style;
    bool hasLine = true;
    QPointF at{};
    std::optional<Spot> patch{};  // in place of a line and a marker
    bool isArea = false;
};

/// Where the parts of a figure go.
struct PlotLayout {
    PlotLayout() = default;
    /// Neighbours in a row are given the same `leastLegendRows`, so that their axes line up.
    PlotLayout(const Figure& figure, QSizeF wholeSize, int leastLegendRows = 1);

    /// Far points are pulled in to where a painter can still handle them. On a surface, a point off it has no place.
    QPointF place(const Vec2& point) const;
    Vec2 valueAt(QPointF position) const;

    static constexpr double swatchWidth = 17;
    static constexpr double titleMiddle = 14;
    static constexpr double margin = 8;

    QSizeF size;
    QRectF area;
    QRectF colourBar;
    QPointF xTitle;
    QPointF yTitle;
    std::shared_ptr<const Projection> projection;  // for a surface
    Scale xScale;
    Scale yScale;
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
    std::vector<LegendEntry> legend;
};

int legendRowsOf(const Figure& figure, QSizeF size);

/// The point of the box that is nearest.
QPointF within(const QRectF& box, QPointF point);

}  // namespace sodalab
