#include "ui/render/page.h"

#include <fmt/core.h>

#include <QFontMetricsF>
#include <QPainter>

#include "core/support/numbers.h"
#include "core/sweep/sweep_axis.h"
#include "core/training/training_game.h"
#include "ui/figures/passages.h"
#include "ui/render/legend.h"
#include "ui/render/plot.h"

namespace sodalab {
namespace {

constexpr double border = 6;
constexpr QSizeF smallestPlot(130, 110);

bool sharesLegend(const Page& page) {
    return (page.views.size() > 1 || page.views.front().figures.size() > 1) && page.views.front().figures.front().runs;
}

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

Page pageFor(const Run& run, const std::vector<std::string>& views, QSize size, Moment moment) {
    const Scenario& scenario = run.setup->scenario;
    const double aspect = 1.0 * size.width() / size.height();
    Page page{views.empty() ? pageCells(*run.setup, aspect) : flowCells(*run.setup, views, aspect),
              {},
              moment,
              "",
              scenario.data.credit};
    if (page.cells.size() == 1) return page;
    page.heading = plainTitle(scenario.title);
    const TrainingGame* samples = run.setup->problem->samples();
    const std::string task = samples == nullptr
                                 ? ""
                                 : fmt::format("N = {}, γ = {}, ", samples->task.batch,
                                               samples->hasAdversary() ? roundedText(samples->task.gamma) : "∞");
    const std::string window =
        standsStill(*run.setup) && scenario.run.window == 1 ? "" : fmt::format("w = {}, ", scenario.run.window);
    const std::string tolerance =
        scenario.hasStopTest() ? fmt::format("δ = {}, ", roundedText(scenario.run.delta)) : "";
    page.caption = fmt::format("{}{}{}T = {}{}", task, window, tolerance, run.setup->rounds,
                               page.caption.empty() ? "" : "  ·  " + page.caption);
    return page;
}

Page sweepPage(const Scenario& scenario, ViewFigures view) {
    auto source = std::make_shared<Scenario>(scenario);
    source->sweep = sweepOf(scenario);
    source->layout.explores = true;
    return {{{sweepView, 0, 0, 1, 1}}, {std::move(view)}, {}, "", scenario.data.credit, std::move(source)};
}

PagePainter::PagePainter(const PictureFormat& format)
    : format_(format), scale_(format.fontPoints / 72 * format.dpi / type::title) {}

void PagePainter::prepare(QPainter& painter) const {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale_, scale_);
}

void PagePainter::layOut(const Page& page, const QRectF& body) {
    const auto plotSizeIn = [&](std::size_t i) {
        const auto count = static_cast<double>(page.views[i].figures.size());
        return QSizeF(page.cells[i].width * body.width() / count, page.cells[i].height * body.height());
    };
    plots_.clear();
    for (std::size_t i = 0; i < page.cells.size(); ++i) {
        const PageCell& cell = page.cells[i];
        const QSizeF size = plotSizeIn(i);
        if (size.width() < smallestPlot.width() || size.height() < smallestPlot.height()) {
            throw InputError(
                "",
                fmt::format(
                    "the {} view has no room at this size of type; make the picture larger or the font size smaller",
                    cell.view));
        }
        LegendRoom room{.namesRuns = !sharesLegend(page)};
        for (std::size_t j = 0; j < page.cells.size(); ++j) {
            if (!cell.sharesRowWith(page.cells[j])) continue;
            for (const Figure& figure : page.views[j].figures)
                room.leastRows = std::max(room.leastRows, legendOf(figure, plotSizeIn(j), room.namesRuns).rows);
        }
        QPointF corner = body.topLeft() + QPointF(cell.left * body.width(), cell.top * body.height());
        for (const Figure& figure : page.views[i].figures) {
            plots_.push_back({corner, PlotLayout(figure, size, room)});
            corner.rx() += size.width();
        }
    }
}

void PagePainter::paintStill(QPainter& painter, const Page& page) {
    const Theme& theme = *format_.theme;
    const QSizeF size = QSizeF(format_.pixels) / scale_;
    painter.fillRect(QRect({}, format_.pixels), theme.paper);
    painter.save();
    prepare(painter);
    double top = border + drawHeading(painter, page, size.width(), theme);
    if (sharesLegend(page)) {
        std::vector<const Figure*> figures;
        for (const ViewFigures& view : page.views) {
            for (const Figure& figure : view.figures) figures.push_back(&figure);
        }
        const Legend legend = legendOf(*figures.front()->runs, figures, size.width() - 2 * border);
        painter.translate(border, top);
        drawLegend(painter, legend.entries, theme);
        top += legend.rows * legendRow;
    }
    painter.restore();
    layOut(page, {border, top, size.width() - 2 * border, size.height() - top - border});
    auto plot = plots_.begin();
    for (const ViewFigures& view : page.views) {
        for (const Figure& figure : view.figures) {
            Chart chart;
            painter.save();
            prepare(painter);
            painter.translate(plot->corner);
            drawStill(painter, chart, figure, (plot++)->layout, theme);
            painter.restore();
        }
    }
}

void PagePainter::paintMoving(QPainter& painter, const Page& page) const {
    auto plot = plots_.begin();
    for (const ViewFigures& view : page.views) {
        for (const Figure& figure : view.figures) {
            painter.save();
            prepare(painter);
            painter.translate(plot->corner);
            drawMoving(painter, figure, (plot++)->layout, *format_.theme, page.moment);
            painter.restore();
        }
    }
}

QImage PagePainter::stillImage(const Page& page) {
    QImage image(format_.pixels, QImage::Format_RGB32);
    if (image.isNull()) throw std::runtime_error("there is not enough memory for a picture of this size");
    QPainter painter(&image);
    paintStill(painter, page);
    painter.end();
    return image;
}

QImage PagePainter::withMoving(QImage still, const Page& page) const {
    QPainter painter(&still);
    paintMoving(painter, page);
    painter.end();
    still.setDotsPerMeterX(qRound(format_.dpi / 0.0254));
    still.setDotsPerMeterY(qRound(format_.dpi / 0.0254));
    return still;
}

QImage drawPage(const Page& page, const PictureFormat& format) {
    PagePainter painter(format);
    return painter.withMoving(painter.stillImage(page), page);
}

}  // namespace sodalab
