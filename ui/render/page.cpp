#include "ui/render/page.h"

#include <fmt/core.h>

#include <QFontMetricsF>
#include <QPainter>

#include "core/support/error.h"
#include "core/support/numbers.h"
#include "ui/render/plot.h"

namespace sodalab {
namespace {

constexpr double border = 6;
constexpr QSizeF smallestPlot(130, 110);

/// Returns the height that it took.
double drawHeading(QPainter& painter, const Page& page, double width, const Theme& theme) {
    const QRectF line(border + PlotLayout::margin, border, width - 2 * (border + PlotLayout::margin), 26);
    const auto write = [&](const std::string& text, const QFont& font, const QColor& colour, const QRectF& box,
                           Qt::Alignment side) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(
            box, static_cast<int>(side | Qt::AlignVCenter),
            QFontMetricsF(font).elidedText(QString::fromStdString(text).simplified(), Qt::ElideRight, box.width()));
    };
    const QFont headingFont = textFont(16, QFont::DemiBold);
    const QFont captionFont = textFont(type::label);
    const auto widthOf = [](const std::string& text, const QFont& font) {
        return QFontMetricsF(font).horizontalAdvance(QString::fromStdString(text));
    };
    write(page.heading, headingFont, theme.text, line, Qt::AlignLeft);
    if (page.caption.empty()) return page.heading.empty() ? 0 : line.height() + 2;
    if (page.heading.empty()) {
        write(page.caption, captionFont, theme.muted, {line.topLeft(), QSizeF(line.width(), 16)}, Qt::AlignRight);
        return 14;
    }
    const bool oneLine = widthOf(page.heading, headingFont) + widthOf(page.caption, captionFont) + 24 < line.width();
    write(page.caption, captionFont, theme.muted, oneLine ? line : line.translated(0, 20),
          oneLine ? Qt::AlignRight : Qt::AlignLeft);
    return line.height() + (oneLine ? 2 : 18);
}

}  // namespace

Page pageFor(const Run& run, std::vector<PageCell> cells, Moment moment) {
    const Scenario& scenario = run.setup->scenario;
    Page page{std::move(cells), {}, moment, "", scenario.data.credit};
    if (page.cells.size() == 1) return page;
    page.heading = scenario.title;
    page.caption = fmt::format("w = {}, δ = {}, T = {}{}", scenario.run.window, roundedText(scenario.run.delta),
                               run.setup->game->rounds(), page.caption.empty() ? "" : "  ·  " + page.caption);
    return page;
}

QImage drawPage(const Page& page, const PictureFormat& format) {
    const Theme& theme = *format.theme;
    QImage image(format.pixels, QImage::Format_RGB32);
    if (image.isNull()) throw std::runtime_error("there is not enough memory for a picture of this size");
    image.fill(theme.paper);
    const double scale = format.fontPoints / 72 * format.dpi / type::title;
    const QSizeF size = QSizeF(format.pixels) / scale;

    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    const double top = border + drawHeading(painter, page, size.width(), theme);
    const QRectF body(border, top, size.width() - 2 * border, size.height() - top - border);
    const auto plotSizeIn = [&](std::size_t i) {
        const auto count = static_cast<double>(page.views[i].figures.size());
        return QSizeF(page.cells[i].width * body.width() / count, page.cells[i].height * body.height());
    };
    for (std::size_t i = 0; i < page.cells.size(); ++i) {
        const PageCell& cell = page.cells[i];
        const QSizeF plotSize = plotSizeIn(i);
        int legendRows = 1;
        for (std::size_t j = 0; j < page.cells.size(); ++j) {
            if (!cell.sharesRowWith(page.cells[j])) continue;
            for (const Figure& figure : page.views[j].figures)
                legendRows = std::max(legendRows, legendRowsOf(figure, plotSizeIn(j)));
        }
        if (plotSize.width() < smallestPlot.width() || plotSize.height() < smallestPlot.height()) {
            throw InputError("--size",
                             fmt::format("the {} view has no room at this size of type; make the picture larger "
                                         "or --font-size smaller",
                                         cell.view));
        }
        QPointF corner = body.topLeft() + QPointF(cell.left * body.width(), cell.top * body.height());
        for (const Figure& figure : page.views[i].figures) {
            const PlotLayout layout(figure, plotSize, legendRows);
            Chart chart;
            painter.save();
            painter.translate(corner);
            drawStill(painter, chart, figure, layout, theme);
            drawMoving(painter, figure, layout, theme, page.moment);
            painter.restore();
            corner.rx() += plotSize.width();
        }
    }
    painter.end();
    image.setDotsPerMeterX(qRound(format.dpi / 0.0254));
    image.setDotsPerMeterY(qRound(format.dpi / 0.0254));
    return image;
}

}  // namespace sodalab
