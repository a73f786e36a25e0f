#include "ui/render/plot_layout.h"

#include "ui/render/legend.h"
#include "ui/render/rich_text.h"

namespace sodalab {
namespace {

double widestOf(const std::vector<Tick>& ticks) {
    double widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, RichText(tick.label, type::label).width());
    return widest;
}

}  // namespace

PlotLayout::PlotLayout(const Figure& figure, QSizeF wholeSize, LegendRoom room)
    : size(wholeSize), xScale(figure.x), yScale(figure.y) {
    if (figure.sheet) return;  // it has no area to read or zoom
    Legend key = legendOf(figure, size, room.namesRuns);
    legend = std::move(key.entries);
    const int rows = std::max(key.rows, room.leastRows);
    const double top = titleHeight + rows * legendRow + 5;
    // In a low landscape, the x title heads the row of tick labels and gives its own line to the plot.
    const bool hasBar = (figure.field && !figure.field->levels.empty()) || figure.linesUpWithField;
    const bool titleAside = hasBar && size.height() < 185;
    const double height = std::max(10.0, std::floor(size.height() - top - (titleAside ? 23 : 36)));
    yTicks = ticksOf(figure.y, static_cast<int>(std::clamp(height / 30, 2.0, 8.0)));

    const double left = std::ceil(std::max(27.0, widestOf(yTicks)) + 30);
    const double right = hasBar ? (figure.corners.empty() ? 62 : 68) : 16;
    area = {left, top, std::max(10.0, std::floor(size.width() - left - right)), height};
    if (!figure.corners.empty()) area.adjust(12 - left, 14, 0, titleAside ? 3 : 16);  // names in place of axes
    const double shape = figure.x.limits.value_or(Interval()).width() / figure.y.limits.value_or(Interval()).width();
    if (figure.keepsShape && shape > 0.8 && shape < 1.25) {
        const double across = std::floor(std::max(0.0, area.width() - shape * area.height()) / 2);
        const double down = std::floor(std::max(0.0, area.height() - area.width() / shape) / 2);
        area.adjust(across, down, -across, -down);
    }
    yTitle = {area.left() - left + 12, area.center().y()};
    xTitle = titleAside ? QPointF(area.left() - 16 - RichText(figure.x.shownTitle(), type::label).width() / 2,
                                  area.bottom() + 13)
                        : QPointF(area.center().x(), area.bottom() + 27);
    colourBar = {area.right() + (figure.corners.empty() ? 8 : 14), area.top(), 9, area.height()};
    if (!figure.corners.empty()) colourBar.adjust(0, 0, 0, -0.2 * area.height());
    if (figure.camera) {
        colourBar.adjust(0, 0.15 * height, 0, -0.15 * height);
        area.adjust(48 - left, -2, -12, 8);
        projection = std::make_shared<const Projection>(figure, area);
    }
    for (int most = static_cast<int>(std::clamp(area.width() / 42, 2.0, 10.0));; --most) {
        xTicks = ticksOf(figure.x, most);
        if (most == 2 || (widestOf(xTicks) + 14) * static_cast<double>(xTicks.size()) <= area.width()) break;
    }
    // A last label that is wider than the margin gets the room that it needs.
    const auto halfOf = [](const Tick& tick) { return RichText(tick.label, type::label).width() / 2; };
    const auto middleOf = [&](const Tick& tick) { return area.left() + xScale.share(tick.value) * area.width(); };
    if (!xTicks.empty() && !hasBar && !figure.camera && !figure.x.dates)
        area.adjust(0, 0, std::min(0.0, std::floor(size.width() - 4 - middleOf(xTicks.back()) - halfOf(xTicks.back()))),
                    0);
    std::erase_if(xTicks, [&](const Tick& tick) {
        return figure.x.dates && (middleOf(tick) + halfOf(tick) > size.width() ||
                                  middleOf(tick) - halfOf(tick) < (titleAside ? area.left() - 14 : 0));
    });
}

QPointF PlotLayout::place(const Vec2& point) const {
    if (projection) return projection->onScreen(projection->lifted(point));
    constexpr double far = 1e6;
    return {area.left() + std::clamp(xScale.share(point[0]), -far, far) * area.width(),
            area.bottom() - std::clamp(yScale.share(point[1]), -far, far) * area.height()};
}

Vec2 PlotLayout::valueAt(QPointF position) const {
    if (projection) return projection->pick(position);
    return {xScale.value((position.x() - area.left()) / area.width()),
            yScale.value((area.bottom() - position.y()) / area.height())};
}

QPointF within(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

}  // namespace sodalab
