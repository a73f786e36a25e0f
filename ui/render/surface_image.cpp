#include <QRgb>
#include <algorithm>
#include "ui/render/surface.h"

namespace sodalab {
namespace {

struct Vertex {
    double x, y;  // in pixels
    double nearness;
    double value;
    double light;  // from 0 to 1
};

class Raster {
public:
    Raster(QSize size, const Figure& figure, const Theme& theme, double density)
        : image_(size, QImage::Format_ARGB32_Premultiplied),
          nearest_(static_cast<std::size_t>(size.width()) * size.height(), -1e30F),
          top_(Scale(figure.z).value(1)),
          lineReach_(0.55 * density) {
        image_.fill(Qt::transparent);
        const std::vector<double>& levels = figure.field->levels;
        edges_ = {-infinity};
        edges_.insert(edges_.end(), levels.begin(), levels.end());
        edges_.push_back(infinity);
        for (std::size_t band = 0; band <= levels.size(); ++band) {
            const QColor colour = theme.reliefAt(static_cast<double>(band) / static_cast<double>(levels.size()));
            for (const QColor& base :
                 {colour, blended(colour, theme.dark ? theme.muted : theme.paper, theme.dark ? 0.3 : 0.55)}) {
                const QColor shadow = blended(base, QColor(0x1A2440), theme.dark ? 0.25 : 0.42);
                const QColor lit = theme.dark ? blended(base, QColor(0xC8DCF0), 0.24) : base;
                for (int shade = 0; shade < shades; ++shade)
                    palette_.push_back(blended(shadow, lit, shade / (shades - 1.0)).rgb());
            }
        }
    }

    void fill(const Vertex& a, const Vertex& b, const Vertex& c) {
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (!std::isfinite(area + a.value + b.value + c.value) || area == 0 ||
            std::min({a.value, b.value, c.value}) > top_)
            return;
        // How the weights of b and c change with a pixel to the right, and with one down.
        const Vec2 perX = {(c.y - a.y) / area, (a.y - b.y) / area};
        const Vec2 perY = {(a.x - c.x) / area, (b.x - a.x) / area};
        const auto change = [&](double Vertex::*part, const Vec2& weights) {
            return weights[0] * (b.*part - a.*part) + weights[1] * (c.*part - a.*part);
        };
        const double reach = lineReach_ * std::hypot(change(&Vertex::value, perX), change(&Vertex::value, perY));
        const auto pixels = [](double low, double high, int size) {
            return std::pair(static_cast<int>(std::clamp(std::ceil(low), 0.0, 1.0 * size)),
                             static_cast<int>(std::clamp(std::floor(high), -1.0, size - 1.0)));
        };
        const auto [left, right] = pixels(std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}), image_.width());
        const auto [first, last] = pixels(std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}), image_.height());
        for (int row = first; row <= last; ++row) {
            auto* line = reinterpret_cast<QRgb*>(image_.scanLine(row));
            float* depths = &nearest_[static_cast<std::size_t>(row) * image_.width()];
            for (int column = left; column <= right; ++column) {
                const Vec2 weights = {perX[0] * (column - a.x) + perY[0] * (row - a.y),
                                      perX[1] * (column - a.x) + perY[1] * (row - a.y)};
                if (weights[0] < -1e-9 || weights[1] < -1e-9 || weights[0] + weights[1] > 1 + 1e-9) continue;
                const auto nearness = static_cast<float>(a.nearness + change(&Vertex::nearness, weights));
                const double value = a.value + change(&Vertex::value, weights);
                if (nearness < depths[column] || value > top_) continue;
                depths[column] = nearness;
                line[column] = colourOf(value, reach, a.light + change(&Vertex::light, weights));
            }
        }
    }

    const QImage& image() const { return image_; }

private:
    static constexpr int shades = 96;

    QRgb colourOf(double value, double reach, double light) {
        while (value < edges_[band_]) --band_;
        while (value >= edges_[band_ + 1]) ++band_;
        const bool onLine = std::min(value - edges_[band_], edges_[band_ + 1] - value) < reach &&
                            edges_[band_ + 1] - edges_[band_] > 7 * reach;
        return palette_[(2 * band_ + (onLine ? 1 : 0)) * shades +
                        static_cast<std::size_t>(std::clamp(light, 0.0, 1.0) * (shades - 1))];
    }

    QImage image_;
    std::vector<float> nearest_;
    std::vector<double> edges_;
    std::vector<QRgb> palette_;  // by band, then ground or line, then shade
    double top_;
    double lineReach_;
    std::size_t band_ = 0;
};

std::vector<Vertex> verticesOf(const Figure& figure, const Projection& projection, QPointF origin, double density) {
    const Field& field = *figure.field;
    const Scale xScale(figure.x);
    const Scale yScale(figure.y);
    const Scale zScale(figure.z);
    const std::size_t columns = field.xs.size();
    const auto placeOf = [&](std::size_t i, std::size_t j) {
        return Projection::Place{std::clamp(xScale.share(field.xs[i]), 0.0, 1.0),
                                 std::clamp(yScale.share(field.ys[j]), 0.0, 1.0),
                                 std::clamp(zScale.share(field.values[j * columns + i]), 0.0, 3.0)};
    };
    // The lamp hangs over the viewer's left shoulder.
    const Vec2 eye = projection.towardsEye();
    const Vec2 lamp = {0.3 * eye[0] + 0.45 * eye[1], 0.3 * eye[1] - 0.45 * eye[0]};
    const double lampHeight = std::sqrt(1 - squaredNorm(lamp));
    std::vector<Vertex> vertices;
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
    Raster raster(size * oversampling, figure, theme, density * oversampling);
    const std::vector<Vertex> vertices = verticesOf(figure, projection, area.topLeft(), density * oversampling);
    const std::size_t columns = figure.field->xs.size();
    for (std::size_t corner = 0; corner + columns < vertices.size(); ++corner) {
        if ((corner + 1) % columns == 0) continue;
        raster.fill(vertices[corner], vertices[corner + 1], vertices[corner + columns]);
        raster.fill(vertices[corner + 1], vertices[corner + columns + 1], vertices[corner + columns]);
    }
    return raster.image().scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace sodalab
