#include "ui/render/plot_layout.h"

#include "ui/render/rich_text.h"

namespace sodalab {
namespace {

constexpr double legendRow = 15;
constexpr double titleHeight = 25;

/// Learners first, unless they are so many that the rest might not fit.
std::vector<LegendEntry> entriesOf(const Figure& figure, QSizeF size) {
    const bool withTotals =
        (figure.showsTotals || (size.width() >= 380 && size.height() >= 280)) && !figure.hidesFuture;
    std::vector<LegendEntry> entries;
    for (const Track& track : figure.tracks) {
        if (!track.legend.empty()) entries.push_back({track.legend, track.style, track.drawsLine});
    }
    for (const Curve& curve : figure.curves) {
        if (curve.legend.empty()) continue;
        const bool foretells = figure.hidesFuture && curve.foretells;
        const std::string total = withTotals && !curve.total.empty() ? ": " + curve.total : "";
        entries.push_back(
            {curve.legend + (foretells ? "" : curve.remark) + total, curve.style, curve.kind != Curve::Kind::Cloud});
        entries.back().isArea = curve.kind == Curve::Kind::Area;
    }
    const auto isLearner = [](const LegendEntry& entry) { return entry.style.marker != Marker::None; };
    const bool few = std::ranges::count_if(entries, isLearner) <= 4;
    std::stable_partition(entries.begin(), entries.end(),
                          [&](const LegendEntry& entry) { return isLearner(entry) == few; });
    for (const Patch& patch : figure.patches) entries.push_back({patch.legend, {}, false, {}, patch.look});
    return entries;
}

/// Flows the entries in rows under the title, where they hide no curve. Returns the number of rows.
int flow(std::vector<LegendEntry>& entries, QSizeF size) {
    const int mostRows = std::max(2, static_cast<int>(size.height() / 60));
    constexpr double gap = 9;
    constexpr double roomForCount = 56;
    double x = PlotLayout::margin;
    int row = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const double needed = PlotLayout::swatchWidth + 4 + RichText(entries[i].label, type::legend).width();
        const bool lastRow = row + 1 == mostRows;
        const bool fits =
            x + needed + (lastRow && i + 1 < entries.size() ? roomForCount : 0) <= size.width() - 10 || i == 0;
        if (!fits && lastRow) {
            entries[i] = {"+" + std::to_string(entries.size() - i) + " more", {}, false};
            entries.resize(i + 1);
            x -= PlotLayout::swatchWidth + 4;
        } else if (!fits) {
            x = PlotLayout::margin;
            ++row;
        }
        entries[i].at = {x, titleHeight + (row + 0.5) * legendRow - 1};
        x += needed + gap;
    }
    return row + 1;
}

double widestOf(const std::vector<Tick>& ticks) {
    double widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, RichText(tick.label, type::label).width());
    return widest;
}

}  // namespace

int legendRowsOf(const Figure& figure, QSizeF size) {
    std::vector<LegendEntry> entries = entriesOf(figure, size);
    return flow(entries, size);
}

PlotLayout::PlotLayout(const Figure& figure, QSizeF wholeSize, int leastLegendRows)
    : size(wholeSize), xScale(figure.x), yScale(figure.y), legend(entriesOf(figure, size)) {
    if (figure.sheet) return;  // it has no area to read or zoom
    const int rows = std::max(flow(legend, size), leastLegendRows);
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
    // A date is wider than the margins.
    std::erase_if(xTicks, [&](const Tick& tick) {
        const double middle = area.left() + xScale.share(tick.value) * area.width();
        const double half = figure.x.dates ? RichText(tick.label, type::label).width() / 2 : 0;
        return half > 0 && (middle + half > size.width() || middle - half < (titleAside ? area.left() - 14 : 0));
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
