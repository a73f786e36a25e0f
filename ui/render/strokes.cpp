#include "ui/render/strokes.h"

#include <QPaintEngine>
#include <QPainter>
#include <utility>

namespace sodalab {
namespace {

/// Liang and Barsky's clipping. False if nothing is left.
bool clip(QPointF& from, QPointF& to, const QRectF& box) {
    if (box.contains(from) && box.contains(to)) return true;
    const QPointF step = to - from;
    double enter = 0;
    double leave = 1;
    const auto keep = [&](double towards, double room) {
        if (towards < 0) enter = std::max(enter, room / towards);
        if (towards > 0) leave = std::min(leave, room / towards);
        return towards != 0 || room >= 0;
    };
    if (!keep(-step.x(), from.x() - box.left()) || !keep(step.x(), box.right() - from.x()) ||
        !keep(-step.y(), from.y() - box.top()) || !keep(step.y(), box.bottom() - from.y()) || enter > leave) {
        return false;
    }
    if (leave < 1) to = from + leave * step;
    from += enter * step;
    return true;
}

/// Of the points in a row that share a column of pixels, only the first, the extremes and the last show.
QPolygonF thinned(const QPolygonF& line, double density) {
    QPolygonF kept;
    for (qsizetype first = 0, end = 0; first < line.size(); first = end) {
        const double column = std::floor(line[first].x() * density);
        qsizetype low = first;
        qsizetype high = first;
        for (end = first; end < line.size() && std::floor(line[end].x() * density) == column; ++end) {
            if (line[end].y() < line[low].y()) low = end;
            if (line[end].y() > line[high].y()) high = end;
        }
        for (const qsizetype i : {first, std::min(low, high), std::max(low, high), end - 1}) {
            const bool last = i + 1 == line.size();
            if (kept.isEmpty() || (line[i] - kept.last()).manhattanLength() * density > (last ? 0 : 0.7))
                kept << line[i];
        }
    }
    return kept;
}

/// With points in between, so that a long step follows the surface, and with gaps where the surface hides it.
std::vector<Vec2> draped(std::span<const Vec2> points, const Projection& projection) {
    std::vector<Vec2> close;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2& from = points[i - std::min<std::size_t>(i, 1)];
        const Projection::Place start = projection.lifted(from);
        const Projection::Place end = projection.lifted(points[i]);
        const double way = std::hypot(end[0] - start[0], end[1] - start[1]);
        const int pieces = way < 5 ? 1 + static_cast<int>(60 * way) : 1;
        for (int piece = 1; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            const Vec2 point = piece == pieces ? points[i]
                                               : Vec2{std::lerp(from[0], points[i][0], share),
                                                      std::lerp(from[1], points[i][1], share)};
            close.push_back(projection.isHidden(projection.lifted(point)) ? Vec2{undefined, undefined} : point);
        }
    }
    return close;
}

std::vector<double> patternOf(Dash dash) {
    switch (dash) {
        case Dash::Long: return {5, 7};
        case Dash::Short: return {1.2, 4.8};
        case Dash::DashDot: return {6, 4.5, 0.4, 4.5};
        default: return {infinity};
    }
}

}  // namespace

bool drawsVectors(const QPainter& painter) {
    return painter.paintEngine()->type() != QPaintEngine::Raster;
}

double densityOf(const QPainter& painter) {
    return drawsVectors(painter) ? 4 : painter.deviceTransform().m11();
}

Lines visibleLines(std::span<const Vec2> points, const PlotLayout& layout, double density) {
    const std::vector<Vec2> onSurface = layout.projection ? draped(points, *layout.projection) : std::vector<Vec2>();
    if (layout.projection) points = onSurface;
    const QRectF box = layout.area.adjusted(-0.01, -0.01, 0.01, 0.01);
    Lines lines;
    QPolygonF line;
    const auto flush = [&] {
        if (line.size() > 1) lines.push_back(thinned(line, density));
        line.clear();
    };
    QPointF before(undefined, undefined);
    for (const Vec2& point : points) {
        const QPointF now = layout.place(point);
        QPointF from = std::exchange(before, now);
        QPointF to = now;
        if (std::isnan(from.x() + from.y() + to.x() + to.y()) || !clip(from, to, box)) {
            flush();
            continue;
        }
        if (line.isEmpty()) line << from;
        line << to;
        if (!box.contains(now)) flush();
    }
    flush();
    return lines;
}

bool isRough(const Lines& lines, const QRectF& area) {
    constexpr int fewTurns = 40;
    double length = 0;
    int turnsBack = 0;
    for (const QPolygonF& line : lines) {
        for (qsizetype i = 1; i < line.size(); ++i) {
            length += QLineF(line[i - 1], line[i]).length();
            if (i > 1 && QPointF::dotProduct(line[i] - line[i - 1], line[i - 1] - line[i - 2]) < 0) ++turnsBack;
        }
    }
    return length > (turnsBack > fewTurns ? 4 : 40) * (area.width() + area.height());
}

void drawDirection(QPainter& painter, std::span<const Vec2> points, std::size_t from, const PlotLayout& layout,
                   const QColor& colour, double stagger) {
    constexpr double spacing = 150;
    constexpr std::size_t most = 10;
    std::vector<QLineF> heads;  // of unit length
    double ahead = spacing * (0.3 + 0.7 * stagger);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const QLineF piece(layout.place(points[i - 1]), layout.place(points[i]));
        if (!(piece.length() > 0) || !layout.area.contains(piece.p1()) || !layout.area.contains(piece.p2())) continue;
        for (; ahead < piece.length(); ahead += spacing) {
            const QPointF at = piece.pointAt(ahead / piece.length());
            if (i > from) heads.emplace_back(at, at + (piece.p2() - piece.p1()) / piece.length());
        }
        ahead -= piece.length();
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const QLineF& head : std::span(heads).last(std::min(most, heads.size()))) {
        const QPointF way(head.dx(), head.dy());
        const QPointF side(-3.8 * way.y(), 3.8 * way.x());
        painter.drawConvexPolygon(
            QPolygonF({head.p1() + 5 * way, head.p1() - 4 * way + side, head.p1() - 4 * way - side}));
    }
}

void drawCross(QPainter& painter, QPointF at, const Theme& theme) {
    const Lines cross = {QPolygonF({at - QPointF(4, 4), at + QPointF(4, 4)}),
                         QPolygonF({at - QPointF(4, -4), at + QPointF(4, -4)})};
    strokeLines(painter, cross, theme.paper, 4);
    strokeLines(painter, cross, theme.text, 1.6);
}

void strokeLines(QPainter& painter, const Lines& lines, const QColor& colour, double width, Dash dash) {
    const std::vector<double> pattern = patternOf(dash);
    if (drawsVectors(painter)) {
        QPen pen(colour, width, Qt::SolidLine, Qt::SquareCap, Qt::RoundJoin);
        QList<double> inWidths;
        for (const double length : pattern) inWidths << length / width;
        if (dash != Dash::Solid) pen.setDashPattern(inWidths);
        painter.setPen(pen);
        painter.setBrush(Qt::NoBrush);
        for (const QPolygonF& line : lines) painter.drawPolyline(line);
        return;
    }
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::SquareCap));  // a round cap would leave Qt's fast path
    for (const QPolygonF& line : lines) {
        std::size_t phase = 0;
        double left = pattern[0];
        for (qsizetype i = 1; i < line.size(); ++i) {
            const QLineF segment(line[i - 1], line[i]);
            const double length = segment.length();
            for (double done = 0; done < length;) {
                const double step = std::min(left, length - done);
                if (phase % 2 == 0)
                    painter.drawLine(segment.pointAt(done / length), segment.pointAt((done + step) / length));
                done = step < left ? length : done + step;
                left -= step;
                if (left <= 0) left = pattern[++phase % pattern.size()];
            }
        }
    }
}

void drawMarker(QPainter& painter, QPointF at, Marker marker, double radius, const QColor& fill, const QColor& rim) {
    if (radius < 1.6)
        return painter.fillRect(QRectF(at, at).adjusted(-radius, -radius, radius, radius),
                                fill);  // too small for a shape
    painter.setPen(rim.isValid() ? QPen(rim, radius / 5.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin) : Qt::NoPen);
    painter.setBrush(fill);
    const auto polygon = [&](std::initializer_list<QPointF> corners) {
        QPolygonF shape;
        for (const QPointF corner : corners) shape << at + radius * corner;
        painter.drawConvexPolygon(shape);
    };
    switch (marker) {
        case Marker::Diamond: return polygon({{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}});
        case Marker::Square: return polygon({{-0.88, -0.88}, {0.88, -0.88}, {0.88, 0.88}, {-0.88, 0.88}});
        case Marker::Triangle: return polygon({{0, -1.25}, {1.2, 0.9}, {-1.2, 0.9}});
        default: painter.drawEllipse(at, radius, radius);
    }
}

void drawSwatch(QPainter& painter, QPointF left, const Style& style, const Theme& theme, bool withLine) {
    const QPointF right = left + QPointF(withLine ? PlotLayout::swatchWidth - 1 : PlotLayout::markWidth, 0);
    const QColor colour = theme.colourOf(style);
    // At the end of its line, the marker hides none of the dashes.
    const QPointF mark = withLine ? right - QPointF(2, 0) : (left + right) / 2;
    if (withLine) strokeLines(painter, {QPolygonF({left, right})}, colour, style.width, style.dash);
    if (style.marker != Marker::None) drawMarker(painter, mark, style.marker, 3.6, colour, theme.paper);
    if (style.hollow) drawMarker(painter, mark, style.marker, 2.2, theme.paper, {});
}

}  // namespace sodalab
