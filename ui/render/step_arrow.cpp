#include "ui/render/step_arrow.h"
#include <QPainter>
#include "ui/render/rich_text.h"
#include "ui/render/strokes.h"

namespace sodalab {
namespace {

constexpr double shortestArrow = 34;
constexpr double greatestMagnification = 100;  // a learner whose step needs more is at rest

double lengthOf(QPointF way) {
    return std::hypot(way.x(), way.y());
}

bool hasPlace(QPointF point) {
    return std::isfinite(point.x() + point.y());
}

/// 1, 2 or 5 times a power of ten.
double magnificationFor(double length) {
    if (length >= 0.7 * shortestArrow) return 1;
    const double unit = std::pow(10, std::floor(std::log10(shortestArrow / length)));
    for (const double factor : {1, 2, 5}) {
        if (factor * unit * length >= shortestArrow) return factor * unit;
    }
    return 10 * unit;
}

void drawArrow(QPainter& painter, QPointF from, QPointF to, const QColor& colour, const QColor& rim, Dash dash) {
    const double length = lengthOf(to - from);
    if (length < 2) return;
    const QPointF unit = (to - from) / length;
    const double head = std::min(9.0, 0.7 * length);
    const QPointF side = 0.48 * head * QPointF(-unit.y(), unit.x());
    const Lines shaft = {QPolygonF({from, to - head * unit})};
    strokeLines(painter, shaft, translucent(rim, 0.8), 3.8);
    painter.setPen(QPen(translucent(rim, 0.8), 0.9));
    painter.setBrush(colour);
    painter.drawConvexPolygon(QPolygonF({to, to - head * unit + side, to - head * unit - side}));
    strokeLines(painter, shaft, colour, dash == Dash::Solid ? 2 : 1.6, dash);
}

/// Past the arrow's tip if there is room, or else at its side.
void drawTag(QPainter& painter, const std::string& html, QLineF arrow, const QColor& colour, const QRectF& area,
             const Theme& theme, std::span<const QPointF> markers) {
    const RichText text(html, type::legend, QFont::Medium);
    const QPointF along = (arrow.p2() - arrow.p1()) / std::max(1e-9, arrow.length());
    const QPointF aside(along.y(), -along.x());
    QRectF box(0, 0, text.width() + 8, 15);
    for (const QPointF way : {along, aside, -aside}) {
        const double gap = way == along ? 4 : 13;
        box.moveCenter((way == along ? arrow.p2() : arrow.center()) +
                       way * (gap + (std::abs(way.x()) * box.width() + std::abs(way.y()) * box.height()) / 2));
        const auto isCovered = [&](QPointF marker) { return box.adjusted(-9, -9, 9, 9).contains(marker); };
        if (area.contains(box) && std::ranges::none_of(markers, isCovered)) break;
    }
    box.moveTopLeft(
        within(area.adjusted(0, 0, -std::min(box.width(), area.width()), -std::min(box.height(), area.height())),
               box.topLeft()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(theme.paper, 0.88));
    painter.drawRoundedRect(box, 4, 4);
    text.draw(painter, box.center(), colour, 0.5);
}

}  // namespace

void drawStepArrow(QPainter& painter, const Track& track, const PlotLayout& layout, const Theme& theme, double halfStep,
                   std::span<const QPointF> markers) {
    auto stop = std::ranges::lower_bound(track.stops, std::ceil(halfStep), {}, &Track::Stop::halfStep);
    if (stop == track.stops.end() || stop == track.stops.begin() || stop->halfStep - (stop - 1)->halfStep > 1) return;
    // Where both players move at once, the second half-step repeats the first.
    const bool repeats = stop->point == (stop - 1)->point && (!isFinite(stop->aim) || stop->aim == (stop - 1)->aim);
    if (repeats && std::fmod(stop->halfStep, 2) == 0) --stop;
    if (stop == track.stops.begin()) return;

    const QRectF room = layout.area.adjusted(-5, -5, 5, 5);
    const QPointF from = layout.place((stop - 1)->point);
    const QPointF landing = layout.place(stop->point);
    const bool projected = isFinite(stop->aim) && hasPlace(layout.place(stop->aim));
    const QPointF aim = projected ? layout.place(stop->aim) : landing;
    if (!hasPlace(from + aim + landing) || !room.contains(from) || lengthOf(aim - from) < 1e-9) return;

    // A longer arrow would carry the wall with it, unless the step began there.
    const QPointF back = aim - landing;
    const bool reachesWall =
        projected && QPointF::dotProduct(landing - from, back) > 0.1 * QPointF::dotProduct(back, back);
    const double factor = reachesWall ? 1 : magnificationFor(lengthOf(aim - from));
    if (factor > greatestMagnification) return;
    const auto shown = [&](QPointF point) { return within(room, from + factor * (point - from)); };

    const QPointF trial = layout.place(stop->trial);
    if (isFinite(stop->trial) && hasPlace(trial))
        drawArrow(painter, from, shown(trial), theme.muted, theme.paper, Dash::Short);
    // The learner's marker lies on the end of a true-sized step, and would hide the arrow's head.
    const auto beforeMarker = [&](QPointF tail, QPointF tip) {
        return factor == 1 && lengthOf(tip - tail) > 20 ? tip - 9 * (tip - tail) / lengthOf(tip - tail) : tip;
    };
    drawArrow(painter, from, projected ? shown(aim) : beforeMarker(from, shown(aim)), theme.text, theme.paper,
              Dash::Solid);
    std::string tag = factor == 1 ? "" : "step ×" + labelText(factor);
    if (projected) {
        const QPointF aside = lengthOf(shown(landing) - from) < 6
                                  ? QPointF(back.y(), -back.x()) * 9 / std::max(1e-9, lengthOf(back))
                                  : QPointF();
        drawArrow(painter, shown(aim) + aside, shown(landing) + aside, theme.error, theme.paper, Dash::Solid);
        tag += tag.empty() ? "projected" : ", projected";
    }
    if (!tag.empty())
        drawTag(painter, tag, {from, shown(aim)}, projected ? theme.error : theme.text, layout.area, theme, markers);
}

}  // namespace sodalab
