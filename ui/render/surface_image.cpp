#include <QRgb>
#include <algorithm>
#include "core/support/parallel.h"
#include "ui/render/bands.h"
#include "ui/render/surface.h"

namespace sodalab {
namespace {

struct Vertex {
    double x, y;  // in pixels
    double nearness;
    double value;
    double light;  // from 0 to 1
};

/// A surface's colours: by band, by whether a contour line passes, and by shade.
class Palette {
public:
    Palette(const Field& field, const Theme& theme) : bands(field, theme) {
        for (const QColor& colour : bands.colours) {
            for (const QColor& base :
                 {colour, blended(colour, theme.dark ? theme.muted : theme.paper, theme.dark ? 0.3 : 0.55)}) {
                const QColor shadow = blended(base, QColor(0x1A2440), theme.dark ? 0.25 : 0.42);
                const QColor lit = theme.dark ? blended(base, QColor(0xC8DCF0), 0.24) : base;
                for (int shade = 0; shade < shades; ++shade)
                    colours_.push_back(mixed(shadow.rgb(), lit.rgb(), shade / (shades - 1.0)));
            }
        }
    }

    /// `reach`: how far a line's half width takes the value.
    QRgb at(std::size_t band, double value, double reach, double light) const {
        const double low = bands.edges[band];
        const double high = bands.edges[band + 1];
        const bool onLine = std::min(value - low, high - value) < reach && high - low > 7 * reach;
        return colours_[(2 * band + (onLine ? 1 : 0)) * shades +
                        static_cast<int>(std::clamp(light, 0.0, 1.0) * (shades - 1))];
    }

    Bands bands;

private:
    static constexpr int shades = 96;

    std::vector<QRgb> colours_;
};

/// Some rows of the picture, few enough to stay in the cache.
class Strip {
public:
    Strip(const Palette& palette, int width, int firstRow, int rows, double top, double density)
        : palette_(palette),
          width_(width),
          first_(firstRow),
          last_(firstRow + rows - 1),
          top_(top),
          lineReach_(0.55 * density),
          colours_(static_cast<std::size_t>(width) * rows),
          nearest_(colours_.size(), -1e30F) {}

    bool misses(const Interval& rows) const { return rows.high < first_ || rows.low > last_; }

    void fill(const Vertex& a, const Vertex& b, const Vertex& c) {
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (!std::isfinite(area + a.value + b.value + c.value) || area == 0 ||
            std::min({a.value, b.value, c.value}) > top_)
            return;
        // How a part changes with a pixel to the right, and with one down.
        const auto slopeOf = [&, scale = 1 / area](double Vertex::*part) {
            const double toB = (b.*part - a.*part) * scale;
            const double toC = (c.*part - a.*part) * scale;
            return Vec2{toB * (c.y - a.y) - toC * (b.y - a.y), toC * (b.x - a.x) - toB * (c.x - a.x)};
        };
        const Vec2 nearness = slopeOf(&Vertex::nearness);
        const Vec2 value = slopeOf(&Vertex::value);
        const Vec2 light = slopeOf(&Vertex::light);
        if (!isFinite(value)) return;
        const double reach = lineReach_ * std::sqrt(squaredNorm(value));

        std::array corners = {&a, &b, &c};
        for (const std::size_t i : {0, 1, 0}) {
            if (corners[i + 1]->y < corners[i]->y) std::swap(corners[i], corners[i + 1]);
        }
        const Edge whole(*corners[0], *corners[2]);
        const Edge upper(*corners[0], *corners[1]);
        const Edge lower(*corners[1], *corners[2]);
        for (int row = firstFrom(corners[0]->y, first_, last_); row <= last_ && row < corners[2]->y; ++row) {
            const double one = whole.at(row);
            const double other = (row < corners[1]->y ? upper : lower).at(row);
            const int end = firstFrom(std::max(one, other), 0, width_ - 1);
            const double down = row - a.y;
            const std::size_t line = static_cast<std::size_t>(row - first_) * width_;
            for (int column = firstFrom(std::min(one, other), 0, width_ - 1); column < end; ++column) {
                const double across = column - a.x;
                const auto near = static_cast<float>(a.nearness + nearness[1] * down + nearness[0] * across);
                const double height = a.value + value[1] * down + value[0] * across;
                if (near < nearest_[line + column] || !(height <= top_)) continue;
                nearest_[line + column] = near;
                band_ = palette_.bands.find(height, band_);
                colours_[line + column] =
                    palette_.at(band_, height, reach, a.light + light[1] * down + light[0] * across);
            }
        }
    }

    /// With `halved`, each pixel is the mean of four.
    void copyTo(QRgb* out, bool halved) const {
        if (!halved) return static_cast<void>(std::ranges::copy(colours_, out));
        for (std::size_t line = 0; line < colours_.size(); line += 2 * static_cast<std::size_t>(width_)) {
            for (std::size_t i = line; i < line + width_; i += 2) {
                const auto mean = [&](unsigned shift) {
                    const auto part = [&](std::size_t at) { return colours_[at] >> shift & 0xFF00FFU; };
                    return ((part(i) + part(i + 1) + part(i + width_) + part(i + width_ + 1)) >> 2U & 0xFF00FFU)
                           << shift;
                };
                *out++ = mean(0) | mean(8);
            }
        }
    }

private:
    /// From its upper end, so that two triangles agree on their shared edge and leave no gap.
    struct Edge {
        Edge(const Vertex& from, const Vertex& to) : x(from.x), y(from.y), lean((to.x - from.x) / (to.y - from.y)) {}
        double at(int row) const { return x + lean * (row - y); }

        double x, y, lean;
    };

    /// The least whole number from `value` on, within first…last + 1.
    static int firstFrom(double value, int first, int last) {
        if (!(value > first)) return first;
        const auto below = static_cast<int>(std::min(value, last + 1.0));
        return below < value && below <= last ? below + 1 : below;
    }

    const Palette& palette_;
    int width_;
    int first_;
    int last_;
    double top_;
    double lineReach_;
    std::vector<QRgb> colours_;
    std::vector<float> nearest_;
    std::size_t band_ = 0;
};

std::vector<Vertex> verticesOf(const Figure& figure, const Projection& projection, QPointF origin, double density) {
    const Field& field = *figure.field;
    const Scale xScale(figure.x);
    const Scale yScale(figure.y);
    const Scale zScale(figure.z);
    const std::size_t columns = field.xs.size();
    std::vector<Projection::Place> places;
    places.reserve(field.values.size());
    for (const double y : field.ys) {
        for (const double x : field.xs) {
            places.push_back({std::clamp(xScale.share(x), 0.0, 1.0), std::clamp(yScale.share(y), 0.0, 1.0),
                              std::clamp(zScale.share(field.values[places.size()]), 0.0, 3.0)});
        }
    }
    const auto placeOf = [&](std::size_t i, std::size_t j) -> const Projection::Place& {
        return places[j * columns + i];
    };
    // The lamp hangs over the viewer's left shoulder.
    const Vec2 eye = projection.towardsEye();
    const Vec2 lamp = {0.3 * eye[0] + 0.45 * eye[1], 0.3 * eye[1] - 0.45 * eye[0]};
    const double lampHeight = std::sqrt(1 - squaredNorm(lamp));
    std::vector<Vertex> vertices;
    vertices.reserve(places.size());
    for (std::size_t j = 0; j < field.ys.size(); ++j) {
        for (std::size_t i = 0; i < columns; ++i) {
            const auto slope = [](const Projection::Place& from, const Projection::Place& to, std::size_t along) {
                const double rise = Projection::boxHeight * (to[2] - from[2]) / (to[along] - from[along]);
                return std::isfinite(rise) ? rise : 0;
            };
            const Vec2 rise = {
                slope(placeOf(i - std::min<std::size_t>(i, 1), j), placeOf(std::min(i + 1, columns - 1), j), 0),
                slope(placeOf(i, j - std::min<std::size_t>(j, 1)), placeOf(i, std::min(j + 1, field.ys.size() - 1)),
                      1)};
            const double facing =
                (lampHeight - lamp[0] * rise[0] - lamp[1] * rise[1]) / std::sqrt(1 + squaredNorm(rise));
            const Projection::Place place = placeOf(i, j);
            const QPointF at = (projection.onScreen(place) - origin) * density;
            vertices.push_back({at.x() - 0.5, at.y() - 0.5, projection.nearness(place),
                                std::min(field.values[j * columns + i], zScale.value(3)), 0.25 + 0.75 * facing});
        }
    }
    return vertices;
}

}  // namespace

QImage surfaceImage(const Figure& figure, const Projection& projection, const QRectF& area, const Theme& theme,
                    double density) {
    // Drawn at twice the size, for smooth edges, unless the pixels are fine already.
    const QSize size = (area.size() * density).toSize().expandedTo({1, 1});
    const int oversampling = 1.0 * size.width() * size.height() < 1e6 ? 2 : 1;
    const Palette palette(*figure.field, theme);
    const std::vector<Vertex> vertices = verticesOf(figure, projection, area.topLeft(), density * oversampling);
    const std::size_t columns = figure.field->xs.size();
    std::vector<Interval> rowsOfCell(vertices.size() - columns, {infinity, -infinity});
    for (std::size_t corner = 0; corner < rowsOfCell.size(); ++corner) {
        if ((corner + 1) % columns == 0) continue;
        for (const std::size_t i : {corner, corner + 1, corner + columns, corner + columns + 1}) {
            rowsOfCell[corner] = {std::min(rowsOfCell[corner].low, vertices[i].y),
                                  std::max(rowsOfCell[corner].high, vertices[i].y)};
        }
    }

    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    parallelRanges(size.height(), 32, {}, [&](int first, int last) {
        Strip strip(palette, size.width() * oversampling, first * oversampling, (last - first + 1) * oversampling,
                    Scale(figure.z).value(1), density * oversampling);
        for (std::size_t corner = 0; corner < rowsOfCell.size(); ++corner) {
            if (strip.misses(rowsOfCell[corner])) continue;
            strip.fill(vertices[corner], vertices[corner + 1], vertices[corner + columns]);
            strip.fill(vertices[corner + 1], vertices[corner + columns + 1], vertices[corner + columns]);
        }
        strip.copyTo(pixels + static_cast<std::size_t>(first) * size.width(), oversampling == 2);
    });
    return image;
}

}  // namespace sodalab
