#include "ui/render/readout.h"

#include <QPainter>

#include "core/data/dates.h"
#include "ui/render/plot.h"
#include "ui/render/rich_text.h"
#include "ui/render/spots.h"

namespace sodalab {

namespace {

/// In a triangle, each corner's probability is its share of the area across from it.
std::vector<ReadoutLine> atProbabilities(const Figure& figure, const Vec2& at) {
    std::vector<ReadoutLine> lines;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec2 a = figure.corners[(k + 1) % 3].point;
        const Vec2 b = figure.corners[(k + 2) % 3].point;
        const auto areaWith = [&](const Vec2& c) {
            return (a[0] - c[0]) * (b[1] - c[1]) - (a[1] - c[1]) * (b[0] - c[0]);
        };
        const double share = areaWith(at) / areaWith(figure.corners[k].point);
        if (share < 0) return {};
        lines.push_back({figure.corners[k].label, labelText(share, 3)});
    }
    lines.push_back({figure.field->symbol, labelText(figure.field->at(at), 4)});
    return lines;
}

}  // namespace

std::vector<ReadoutLine> readoutAt(const Figure& figure, const PlotLayout& layout, QPointF position) {
    if (figure.describe) {
        std::vector<ReadoutLine> lines;
        if (const std::optional<PlacedSpot> found = spotAt(figure, layout, position)) {
            for (const auto& [label, value] : figure.describe(found->spot)) lines.push_back({label, value});
        }
        return lines;
    }
    Vec2 at = layout.valueAt(position);
    if (!isFinite(at)) return {};
    if (figure.x.whole) at[0] = std::round(at[0]);
    if (figure.field && figure.y.whole) at[1] = std::round(at[1]);
    if (!figure.corners.empty()) return atProbabilities(figure, at);
    std::vector<ReadoutLine> lines = {{figure.x.title, labelText(at[0], figure.x.whole ? 10 : 4)}};
    if (const std::string date = figure.x.dates ? figure.x.dates->ofRound(at[0]) : ""; !date.empty())
        lines.push_back({"date", date});
    const std::size_t ofX = lines.size();
    if (figure.field) {
        lines.push_back({figure.y.title, labelText(at[1], 4)});
        lines.push_back({figure.field->symbol, labelText(figure.field->at(at), 4)});
    }
    for (const Curve& curve : figure.curves) {
        if (figure.camera) break;
        const bool readable = curve.kind == Curve::Kind::Level || curve.kind == Curve::Kind::Data ||
                              (curve.kind == Curve::Kind::Area && curve.style.ink != Ink::Grey) ||
                              (curve.kind == Curve::Kind::Aside && figure.clock != Figure::Clock::None);
        if (!readable || curve.legend.empty() || curve.points.empty() || at[0] > curve.points.back()[0]) continue;
        if (const std::optional<Vec2> point = curve.pointUpTo(at[0]))
            lines.push_back({curve.legend, labelText((*point)[1], figure.y.whole ? 10 : 4), curve.style});
    }
    if (lines.size() == ofX) lines.push_back({figure.y.title, labelText(at[1], 4)});
    for (std::size_t k = 0; figure.regions && k < figure.regions->size(); ++k) {
        const Region& region = (*figure.regions)[k];
        if (region.lead.at(at) > 0) lines.push_back({"answer", region.legend});
    }
    return lines;
}

void drawReadout(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme,
                 QPointF position) {
    constexpr double lineHeight = 15;
    constexpr double padding = 6;
    std::vector<ReadoutLine> lines = readoutAt(figure, layout, position);
    if (lines.empty()) return;
    lines.resize(
        std::min(lines.size(), static_cast<std::size_t>(std::max(1.0, (layout.size.height() - 20) / lineHeight))));
    const auto indentOf = [](const ReadoutLine& line) { return line.style ? PlotLayout::swatchWidth + 4 : 0; };
    double width = 0;
    for (const ReadoutLine& line : lines) {
        width = std::max(width, indentOf(line) + RichText(line.label, type::legend).width() + 12 +
                                    RichText(line.value, type::legend).width());
    }
    QRectF box(position + QPointF(14, 10),
               QSizeF(width + 2 * padding, lineHeight * static_cast<double>(lines.size()) + padding));
    if (box.right() > layout.size.width() - 2) box.moveLeft(std::max(2.0, position.x() - 10 - box.width()));
    if (box.bottom() > layout.size.height() - 2) box.moveBottom(layout.size.height() - 2);

    painter.setPen(QPen(translucent(theme.muted, 0.6), 1));
    if (const std::optional<PlacedSpot> found = spotAt(figure, layout, position)) {
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(theme.paper, 3.2), QPen(theme.text, 1.4)}) {
            painter.setPen(pen);
            figure.field ? painter.drawRect(found->box) : painter.drawEllipse(found->box);
        }
    } else if (!figure.camera && figure.corners.empty()) {
        painter.drawLine(QPointF(position.x(), layout.area.top()), QPointF(position.x(), layout.area.bottom()));
    }
    painter.setPen(QPen(theme.line, 1));
    painter.setBrush(theme.paper);
    painter.drawRoundedRect(box, 5, 5);
    double y = box.top() + padding / 2 + lineHeight / 2;
    for (const ReadoutLine& line : lines) {
        if (line.style) drawSwatch(painter, {box.left() + padding, y}, *line.style, theme);
        RichText(line.label, type::legend).draw(painter, {box.left() + padding + indentOf(line), y}, theme.muted);
        RichText(line.value, type::legend).draw(painter, {box.right() - padding, y}, theme.text, 1);
        y += lineHeight;
    }
}

}  // namespace sodalab
