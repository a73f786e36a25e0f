#include "ui/render/contours.h"

#include <QPainter>

#include <utility>
#include "core/support/parallel.h"
#include "ui/render/bands.h"
#include "ui/render/rich_text.h"

namespace sodalab {
namespace {

/// Where a pixel falls between two nodes of the grid.
struct Between {
    std::size_t node = 0;
    double share = undefined;  // undefined outside the grid
    double perPixel = 0;       // how fast the share changes
};

std::vector<Between> locate(const std::vector<double>& nodes, const Scale& scale, int pixels) {
    std::vector<Between> places(static_cast<std::size_t>(pixels));
    const double pixel = (scale.value(1) - scale.value(0)) / pixels;
    std::size_t node = 0;
    for (int i = 0; i < pixels; ++i) {
        const double value = scale.value((i + 0.5) / pixels);
        if (value < nodes.front() || value > nodes.back()) continue;
        while (node + 2 < nodes.size() && value > nodes[node + 1]) ++node;
        const double width = nodes[node + 1] - nodes[node];
        places[i] = {node, (value - nodes[node]) / width, pixel / width};
    }
    return places;
}

}  // namespace

QImage contourImage(const Field& field, const PlotLayout& layout, const Theme& theme, double density) {
    QImage image((layout.area.size() * density).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    const std::vector<Between> columns = locate(field.xs, layout.xScale, image.width());
    const std::vector<Between> rows = locate(field.ys, layout.yScale, image.height());
    const Bands bands(field, theme);
    const std::vector<double>& edges = bands.edges;
    std::vector<QRgb> colours;
    colours.reserve(bands.colours.size());
    for (const QColor& colour : bands.colours) colours.push_back(colour.rgb());
    const QRgb blank = theme.paper.rgb();
    const QRgb lineColour = theme.dark ? theme.muted.rgb() : blank;
    const double lineStrength = theme.dark ? 0.3 : 0.6;
    const double reach = 0.5 + 0.4 * density;  // of a line from its middle, in pixels

    const std::size_t width = field.xs.size();
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    const auto drawRow = [&](int row, std::vector<double>& heights, std::vector<double>& rises) {
        const Between& y = rows[row];
        for (std::size_t i = 0; i < width; ++i) {
            const double below = field.values[y.node * width + i];
            const double rise = field.values[(y.node + 1) * width + i] - below;
            heights[i] = below + y.share * rise;
            rises[i] = rise * y.perPixel;
        }
        auto* pixel = pixels + (rows.size() - 1 - row) * columns.size();
        std::size_t band = 0;
        for (const Between& x : columns) {
            const double run = heights[x.node + 1] - heights[x.node];
            const double height = heights[x.node] + x.share * run;
            if (!std::isfinite(height)) {
                *pixel++ = blank;
                continue;
            }
            band = bands.find(height, band);
            // The distance to the nearest level, over the slope, is the distance to its line in pixels.
            const double slope2 = run * x.perPixel * run * x.perPixel + rises[x.node] * rises[x.node];
            const double gap = std::min(height - edges[band], edges[band + 1] - height);
            QRgb colour = colours[band];
            if (gap * gap < reach * reach * slope2) {
                const double slope = std::sqrt(slope2);
                const double room =
                    std::min(1.0, (edges[band + 1] - edges[band]) / (6 * density * slope));  // crowded lines fade
                const double cover = std::min(1.0, reach - gap / slope) * room;
                if (cover > 0) colour = mixed(colour, lineColour, lineStrength * cover);
            }
            *pixel++ = colour;
        }
    };
    parallelRanges(image.height(), 1 + 40'000 / image.width(), {}, [&](int first, int last) {
        std::vector<double> heights(width);
        std::vector<double> rises(width);
        for (int row = first; row <= last; ++row) drawRow(row, heights, rises);
    });
    return image;
}

void drawColourBar(QPainter& painter, const Field& field, const PlotLayout& layout, const Theme& theme) {
    const QRectF& bar = layout.colourBar;
    const Bands bands(field, theme);
    const double bandHeight = bar.height() / static_cast<double>(bands.size());
    const auto heightOf = [&](std::size_t band) { return bar.bottom() - static_cast<double>(band) * bandHeight; };
    for (std::size_t band = 0; band < bands.size(); ++band) {
        painter.fillRect(QRectF(bar.topLeft(), QPointF(bar.right(), heightOf(band))), bands.colours[band]);
    }
    painter.setPen(QPen(theme.line, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bar);

    // The bands are equally tall and their levels are not equally far apart, so each stretch gets its roundest number.
    const std::vector<double>& levels = field.levels;
    const auto last = static_cast<double>(levels.size() - 1);
    const auto levelAt = [&](double place) {
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(levels[below], levels[std::min(below + 1, levels.size() - 1)], place - std::floor(place));
    };
    const int ticks = std::clamp(static_cast<int>(last * bandHeight / 34), 1, 5);
    std::string before;
    double lastHeight = infinity;
    for (int tick = 0; tick < ticks; ++tick) {
        const double value = roundestIn({levelAt(last * tick / ticks), levelAt(last * (tick + 1) / ticks)});
        const auto above =
            std::clamp<std::size_t>(std::ranges::lower_bound(levels, value) - levels.begin(), 1, levels.size());
        const double share =
            above < levels.size() ? (value - levels[above - 1]) / (levels[above] - levels[above - 1]) : 0;
        const double y = heightOf(above) - share * bandHeight;
        if (lastHeight - y < std::max(type::label + 2.0, bar.height() / 14)) continue;
        lastHeight = y;
        const bool large = std::abs(value) >= 1e4 && std::abs(value) < 1e9;
        std::string label = !large
                                ? labelText(value, 3)
                                : (std::abs(value) < 1e6 ? labelText(value / 1e3) + "k" : labelText(value / 1e6) + "M");
        if (RichText(label, type::label - 1).width() > 40) label = labelText(value, 1);
        if (label == std::exchange(before, label)) continue;

        painter.drawLine(QPointF(bar.right(), y), QPointF(bar.right() + 2, y));
        RichText(label, type::label - 1).draw(painter, {bar.right() + 4, y}, theme.muted);
    }
}

}  // namespace sodalab
