#include "ui/render/spots.h"

#include <QPainter>
#include <set>
#include <utility>
#include "ui/render/strokes.h"
#include "ui/render/tiles.h"

namespace sodalab {
namespace {

std::optional<QPointF> placeOf(const Curve& curve, std::size_t i, const PlotLayout& layout) {
    if (isSound(curve.spots[i].fate) && !std::isfinite(curve.points[i][1])) return std::nullopt;
    QPointF at = layout.place(curve.points[i]);
    if (!std::isfinite(curve.points[i][1]))
        at.setY(layout.area.top() + 7 + 10 * static_cast<double>(curve.spots[i].learner % 8));
    if (curve.points[i][1] <= 0 && at.y() > 1e5) at.setY(layout.area.bottom());  // zero, on a log axis
    if (curve.points[i][0] <= 0 && at.x() < -1e5) at.setX(layout.area.left());
    return !std::isnan(at.x() + at.y()) && layout.area.contains(at) ? std::optional(at) : std::nullopt;
}

void forEachMarker(const Figure& figure, const PlotLayout& layout,
                   const std::function<void(const Spot&, QPointF)>& visit) {
    for (const Curve& curve : figure.curves) {
        for (std::size_t i = 0; i < curve.spots.size(); ++i) {
            if (const std::optional<QPointF> at = placeOf(curve, i, layout)) visit(curve.spots[i], *at);
        }
    }
}

void drawArea(QPainter& painter, const Curve& curve, const PlotLayout& layout, const Theme& theme) {
    // Each area reaches down to the floor and the lower ones are drawn over it, so that no seam shows.
    QPolygonF outline;
    for (std::size_t i = 0; i < curve.band.size(); ++i)
        outline << within(layout.area, layout.place({curve.points[i][0], curve.band[i].high}));
    if (outline.isEmpty()) return;
    const double floor = within(layout.area, layout.place({curve.points[0][0], 0})).y();
    outline << QPointF(outline.back().x(), floor) << QPointF(outline.front().x(), floor);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.colourOf(curve.style));
    painter.drawPolygon(outline);
}

void drawBand(QPainter& painter, const Curve& curve, const PlotLayout& layout, const Theme& theme) {
    QPolygonF lower;
    QPolygonF upper;
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(theme.colourOf(curve.style.ink), 0.2));
    const std::size_t stride = 1 + curve.band.size() / 1000;
    for (std::size_t i = 0; i < curve.band.size() + stride; i += stride) {
        const QPointF low =
            i < curve.band.size() ? layout.place({curve.points[i][0], curve.band[i].low}) : QPointF(undefined, 0);
        if (!std::isnan(low.x() + low.y())) {
            lower << low;
            upper.prepend(layout.place({curve.points[i][0], curve.band[i].high}));
        } else if (!lower.isEmpty()) {
            lower << std::exchange(upper, {});
            painter.drawPolygon(std::exchange(lower, {}).intersected(layout.area));
        }
    }
}

}  // namespace

void drawBands(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme) {
    for (std::size_t i = figure.curves.size(); i-- > 0;) {
        const Curve& curve = figure.curves[i];
        if (!curve.band.empty()) (curve.kind == Curve::Kind::Area ? drawArea : drawBand)(painter, curve, layout, theme);
    }
}

void drawSpot(QPainter& painter, QPointF at, const Style& style, Fate fate, double radius, const Theme& theme) {
    const QColor colour = theme.colourOf(style);
    if (isSound(fate)) return drawMarker(painter, at, style.marker, radius, colour, theme.paper);
    if (fate == Fate::Capped) {
        drawMarker(painter, at, style.marker, radius, colour, {});
        return drawMarker(painter, at, style.marker, std::max(1.6, 0.62 * radius), theme.paper, {});
    }
    const QPointF arm(3.2, fate == Fate::Diverged ? 3.2 : 0);
    const QPointF other(arm.x(), -arm.y());
    strokeLines(painter, {QPolygonF({at - arm, at + arm}), QPolygonF({at - other, at + other})}, colour, 1.5);
}

void drawSpots(QPainter& painter, const Curve& curve, const PlotLayout& layout, const Theme& theme) {
    // Later learners are smaller, so that those which coincide all show.
    const double full = curve.kind == Curve::Kind::Scatter || curve.spots.size() > 40 ? 3 : 5.2;
    const int grain = curve.spots.size() > 3000 ? 6 : 2;
    std::set<std::pair<int, int>> covered;
    for (std::size_t i = 0; i < curve.spots.size(); ++i) {
        const std::optional<QPointF> at = placeOf(curve, i, layout);
        if (!at || !covered.insert({qRound(at->x()) / grain, qRound(at->y()) / grain}).second) continue;
        const double radius = std::max(2.8, full - 0.9 * static_cast<double>(curve.spots[i].learner));
        drawSpot(painter, *at, curve.style, curve.spots[i].fate, radius, theme);
    }
}

std::optional<PlacedSpot> spotAt(const Figure& figure, const PlotLayout& layout, QPointF position) {
    if (figure.field && figure.field->isTiled) {
        const std::optional<std::size_t> tile = tileAt(*figure.field, layout, position);
        if (!tile || !layout.area.contains(position)) return std::nullopt;
        return PlacedSpot{figure.field->spots[*tile], tileBox(*figure.field, layout, *tile)};
    }
    std::optional<PlacedSpot> found;
    double nearest = 24;
    forEachMarker(figure, layout, [&](const Spot& spot, QPointF at) {
        if (const double distance = QLineF(at, position).length(); distance < nearest) {
            nearest = distance;
            found = {spot, {at - QPointF(8, 8), QSizeF(16, 16)}};
        }
    });
    return found;
}

std::optional<QPointF> nextSpot(const Figure& figure, const PlotLayout& layout, QPointF position, QPoint way) {
    const QPointF onScreen(way.x(), -way.y());
    if (const std::optional<PlacedSpot> tile = figure.field ? spotAt(figure, layout, position) : std::nullopt) {
        const QPointF beyond(onScreen.x() * (tile->box.width() / 2 + 0.01),
                             onScreen.y() * (tile->box.height() / 2 + 0.01));
        return spotAt(figure, layout, tile->box.center() + beyond).value_or(*tile).box.center();
    }
    std::optional<QPointF> next;
    double least = infinity;
    forEachMarker(figure, layout, [&](const Spot& /*spot*/, QPointF at) {
        const double along = QPointF::dotProduct(at - position, onScreen);
        const double cost = 3 * (at - position).manhattanLength() - 2 * along;
        if ((along <= 1e-6 && !way.isNull()) || cost >= least) return;
        least = cost;
        next = at;
    });
    return next;
}

}  // namespace sodalab
