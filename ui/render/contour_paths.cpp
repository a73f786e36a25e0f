#include <QPainter>
#include <QPainterPath>
#include <QPolygonF>
#include "core/scenario/writer.h"
#include "ui/render/bands.h"
#include "ui/render/contours.h"
#include "ui/render/strokes.h"

namespace sodalab {
namespace {

/// Marching squares. A ring of undefined nodes around the grid closes every outline.
class Outliner {
public:
    Outliner(const Field& field, const PlotLayout& layout)
        : field_(field), layout_(layout), columns_(std::ssize(field.xs) + 2), rows_(std::ssize(field.ys) + 2) {}

    /// The region in which the field reaches the level.
    QPainterPath regionAbove(double level) const {
        std::map<Edge, Edge> next = crossings(level);
        QPainterPath region;
        while (!next.empty()) {
            QPolygonF loop;
            for (auto link = next.begin(); link != next.end();) {
                if (const QPointF point = crossing(link->first, level); loop.isEmpty() || point != loop.last())
                    loop << point;
                const Edge following = link->second;
                next.erase(link);
                link = next.find(following);
            }
            region.addPolygon(loop);
            region.closeSubpath();
        }
        return region;
    }

private:
    using Node = std::ptrdiff_t;
    using Edge = std::pair<Node, Node>;  // the node that reaches the level, and its neighbour that does not

    double valueOf(Node node) const {
        const Node i = node % columns_ - 1;
        const Node j = node / columns_ - 1;
        const bool inside = i >= 0 && j >= 0 && i < columns_ - 2 && j < rows_ - 2;
        return inside ? field_.values[j * (columns_ - 2) + i] : undefined;
    }

    Vec2 pointOf(Node node) const { return {field_.xs[node % columns_ - 1], field_.ys[node / columns_ - 1]}; }

    /// Going round each cell, the outline runs from where the region is left to where it is entered again.
    std::map<Edge, Edge> crossings(double level) const {
        std::map<Edge, Edge> next;
        for (Node cell = 0; cell < columns_ * (rows_ - 1) - 1; ++cell) {
            const std::array<Node, 4> corners = {cell, cell + 1, cell + 1 + columns_, cell + columns_};
            const auto reaches = [&](std::size_t corner) { return valueOf(corners[corner % 4]) >= level; };
            for (std::size_t leave = 0; leave < 4; ++leave) {
                if (!reaches(leave) || reaches(leave + 1)) continue;
                std::size_t enter = leave + 1;
                while (!reaches(enter + 1)) ++enter;
                next[{corners[leave], corners[(leave + 1) % 4]}] = {corners[(enter + 1) % 4], corners[enter % 4]};
            }
        }
        return next;
    }

    /// Kept inside the plot area, because SVG from Qt does not clip.
    QPointF crossing(Edge edge, double level) const {
        QPointF point = layout_.place(pointOf(edge.first));
        const double share = (valueOf(edge.first) - level) / (valueOf(edge.first) - valueOf(edge.second));
        if (std::isfinite(share)) point += share * (layout_.place(pointOf(edge.second)) - point);
        return within(layout_.area, point);
    }

    const Field& field_;
    const PlotLayout& layout_;
    Node columns_;
    Node rows_;
};

}  // namespace

void drawContourPaths(QPainter& painter, const Field& field, const PlotLayout& layout, const Theme& theme) {
    const Outliner outliner(field, layout);
    const Bands bands(field, theme);
    painter.fillPath(outliner.regionAbove(-infinity), bands.colours[0]);
    for (std::size_t level = 0; level < field.levels.size(); ++level) {
        const QColor& colour = bands.colours[level + 1];
        painter.setPen(QPen(blended(colour, theme.dark ? theme.muted : theme.paper, theme.dark ? 0.3 : 0.6), 0.6,
                            Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.setBrush(colour);
        painter.drawPath(outliner.regionAbove(field.levels[level]));
    }
}

void drawRegions(QPainter& painter, const std::vector<Region>& regions, const PlotLayout& layout, const Theme& theme) {
    std::vector<QPainterPath> outlines;
    for (const Region& region : regions) {
        const Outliner outliner(region.lead, layout);
        const auto tint = [&](double share) { return blended(theme.paper, theme.colourOf(region.ink), share); };
        painter.fillPath(outlines.emplace_back(outliner.regionAbove(0)), tint(theme.dark ? 0.12 : 0.08));
        painter.fillPath(outliner.regionAbove(std::log(9)), tint(theme.dark ? 0.22 : 0.18));
    }
    // Only the borders between classes, and not those with the plot's edge.
    const QRectF inside = layout.area.adjusted(0.01, 0.01, -0.01, -0.01);
    Lines borders;
    for (const QPainterPath& outline : outlines) {
        for (const QPolygonF& loop : outline.toSubpathPolygons()) {
            for (qsizetype i = 1; i < loop.size(); ++i) {
                if (!inside.contains((loop[i - 1] + loop[i]) / 2)) continue;
                if (borders.empty() || borders.back().last() != loop[i - 1])
                    borders.push_back(QPolygonF({loop[i - 1]}));
                borders.back() << loop[i];
            }
        }
    }
    strokeLines(painter, borders, theme.text, 1.3);
}

}  // namespace sodalab
