#include "ui/render/tiles.h"

#include <QPainter>
#include "ui/render/bands.h"
#include "ui/render/strokes.h"

namespace sodalab {
namespace {

/// The tiles' edges along one axis, as shares of it: halfway between the values.
std::vector<double> edgesOf(const std::vector<double>& values, const Scale& scale) {
    if (values.size() == 1) return {0, 1};
    std::vector<double> edges = {1.5 * scale.share(values[0]) - 0.5 * scale.share(values[1])};
    for (std::size_t i = 1; i < values.size(); ++i)
        edges.push_back((scale.share(values[i - 1]) + scale.share(values[i])) / 2);
    edges.push_back(2 * scale.share(values.back()) - edges.back());
    return edges;
}

std::optional<std::size_t> indexIn(const std::vector<double>& edges, double share) {
    if (!(share >= edges.front() && share < edges.back())) return std::nullopt;
    return static_cast<std::size_t>(std::ranges::upper_bound(edges, share) - edges.begin() - 1);
}

/// A stretch of the plot that shows one row or column of tiles.
struct Stretch {
    double from;
    double to;
    std::size_t index;
};

/// In whole steps of 1/density, so that tiles meet with no seam, and tiles finer than that are passed over.
std::vector<Stretch> stretchesOf(const std::vector<double>& edges, double length, double density) {
    std::vector<Stretch> stretches;
    const auto steps = static_cast<int>(std::ceil(length * density));
    for (int step = 0; step < steps; ++step) {
        const std::optional<std::size_t> index = indexIn(edges, (step + 0.5) / steps);
        if (!index) continue;
        if (stretches.empty() || stretches.back().index != *index)
            stretches.push_back({length * step / steps, 0, *index});
        stretches.back().to = length * (step + 1) / steps;
    }
    return stretches;
}

QColor hatchColour(Fate fate, const Theme& theme) {
    return blended(theme.paper,
                   fate == Fate::Capped ? theme.warning : (fate == Fate::Diverged ? theme.error : theme.muted), 0.8);
}

QColor groundOf(const Spot& spot, const QColor& ofValue, const Theme& theme) {
    if (spot.fate == Fate::Pending) return theme.paper;
    if (spot.ink) return blended(theme.paper, theme.colourOf(*spot.ink), 0.7);
    if (isSound(spot.fate)) return ofValue.isValid() ? ofValue : theme.grid;
    return ofValue.isValid() ? blended(theme.paper, ofValue, 0.25)
                             : blended(theme.paper, hatchColour(spot.fate, theme), 0.1);
}

/// Capped is /, invalid is \, and diverged is both. The lines of neighbouring boxes join.
void hatch(QPainter& painter, const QRectF& box, Fate fate, const Theme& theme) {
    constexpr double spacing = 7;
    if (fate > Fate::Capped) return;
    painter.setPen(QPen(hatchColour(fate, theme), 0.9, Qt::SolidLine, Qt::FlatCap));
    for (const double lean : {-1.0, 1.0}) {
        if (fate == (lean < 0 ? Fate::Invalid : Fate::Capped)) continue;
        // Along a line, x − lean·y is a multiple of the spacing.
        const auto [near, far] = std::minmax({lean * box.top(), lean * box.bottom()});
        for (auto line = static_cast<int>(std::ceil((box.left() - far) / spacing)); line * spacing < box.right() - near;
             ++line) {
            const double offset = line * spacing;
            const double from = std::max(box.left(), offset + near);
            const double to = std::min(box.right(), offset + far);
            painter.drawLine(QPointF(from, lean * (from - offset)), QPointF(to, lean * (to - offset)));
        }
    }
}

/// Calls draw(box, index) for each row's runs of tiles that have the same `look`.
void forEachRun(const Field& field, const PlotLayout& layout, double density,
                const std::function<QRgb(std::size_t)>& look,
                const std::function<void(const QRectF&, std::size_t)>& draw) {
    const QRectF& area = layout.area;
    const std::vector<Stretch> columns = stretchesOf(edgesOf(field.xs, layout.xScale), area.width(), density);
    for (const Stretch& row : stretchesOf(edgesOf(field.ys, layout.yScale), area.height(), density)) {
        const auto tile = [&](std::size_t column) { return row.index * field.xs.size() + columns[column].index; };
        for (std::size_t first = 0, end = 0; first < columns.size(); first = end) {
            const QRgb shared = look(tile(first));
            end = first + 1;
            while (end < columns.size() && look(tile(end)) == shared) ++end;
            draw({QPointF(area.left() + columns[first].from, area.bottom() - row.to),
                  QPointF(area.left() + columns[end - 1].to, area.bottom() - row.from)},
                 tile(first));
        }
    }
}

}  // namespace

void drawTiles(QPainter& painter, const Field& field, const PlotLayout& layout, const Theme& theme) {
    const Bands bands(field, theme);
    const auto colourOf = [&](std::size_t i) {
        const bool hasBand = std::isfinite(field.values[i]) && !field.levels.empty();
        return groundOf(field.spots.empty() ? Spot{.fate = Fate::Converged} : field.spots[i],
                        hasBand ? bands.colours[bands.find(field.values[i], bands.size() / 2)] : QColor(), theme)
            .rgb();
    };
    // A viewer smooths the edges of vectors, and the ground would show through unless they overlap.
    const double overlap = drawsVectors(painter) ? 0.4 : 0;
    const bool fine = field.spots.size() > 128 * 128;
    painter.setRenderHint(QPainter::Antialiasing, false);
    forEachRun(field, layout, fine ? 0.5 : densityOf(painter), colourOf, [&](const QRectF& box, std::size_t i) {
        painter.fillRect(box.adjusted(0, -overlap, overlap, 0) & layout.area, QColor(colourOf(i)));
    });
    painter.setRenderHint(QPainter::Antialiasing);
    if (field.spots.empty()) return;
    forEachRun(
        field, layout, fine ? 0.2 : densityOf(painter),
        [&](std::size_t i) { return static_cast<QRgb>(field.spots[i].fate); },
        [&](const QRectF& box, std::size_t i) { hatch(painter, box, field.spots[i].fate, theme); });
}

void drawPatch(QPainter& painter, const QRectF& box, const Spot& look, const Theme& theme) {
    painter.fillRect(box, groundOf(look, {}, theme));
    hatch(painter, box, look.fate, theme);
    painter.setPen(QPen(theme.line, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);
}

std::optional<std::size_t> tileAt(const Field& field, const PlotLayout& layout, QPointF position) {
    const QRectF& area = layout.area;
    const auto column = indexIn(edgesOf(field.xs, layout.xScale), (position.x() - area.left()) / area.width());
    const auto row = indexIn(edgesOf(field.ys, layout.yScale), (area.bottom() - position.y()) / area.height());
    return column && row ? std::optional(*row * field.xs.size() + *column) : std::nullopt;
}

QRectF tileBox(const Field& field, const PlotLayout& layout, std::size_t index) {
    const std::vector<double> xs = edgesOf(field.xs, layout.xScale);
    const std::vector<double> ys = edgesOf(field.ys, layout.yScale);
    const QRectF& area = layout.area;
    const auto corner = [&](std::size_t column, std::size_t row) {
        return QPointF(area.left() + xs[column] * area.width(), area.bottom() - ys[row] * area.height());
    };
    const std::size_t column = index % field.xs.size();
    const std::size_t row = index / field.xs.size();
    return QRectF(corner(column, row + 1), corner(column + 1, row)) & area;
}

}  // namespace sodalab
