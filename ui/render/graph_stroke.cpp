#include "ui/render/graph_stroke.h"

#include <QImage>
#include <QRgb>

namespace sodalab {
namespace {

constexpr int slices = 4;  // of a column of pixels, which smooth steep edges
constexpr Interval nothing{infinity, -infinity};

void widen(Interval& span, double low, double high) {
    span = {std::min(span.low, low), std::max(span.high, high)};
}

/// The heights that the curve passes through in each slice.
std::vector<Interval> spansOf(const Lines& lines, const QTransform& toSlices, int count) {
    std::vector<Interval> spans(static_cast<std::size_t>(count), nothing);
    for (const QPolygonF& line : lines) {
        for (qsizetype i = 1; i < line.size(); ++i) {
            const QPointF from = toSlices.map(line[i - 1]);
            const QPointF to = toSlices.map(line[i]);
            const int last = std::min(static_cast<int>(to.x()), count - 1);
            double entry = from.y();
            for (int slice = std::max(0, static_cast<int>(from.x())); slice <= last; ++slice) {
                const double exit = slice == last
                                        ? to.y()
                                        : from.y() + (to.y() - from.y()) * (slice + 1 - from.x()) / (to.x() - from.x());
                widen(spans[slice], std::min(entry, exit), std::max(entry, exit));
                entry = exit;
            }
        }
    }
    return spans;
}

/// What a round pen covers as it follows them.
std::vector<Interval> underPen(const std::vector<Interval>& spans, double radius) {
    std::vector<Interval> covered(spans.size(), nothing);
    const auto reach = static_cast<int>(radius * slices - 0.25);
    for (int offset = -reach; offset <= reach; ++offset) {
        const double half = std::sqrt(radius * radius - 1.0 * offset * offset / (slices * slices));
        for (std::size_t i = std::max(0, -offset); i < spans.size() && i + offset < spans.size(); ++i) {
            widen(covered[i], spans[i + offset].low - half, spans[i + offset].high + half);
        }
    }
    return covered;
}

/// In `opaque` at every coverage from 0 to 255.
void fill(QImage& image, const std::vector<Interval>& covered, QRgb opaque) {
    std::array<QRgb, 256> inks{};
    for (int alpha = 0; alpha < 256; ++alpha)
        inks[alpha] = qPremultiply(qRgba(qRed(opaque), qGreen(opaque), qBlue(opaque), alpha));
    const std::size_t width = image.width();
    const double rows = image.height();
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    for (std::size_t column = 0; column < width; ++column) {
        const auto parts = std::span(covered).subspan(column * slices, slices);
        Interval touched = nothing;
        Interval solid{-infinity, infinity};
        for (const Interval& part : parts) {
            widen(touched, part.low, part.high);
            solid = {std::max(solid.low, part.low), std::min(solid.high, part.high - 1)};
        }
        const auto end = static_cast<int>(std::clamp(touched.high + 1, 0.0, rows));
        for (auto row = static_cast<int>(std::clamp(touched.low, 0.0, rows)); row < end; ++row) {
            double share = slices;
            if (!solid.contains(row)) {
                share = 0;
                for (const Interval& part : parts)
                    share += std::max(0.0, std::min(part.high, row + 1.0) - std::max(part.low, 1.0 * row));
            }
            pixels[row * width + column] = inks[static_cast<std::size_t>(share * (255.5 / slices))];
        }
    }
}

}  // namespace

bool strokeGraph(QPainter& painter, const Lines& lines, const QColor& colour, double width) {
    constexpr double mostPixels = 2e7;
    if (drawsVectors(painter) || lines.empty()) return false;
    const QTransform toPixels = painter.deviceTransform();
    const double radius = width * toPixels.m11() / 2;
    QPolygonF all;
    for (const QPolygonF& line : lines) all << line;
    const QRect box = toPixels.mapRect(all.boundingRect()).adjusted(-radius, -radius, radius, radius).toAlignedRect();
    if (1.0 * box.width() * box.height() > mostPixels || !std::ranges::is_sorted(all, {}, &QPointF::x)) return false;

    const QTransform toSlices =
        toPixels * QTransform::fromTranslate(-box.left(), -box.top()) * QTransform::fromScale(slices, 1);
    QImage image(box.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    fill(image, underPen(spansOf(lines, toSlices, box.width() * slices), radius), colour.rgb());
    painter.save();
    painter.setTransform(toPixels.inverted(), true);
    painter.drawImage(box.topLeft(), image);
    painter.restore();
    return true;
}

}  // namespace sodalab
