#include <QPainter>
#include <algorithm>

#include "ui/render/plot.h"
#include "ui/render/step_arrow.h"

namespace sodalab {
namespace {

/// A marker shrinks as it comes over earlier ones, so that learners which stand together are nested, not hidden.
double nestedRadius(QPointF at, double largest, std::vector<QPointF>& earlier) {
    double crowding = 0;
    for (const QPointF other : earlier) crowding += std::clamp(1.3 - QLineF(at, other).length() / largest, 0.0, 1.0);
    earlier.push_back(at);
    return largest * std::max(0.3, std::pow(0.56, crowding));
}

double veilOver(const Figure& figure, const Theme& theme) {
    if (figure.hidesFuture && figure.clock == Figure::Clock::Rounds) return 1;
    return figure.field ? 0.4 : (theme.dark ? 0.56 : 0.66);
}

void drawPlayhead(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme, double now) {
    const QRectF& area = layout.area;
    double end = -infinity;
    for (const Curve& curve : figure.curves) {
        // The playhead never goes on into iterations that only a pinned run takes.
        const bool played = figure.clock == Figure::Clock::Iterations ? curve.style.marker != Marker::None
                                                                      : curve.kind != Curve::Kind::Level;
        if (played && !curve.points.empty()) end = std::max(end, curve.points.back()[0]);
    }
    if (now >= std::floor(end) && (figure.clock == Figure::Clock::Iterations || now >= layout.xScale.value(0.999) - 1))
        return;

    const double x = layout.place({now, 1}).x();
    const double from = std::clamp(x, area.left(), area.right() + 2);
    painter.fillRect(QRectF(QPointF(from + 0.5, area.top() - 2), QPointF(area.right() + 2, area.bottom() - 0.5)),
                     translucent(theme.paper, veilOver(figure, theme)));
    for (const Curve& curve : figure.curves) {
        if (curve.kind != Curve::Kind::Level) continue;
        strokeLines(painter, visibleLines(curve.points, layout, 1), theme.colourOf(curve.style), curve.style.width,
                    curve.style.dash);
    }
    if (x < area.left() || x > area.right()) return;
    painter.setPen(QPen(theme.text, 1));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));

    std::vector<QPointF> marked;
    for (const Curve& curve : figure.curves) {
        const std::optional<Vec2> point = curve.pointUpTo(now);
        if (curve.style.marker == Marker::None || !point || !isFinite(*point)) continue;
        const QPointF at = layout.place(*point);
        if (!area.adjusted(-1, -1, 1, 1).contains(at)) continue;
        drawMarker(painter, at, curve.style.marker, nestedRadius(at, 5, marked), theme.colourOf(curve.style),
                   theme.paper);
    }
}

/// Each learner is at its own place along the axis.
void drawRoundMarkers(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme,
                      int round) {
    std::vector<QPointF> marked;
    for (const Curve& curve : figure.curves) {
        const PointSource points = curve.everyPoint();
        if (curve.kind != Curve::Kind::Data || points.count == 0) continue;
        const QPointF at = layout.place(points.at(std::min<std::size_t>(round, points.count) - 1));
        const bool ghost = curve.style.marker == Marker::None;
        if (layout.area.contains(at))
            drawMarker(painter, at, ghost ? Marker::Circle : curve.style.marker,
                       nestedRadius(at, ghost ? 4 : 6, marked), theme.colourOf(curve.style), theme.paper);
    }
}

/// A capped round may swing to and fro thousands of times. Only so much of that is drawn, from the marker outwards.
void strokeFromMarker(QPainter& painter, const std::vector<Vec2>& points, bool markerAtEnd, const PlotLayout& layout,
                      const QColor& colour, double width, Dash dash) {
    const double mostLength = 25 * (layout.area.width() + layout.area.height());
    const auto at = [&](std::size_t fromMarker) {
        return layout.place(points[markerAtEnd ? points.size() - 1 - fromMarker : fromMarker]);
    };
    std::size_t count = 1;
    double length = 0;
    for (; count < points.size() && !(length > mostLength); ++count) {
        length += std::fmin((at(count) - at(count - 1)).manhattanLength(), layout.area.width());
    }
    const auto near = markerAtEnd ? std::span(points).last(count) : std::span(points).first(count);
    const Lines lines = visibleLines(near, layout, drawsVectors(painter) ? densityOf(painter) : 1);
    const bool rough = isRough(lines, layout.area);
    strokeLines(painter, lines, colour, rough ? std::min(width, 1.2) : width, rough ? Dash::Solid : dash);
}

void drawTrackLine(QPainter& painter, const Track& track, const PlotLayout& layout, const Theme& theme,
                   double halfStep) {
    const auto next = std::ranges::upper_bound(track.stops, halfStep, {}, &Track::Stop::halfStep);
    std::vector<Vec2> behind;
    std::vector<Vec2> ahead = {track.at(halfStep)};
    for (auto stop = track.stops.begin(); stop != track.stops.end(); ++stop)
        (stop < next ? behind : ahead).push_back(stop->point);
    behind.push_back(ahead.front());

    const QColor colour = theme.colourOf(track.style);
    strokeFromMarker(painter, ahead, false, layout, translucent(colour, 0.3), 1.2, Dash::Solid);
    strokeFromMarker(painter, behind, true, layout, colour, track.style.width, track.style.dash);
    if (!layout.projection) drawDirection(painter, behind, 0, layout, colour, 0.2);
}

/// A learner that has arrived must not hide the equilibrium that it stands on.
void drawCoveredMarks(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme,
                      const std::vector<QPointF>& learners) {
    for (const Curve& marks : figure.curves) {
        if (marks.kind != Curve::Kind::Cloud || marks.style.ink != Ink::Text) continue;
        for (const Vec2& point : marks.points) {
            const QPointF at = layout.place(point);
            if (std::ranges::none_of(learners, [&](QPointF learner) { return QLineF(learner, at).length() < 8; }) ||
                !layout.area.contains(at))
                continue;
            drawMarker(painter, at, marks.style.marker, 3, theme.text, theme.paper);
            if (marks.style.hollow) drawMarker(painter, at, marks.style.marker, 1.6, theme.paper, {});
        }
    }
}

void drawLeadingStep(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme,
                     double halfStep) {
    std::vector<QPointF> markers;
    for (const Track& track : figure.tracks) {
        if (!track.stops.empty()) markers.push_back(layout.place(track.at(halfStep)));
    }
    const auto leading = std::ranges::find(figure.tracks, true, &Track::leads);
    if (leading != figure.tracks.end()) drawStepArrow(painter, *leading, layout, theme, halfStep, markers);
}

}  // namespace

void drawMoving(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme, Moment moment) {
    const double halfStep = figure.round == 0 ? moment.halfStep : moment.halfStepIn(figure.round);
    if (figure.clock == Figure::Clock::Points) {
        drawRoundMarkers(painter, figure, layout, theme, moment.round);
    } else if (figure.clock != Figure::Clock::None && figure.message.empty()) {
        drawPlayhead(painter, figure, layout, theme,
                     figure.clock == Figure::Clock::Rounds ? moment.round : std::floor(halfStep / 2));
    }
    for (const Track& track : figure.tracks) {
        if (track.drawsLine && !track.stops.empty()) drawTrackLine(painter, track, layout, theme, halfStep);
    }
    if (figure.showsStep && !figure.camera) drawLeadingStep(painter, figure, layout, theme, halfStep);
    std::vector<QPointF> marked;
    for (const Track& track : figure.tracks) {
        if (track.stops.empty() || !isFinite(track.at(halfStep))) continue;
        const QPointF at = layout.place(track.at(halfStep));
        if (std::isnan(at.x() + at.y())) continue;  // it has left the surface
        const QPointF shown = within(layout.area, at);
        const QColor colour = theme.colourOf(track.style);
        // A learner that is out of sight waits at the edge, hollow.
        const bool inSight = (shown - at).manhattanLength() < 0.5;
        drawMarker(painter, shown, track.style.marker, nestedRadius(shown, 8, marked), inSight ? colour : theme.paper,
                   inSight ? theme.paper : colour);
    }
    if (figure.field) drawCoveredMarks(painter, figure, layout, theme, marked);
}

}  // namespace sodalab
