#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include <functional>
#include "ui/figures/long_curve.h"
#include "ui/render/contours.h"
#include "ui/render/graph_stroke.h"
#include "ui/render/legend.h"
#include "ui/render/plot.h"
#include "ui/render/rich_text.h"
#include "ui/render/sheet.h"
#include "ui/render/spots.h"
#include "ui/render/surface.h"
#include "ui/render/tiles.h"

namespace sodalab {
namespace {

class StillLayer {
public:
    StillLayer(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme)
        : painter_(painter), figure_(figure), layout_(layout), theme_(theme), density_(densityOf(painter)) {}

    void draw(Chart& chart) {
        if (figure_.sheet) {
            drawSheet(painter_, *figure_.sheet, layout_.size, theme_);
            drawTitle();
            return drawMessage(QRectF({}, layout_.size).center());
        }
        if (layout_.projection) {
            drawSurface(painter_, figure_, layout_, theme_, density_);
        } else {
            clipped([&] { drawGround(); });
        }
        drawCurves(chart);
        clipped([&] { drawPoints(); });
        for (const Curve& curve : figure_.curves) drawSpots(painter_, curve, layout_, theme_);
        if (figure_.field && !figure_.field->levels.empty() && figure_.message.empty())
            drawColourBar(painter_, *figure_.field, layout_, theme_);
        drawTitle();
        drawLabels();
    }

private:
    void clipped(const std::function<void()>& draw) {
        painter_.save();
        painter_.setClipRect(layout_.area, Qt::IntersectClip);
        draw();
        painter_.restore();
    }

    bool isInSight(const Vec2& point) const {
        const QPointF at = layout_.place(point);
        if (std::isnan(at.x() + at.y()) || !layout_.area.adjusted(-1, -1, 1, 1).contains(at)) return false;
        return !layout_.projection || !layout_.projection->isHidden(layout_.projection->lifted(point));
    }

    void drawGround() {
        const QRectF& area = layout_.area;
        drawBands(painter_, figure_, layout_, theme_);
        if (figure_.field && figure_.field->isTiled) {
            drawTiles(painter_, *figure_.field, layout_, theme_);
        } else if (figure_.field && drawsVectors(painter_)) {
            drawContourPaths(painter_, *figure_.field, layout_, theme_);
        } else if (figure_.field) {
            painter_.drawImage(area, contourImage(*figure_.field, layout_, theme_, density_));
        }
        if (figure_.regions) drawRegions(painter_, *figure_.regions, layout_, theme_);
        if (figure_.shaded) {
            const double right = std::clamp(layout_.place({figure_.shaded->high, 1}).x(), area.left(), area.right());
            painter_.fillRect(QRectF(area.topLeft(), QPointF(right, area.bottom())), translucent(theme_.muted, 0.14));
        }
        if (figure_.boundary.empty()) return;
        QPolygonF edge;
        for (const Vec2& point : figure_.boundary) edge << within(area, layout_.place(point));
        QPainterPath outside;
        outside.addRect(figure_.corners.empty() ? area : area.adjusted(-1, -1, 1, 1));
        outside.addPolygon(edge);
        painter_.fillPath(outside, translucent(theme_.paper, figure_.corners.empty() ? 0.72 : 1));
        std::vector<Vec2> closed = figure_.boundary;
        closed.push_back(closed.front());
        strokeLines(painter_, visibleLines(closed, layout_, density_), theme_.muted, 1.2);
    }

    /// Solid curves go to the chart, and dashed ones lie over them, so that learners which coincide all show.
    void drawCurves(Chart& chart) {
        constexpr std::size_t mostPiecesInChart = 8;  // each piece is a series of its own
        constexpr qsizetype mostPointsInChart = 200;  // the chart also works out each series' outline, for the mouse
        const bool hasAxes = !layout_.projection && figure_.corners.empty();
        const bool inChart = hasAxes && !drawsVectors(painter_);  // the chart draws loose segments
        std::vector<Chart::Line> solid;
        std::vector<std::pair<Style, Lines>> others;
        for (const Curve& curve : figure_.curves) {
            if (!curve.isLine()) continue;
            const Interval inSight{layout_.xScale.value(0), layout_.xScale.value(1)};
            Lines lines =
                visibleLines(curve.whole.at ? pointsBetween(curve, inSight) : curve.points, layout_, density_);
            Style style = curve.style;
            if (isRough(lines, layout_.area))
                style = {style.ink, Dash::Solid, style.marker, std::min(style.width, 1.3), style.strength};
            const bool brief =
                std::ranges::all_of(lines, [](const QPolygonF& line) { return line.size() <= mostPointsInChart; });
            if (inChart && style.dash == Dash::Solid && lines.size() <= mostPiecesInChart && brief) {
                for (QPolygonF& line : lines) solid.push_back({std::move(line), theme_.colourOf(style), style.width});
            } else {
                others.emplace_back(style, std::move(lines));
            }
        }
        std::stable_partition(others.begin(), others.end(),
                              [](const auto& other) { return other.first.dash == Dash::Solid; });
        const bool isFilled =
            figure_.field || figure_.regions || std::ranges::count(figure_.curves, Curve::Kind::Area, &Curve::kind) > 0;
        if (hasAxes) chart.draw(painter_, layout_, theme_, !isFilled, solid);
        for (const auto& [style, lines] : others) {
            const QColor colour = theme_.colourOf(style);
            if (style.dash != Dash::Solid || !strokeGraph(painter_, lines, colour, style.width))
                strokeLines(painter_, lines, colour, style.width, style.dash);
        }
    }

    void drawPoints() {
        const auto marked = [](const Curve& curve) {
            return curve.isLine() && curve.style.marker != Marker::None && curve.spots.empty();
        };
        const auto count = static_cast<double>(std::ranges::count_if(figure_.curves, marked));
        double turn = 0;
        drawTrails();
        for (const Curve& curve : figure_.curves) {
            if (curve.kind == Curve::Kind::Strokes) drawArrows(curve);
            if (curve.kind == Curve::Kind::Links) drawLinks(curve);
            if (curve.kind == Curve::Kind::Cloud) drawCloud(curve);
            if (marked(curve)) drawSparseMarkers(curve, ++turn / (count + 1));
            if (curve.isLine() && curve.style.marker == Marker::None && curve.points.size() == 1) drawLonePoint(curve);
        }
        for (const Vec2& start : figure_.starts) {
            if (isInSight(start)) drawCross(painter_, layout_.place(start), theme_);
        }
    }

    /// A run of one round leaves no line to draw.
    void drawLonePoint(const Curve& curve) {
        if (!isInSight(curve.points[0])) return;
        drawMarker(painter_, layout_.place(curve.points[0]), Marker::Circle, 3.1, theme_.colourOf(curve.style),
                   theme_.paper);
    }

    /// Each curve's markers are staggered against the others'.
    void drawSparseMarkers(const Curve& curve, double stagger) {
        const double places = std::clamp(std::floor(layout_.area.width() / 80), 2.0, 7.0);
        for (int i = 0; i < places; ++i) {
            const std::optional<Vec2> point = curve.pointUpTo(layout_.xScale.value((i + stagger) / places));
            if (!point || !isInSight(*point)) continue;
            drawMarker(painter_, layout_.place(*point), curve.style.marker, 3.1, theme_.colourOf(curve.style),
                       theme_.paper);
        }
    }

    /// Dashed ones lie over solid ones, so that each shows where they coincide.
    void drawTrails() {
        std::vector<const Curve*> trails;
        for (const Curve& curve : figure_.curves) {
            if (curve.kind != Curve::Kind::Trail || curve.points.empty()) continue;
            trails.push_back(&curve);
            strokeLines(painter_, visibleLines(std::span(curve.points).first(curve.faded + 1), layout_, density_),
                        translucent(theme_.colourOf(curve.style), 0.4), 1);
        }
        std::stable_partition(trails.begin(), trails.end(),
                              [](const Curve* trail) { return trail->style.dash == Dash::Solid; });
        for (double place = 0; const Curve* trail : trails) {
            const QColor colour = theme_.colourOf(trail->style);
            const Lines lines = visibleLines(std::span(trail->points).subspan(trail->faded), layout_, density_);
            const bool rough = isRough(lines, layout_.area);
            strokeLines(painter_, lines, colour, rough ? 1.2 : trail->style.width,
                        rough ? Dash::Solid : trail->style.dash);
            if (!layout_.projection)
                drawDirection(painter_, trail->points, trail->faded, layout_, colour,
                              place++ / static_cast<double>(trails.size()));
        }
    }

    void drawLinks(const Curve& curve) {
        Lines lines;
        for (std::size_t i = 0; i + 1 < curve.points.size(); i += 2)
            std::ranges::move(visibleLines(std::span(curve.points).subspan(i, 2), layout_, density_),
                              std::back_inserter(lines));
        if (curve.style.width > 2)
            strokeLines(painter_, lines, theme_.paper, curve.style.width + 3);  // it lies on tiles
        strokeLines(painter_, lines, theme_.colourOf(curve.style), curve.style.width);
    }

    void drawCloud(const Curve& curve) {
        const QColor colour = theme_.colourOf(curve.style);
        for (const Vec2& point : curve.points) {
            if (!isInSight(point)) continue;
            const double radius = std::max(2.5, curve.style.width);
            drawMarker(painter_, layout_.place(point), curve.style.marker, radius, colour,
                       radius > 3 ? theme_.paper : QColor());
            if (curve.style.hollow)
                drawMarker(painter_, layout_.place(point), curve.style.marker, (radius > 3 ? 0.5 : 0.6) * radius,
                           theme_.paper, {});
        }
    }

    void drawArrows(const Curve& curve) {
        Lines lines;
        for (std::size_t i = 0; i + 1 < curve.points.size(); i += 2) {
            const QPointF tail = layout_.place(curve.points[i]);
            const QPointF way = layout_.place(curve.points[i + 1]) - tail;
            const QPointF unit = way / std::hypot(way.x(), way.y());
            if (!layout_.area.contains(tail) || !std::isfinite(unit.x() + unit.y())) continue;
            const QPointF head = tail + 11 * unit;
            const QPointF side(-2.2 * unit.y(), 2.2 * unit.x());
            lines.push_back(QPolygonF({tail, head, head - 3.5 * unit + side}));
            lines.push_back(QPolygonF({head, head - 3.5 * unit - side}));
        }
        strokeLines(painter_, lines, translucent(theme_.colourOf(curve.style.ink), curve.style.strength),
                    curve.style.width);
    }

    void drawTitle() {
        const RichText tag(figure_.tag, type::legend - 1);
        const double room = layout_.size.width() - 2 * PlotLayout::margin - (figure_.tag.empty() ? 0 : tag.width() + 8);
        int pixels = type::title;
        while (pixels > 8 && RichText(figure_.title, pixels, QFont::Medium).width() > room) --pixels;
        const RichText title(figure_.title, pixels, QFont::Medium);
        title.draw(painter_, {PlotLayout::margin, PlotLayout::titleMiddle}, theme_.text);
        tag.draw(painter_, {PlotLayout::margin + title.width() + 8, PlotLayout::titleMiddle + 1}, theme_.warning);
    }

    void drawAxisTitles() {
        RichText(figure_.x.shownTitle(), type::label).draw(painter_, layout_.xTitle, theme_.muted, 0.5);
        painter_.save();
        painter_.translate(layout_.yTitle);
        const RichText yTitle(figure_.y.title, type::label);
        if (yTitle.width() > 14) painter_.rotate(-90);  // a lone symbol reads better upright
        yTitle.draw(painter_, {0, 0}, theme_.muted, 0.5);
        painter_.restore();
    }

    void drawLabels() {
        const QRectF& area = layout_.area;
        drawLegend(painter_, layout_.legend, theme_, figure_.field != nullptr);
        if (!layout_.projection && figure_.corners.empty()) drawAxisTitles();  // a surface's box carries its own
        for (const Corner& corner : figure_.corners) drawCorner(corner);
        drawMessage(area.center());
    }

    void drawCorner(const Corner& corner) {
        if (!isInSight(corner.point)) return;
        const RichText name(corner.label, type::title, QFont::Medium);
        const QPointF at = layout_.place(corner.point);
        const double half = name.width() / 2;
        const double x = std::max(half + 2, std::min(at.x(), layout_.size.width() - half - 2));
        name.draw(painter_, {x, at.y() + (at.y() < layout_.area.center().y() ? -13 : 15)}, theme_.text, 0.5);
    }

    void drawMessage(QPointF centre) {
        constexpr double lineHeight = 16;
        if (figure_.message.empty()) return;
        std::vector<std::string> lines = {""};
        for (const QString& word : QString::fromStdString(figure_.message).split(' ')) {
            const std::string longer = lines.back() + (lines.back().empty() ? "" : " ") + word.toStdString();
            const bool fits =
                lines.back().empty() || RichText(longer, type::label).width() <
                                            2 * std::min(centre.x(), layout_.size.width() - centre.x()) - 30;
            (fits ? lines.back() : lines.emplace_back()) = fits ? longer : word.toStdString();
        }
        centre.ry() -= lineHeight * static_cast<double>(lines.size() - 1) / 2;
        for (const std::string& line : lines) {
            const RichText text(line, type::label);
            painter_.fillRect(QRectF(centre - QPointF(text.width() / 2 + 6, lineHeight / 2),
                                     QSizeF(text.width() + 12, lineHeight + 2)),
                              theme_.paper);
            text.draw(painter_, centre, theme_.muted, 0.5);
            centre.ry() += lineHeight;
        }
    }

    QPainter& painter_;
    const Figure& figure_;
    const PlotLayout& layout_;
    const Theme& theme_;
    double density_;
};

}  // namespace

void drawStill(QPainter& painter, Chart& chart, const Figure& figure, const PlotLayout& layout, const Theme& theme) {
    StillLayer(painter, figure, layout, theme).draw(chart);
}

}  // namespace sodalab
