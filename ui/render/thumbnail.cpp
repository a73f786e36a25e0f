#include "ui/render/thumbnail.h"
#include <QPainter>
#include <QPainterPath>
#include "ui/figures/axes.h"
#include "ui/render/contours.h"
#include "ui/render/plot_layout.h"
#include "ui/render/projection.h"
#include "ui/render/sheet.h"
#include "ui/render/spots.h"
#include "ui/render/strokes.h"
#include "ui/render/surface.h"
#include "ui/render/tiles.h"

namespace sodalab {

namespace {

void drawMosaic(QPainter& painter, const Sheet& sheet, QSizeF size, const Theme& theme) {
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    QRectF tile(0, 0, 0, size.height() / static_cast<double>(sheet.rows.size()));
    for (const Sheet::Row& row : sheet.rows) {
        tile.setWidth(size.width() / std::round(size.width() / tile.height()));
        for (std::size_t column = 0; column < row.pictures.size(); ++column)
            painter.drawImage(tile.translated(static_cast<double>(column) * tile.width(), 0),
                              sheetImage(sheet, row, column, theme));
        tile.translate(0, tile.height());
    }
}

}  // namespace

QImage thumbnailOf(const Figure& figure, QSize size, double density, const Theme& theme) {
    QImage image(size * density, QImage::Format_RGB32);
    image.setDevicePixelRatio(density);
    image.fill(theme.paper);
    PlotLayout layout;
    layout.size = size;
    layout.area = QRectF({}, layout.size);
    if (!figure.field) layout.area.adjust(8, 8, -8, -8);
    if (const double spare = (size.width() - 1.15 * size.height()) / 2; !figure.corners.empty())
        layout.area.adjust(spare, 0, -spare, 0);
    layout.xScale = Scale(figure.x);
    layout.yScale = Scale(figure.y);

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    if (figure.regions) {
        layout.area = QRectF({}, layout.size);
        drawRegions(painter, *figure.regions, layout, theme);
    } else if (figure.sheet) {
        drawMosaic(painter, *figure.sheet, size, theme);
    } else if (figure.camera) {
        layout.projection = std::make_shared<const Projection>(figure, layout.area.adjusted(-10, -14, 10, 14));
        painter.drawImage(layout.area, surfaceImage(figure, *layout.projection, layout.area, theme, density));
    } else if (figure.field && figure.field->isTiled) {
        drawTiles(painter, *figure.field, layout, theme);
    } else if (figure.field) {
        painter.drawImage(layout.area, contourImage(*figure.field, layout, theme, density));
    }
    drawBands(painter, figure, layout, theme);
    if (!figure.corners.empty()) {
        QPainterPath outside;
        outside.addRect(QRectF({}, layout.size));
        QPolygonF edge;
        for (const Vec2& point : figure.boundary) edge << layout.place(point);
        outside.addPolygon(edge);
        painter.fillPath(outside, theme.paper);
    }
    const auto stroke = [&](const std::vector<Vec2>& points, const Style& style) {
        strokeLines(painter, visibleLines(points, layout, density), theme.colourOf(style), 0.7 * style.width,
                    style.dash);
    };
    for (const Curve& curve : figure.curves) {
        if (curve.kind == Curve::Kind::Cloud && !curve.style.hollow) {
            for (const Vec2& point : curve.points)
                drawMarker(painter, layout.place(point), Marker::Circle, 1.4, theme.colourOf(curve.style), {});
        }
        if (curve.kind != Curve::Kind::Strokes && curve.kind < Curve::Kind::Cloud) stroke(curve.points, curve.style);
    }
    for (const Track& track : figure.tracks) {
        std::vector<Vec2> points;
        points.reserve(track.stops.size());
        for (const Track::Stop& stop : track.stops) points.push_back(stop.point);
        if (track.drawsLine) stroke(points, track.style);
        if (!track.drawsLine && !points.empty() && !figure.describe)
            drawMarker(painter, layout.place(points.back()), track.style.marker, 5, theme.colourOf(track.style),
                       theme.paper);
    }
    painter.end();
    return image;
}

}  // namespace sodalab
