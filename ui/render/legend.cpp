#include "ui/render/legend.h"

#include <QPainter>

#include "ui/render/rich_text.h"
#include "ui/render/spots.h"
#include "ui/render/strokes.h"
#include "ui/render/tiles.h"

namespace sodalab {
namespace {

using Mark = LegendEntry::Mark;

double indentOf(const LegendEntry& entry) {
    if (entry.patch) return 20;
    return entry.mark == Mark::None ? 0
                                    : 4 + (entry.mark == Mark::Line ? PlotLayout::swatchWidth : PlotLayout::markWidth);
}

/// Learners first, unless they are so many that the rest might not fit.
std::vector<LegendEntry> entriesOf(const Figure& figure, QSizeF size, bool namesRuns) {
    const bool withTotals =
        (figure.showsTotals || !namesRuns || (size.width() >= 380 && size.height() >= 280)) && !figure.hidesFuture;
    std::vector<LegendEntry> entries;
    const auto add = [&](const std::string& name, const std::string& more, const Style& style, Mark mark) {
        if (name.empty()) return;
        if (namesRuns || !figure.runs || !figure.runs->names(name)) {
            entries.push_back({name + more, style, mark});
        } else if (!more.empty()) {
            entries.push_back(
                {more.substr(more.find_first_not_of(":, ")), style, style.marker == Marker::None ? mark : Mark::Point});
        }
    };
    for (const Track& track : figure.tracks)
        add(track.legend, "", track.style, track.drawsLine ? Mark::Line : Mark::Point);
    for (const Curve& curve : figure.curves) {
        const std::string remark = figure.hidesFuture && curve.foretells ? "" : curve.remark;
        const bool isCloud = curve.kind == Curve::Kind::Cloud;
        // The arrow says where the curve ends, since the playhead may be elsewhere. After "w = 8" it would read as an
        // edit.
        const bool namesSetting = namesRuns && (curve.legend + remark).find(" = ") != std::string::npos;
        const char* leadIn = figure.clock == Figure::Clock::Rounds && !namesSetting ? " → " : ": ";
        add(curve.legend, remark + (withTotals && !curve.total.empty() ? leadIn + curve.total : ""), curve.style,
            curve.kind == Curve::Kind::Area ? Mark::Area : (isCloud ? Mark::Point : Mark::Line));
    }
    const auto isLearner = [](const LegendEntry& entry) { return entry.style.marker != Marker::None; };
    const bool few = std::ranges::count_if(entries, isLearner) <= 4;
    std::stable_partition(entries.begin(), entries.end(),
                          [&](const LegendEntry& entry) { return isLearner(entry) == few; });
    if (!figure.starts.empty()) entries.push_back({"start", {}, Mark::Start});
    for (const Patch& patch : figure.patches) entries.push_back({patch.legend, {}, Mark::None, {}, patch.look});
    return entries;
}

/// The marks on landscapes are the same in each of them, so a page names those once too.
bool isLandscape(const Figure& figure) {
    return figure.runs && (figure.field || figure.regions);
}

Legend flowed(std::vector<LegendEntry> entries, double width, int mostRows, double top) {
    constexpr double gap = 10;
    constexpr double roomForCount = 56;
    constexpr int smallestType = 7;
    const double right = width - PlotLayout::margin;
    double x = PlotLayout::margin;
    int row = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        LegendEntry& entry = entries[i];
        const auto needed = [&] { return indentOf(entry) + RichText(entry.label, entry.pixels).width(); };
        while (entry.pixels > smallestType && PlotLayout::margin + needed() > right) --entry.pixels;
        const bool lastRow = row + 1 == mostRows;
        const bool fits = x + needed() + (lastRow && i + 1 < entries.size() ? roomForCount : 0) <= right || i == 0;
        if (!fits && lastRow) {
            entry = {"+" + std::to_string(entries.size() - i) + " more", {}, Mark::None};
            entries.resize(i + 1);
        } else if (!fits) {
            x = PlotLayout::margin;
            ++row;
        }
        entry.at = {x, top + (row + 0.5) * legendRow};
        x += needed() + gap;
    }
    const int rows = entries.empty() ? 0 : row + 1;
    return {std::move(entries), rows};
}

}  // namespace

Legend legendOf(const Figure& figure, QSizeF size, bool namesRuns) {
    if (!namesRuns && isLandscape(figure)) return {};
    return flowed(entriesOf(figure, size, namesRuns), size.width(), std::max(2, static_cast<int>(size.height() / 60)),
                  PlotLayout::titleHeight - 1);
}

Legend legendOf(const RunLegend& runs, const std::vector<const Figure*>& figures, double width) {
    constexpr int mostRows = 5;
    std::vector<LegendEntry> entries;
    entries.reserve(runs.entries.size());
    // A network's answers are coloured by class, and show no line of their learner.
    if (!std::ranges::all_of(figures, [](const Figure* figure) { return static_cast<bool>(figure->regions); })) {
        for (const auto& [label, style] : runs.entries) entries.push_back({label, style});
    }
    for (const Figure* figure : figures) {
        for (const LegendEntry& entry :
             isLandscape(*figure) ? entriesOf(*figure, {}, false) : std::vector<LegendEntry>()) {
            if (std::ranges::count(entries, entry.label, &LegendEntry::label) == 0) entries.push_back(entry);
        }
    }
    if (!runs.note.empty()) entries.push_back({runs.note, {Ink::Muted}, Mark::None});
    return flowed(std::move(entries), width, mostRows, 0);
}

void drawLegend(QPainter& painter, const std::vector<LegendEntry>& entries, const Theme& theme, bool ofTiles) {
    for (const LegendEntry& entry : entries) {
        if (entry.mark <= Mark::Point) drawSwatch(painter, entry.at, entry.style, theme, entry.mark == Mark::Line);
        if (entry.mark == Mark::Area)
            painter.fillRect(QRectF(entry.at + QPointF(0, -5), QSizeF(PlotLayout::markWidth, 10)),
                             theme.colourOf(entry.style));
        if (entry.mark == Mark::Start) drawCross(painter, entry.at + QPointF(PlotLayout::markWidth / 2, 0), theme);
        if (entry.patch && ofTiles)
            drawPatch(painter, {entry.at + QPointF(1, -5), QSizeF(15, 10)}, *entry.patch, theme);
        if (entry.patch && !ofTiles)
            drawSpot(painter, entry.at + QPointF(11, 0), {Ink::Text, Dash::Solid, Marker::Circle}, entry.patch->fate, 4,
                     theme);
        RichText(entry.label, entry.pixels)
            .draw(painter, entry.at + QPointF(indentOf(entry), 0),
                  entry.mark == Mark::None ? theme.colourOf(entry.style) : theme.text);
    }
}

}  // namespace sodalab
