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
    enum class Mark : std::uint8_t { Line, Point, Area, Start, None };

    std::string label;
    Style style{};
    Mark mark = Mark::Line;
    QPointF at{};
    std::optional<Spot> patch{};  // in place of a line and a marker
    int pixels = type::legend;
};

/// The room that a plot's legend takes.
struct LegendRoom {
    bool namesRuns = true;  // or else the page names them, and the plot gives only their numbers
    int leastRows = 0;      // neighbours in a row are given the same, so that their axes line up

    bool operator==(const LegendRoom&) const = default;
};

/// Where the parts of a figure go.
struct PlotLayout {
    PlotLayout() = default;
    PlotLayout(const Figure& figure, QSizeF wholeSize, LegendRoom room = {});

    /// Far points are pulled in to where a painter can still handle them. On a surface, a point off it has no place.
    QPointF place(const Vec2& point) const;
    Vec2 valueAt(QPointF position) const;

    static constexpr double swatchWidth = 25;
    static constexpr double markWidth = 12;
    static constexpr double titleMiddle = 14;
    static constexpr double titleHeight = 25;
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

/// The point of the box that is nearest.
QPointF within(const QRectF& box, QPointF point);

}  // namespace sodalab
