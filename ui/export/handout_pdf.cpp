#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

#include "ui/export/handout_step.h"
#include "ui/figures/passages.h"
#include "ui/render/prose.h"
#include "ui/render/theme.h"
#include "ui/render/typeset.h"

namespace sodalab {
namespace {

// A4, at 96 units an inch.
constexpr QSizeF paperSize(794, 1123);
constexpr double paperMargin = 62;
constexpr double columnWidth = 794 - 2 * paperMargin;

struct PrintedStep {
    std::string title;
    std::string words;
    std::optional<GameText> game;
    PictureFormat format;
    Page page;
    std::string panel;
};

/// Puts blocks one below the other, and turns the page where one does not fit.
class Printer {
public:
    Printer(QPdfWriter& writer, std::string footer) : writer_(writer), painter_(&writer), footer_(std::move(footer)) {
        painter_.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
        painter_.scale(writer.resolution() / 96.0, writer.resolution() / 96.0);
        drawFooter();
    }

    void turnPage() {
        writer_.newPage();
        top_ = paperMargin;
        drawFooter();
    }

    void putTitle(const std::string& title, int pixels) {
        QTextDocument document;
        document.setDefaultFont(plotFont(pixels, QFont::DemiBold));
        setTitle(document, title, lightTheme().text);
        putDocument(document);
    }

    void putProse(const std::string& markdown, int pixels) {
        QTextDocument document;
        document.setDefaultFont(plotFont(pixels));
        setProse(document, markdown, lightTheme());
        putDocument(document);
    }

    void putGame(const GameText& game) {
        const MathBox box = typesetWithParts(game, columnWidth);
        const double shrink = std::min(1.0, columnWidth / box.width);
        put(shrink * (box.ascent + box.descent), [&] {
            painter_.translate((columnWidth - shrink * box.width) / 2, 0);
            painter_.scale(shrink, shrink);
            box.draw(painter_, {0, box.ascent}, lightTheme().text);
        });
    }

    void putFigure(const Page& page, const PictureFormat& format) {
        const double shrink = columnWidth / format.pixels.width();
        put(shrink * format.pixels.height(), [&] {
            painter_.scale(shrink, shrink);
            PagePainter pages(format);
            pages.paintStill(painter_, page);
            pages.paintMoving(painter_, page);
        });
    }

private:
    static constexpr double bottom = paperSize.height() - paperMargin;

    void put(double height, const std::function<void()>& draw) {
        constexpr double gap = 14;
        if (top_ + height > bottom && top_ > paperMargin) turnPage();
        painter_.save();
        painter_.translate(paperMargin, top_);
        draw();
        painter_.restore();
        top_ += height + gap;
    }

    /// One that is longer than a page is broken between its lines.
    void putDocument(QTextDocument& document) {
        constexpr double pageHeight = bottom - paperMargin;
        if (document.isEmpty()) return;
        document.setDocumentMargin(0);
        document.setUseDesignMetrics(true);
        document.setTextWidth(columnWidth);
        const double height = document.size().height();
        if (height > pageHeight) document.setPageSize({columnWidth, pageHeight});
        for (int page = 0; page < document.pageCount(); ++page) {
            put(std::min(height, pageHeight), [&] {
                QAbstractTextDocumentLayout::PaintContext context;
                context.palette.setColor(QPalette::Text, lightTheme().text);
                context.clip = {0, page * pageHeight, columnWidth, pageHeight};
                painter_.translate(0, -context.clip.top());
                painter_.setClipRect(context.clip);
                document.documentLayout()->draw(&painter_, context);
            });
        }
    }

    void drawFooter() {
        const QRectF line(paperMargin, bottom + 14, columnWidth, 20);
        painter_.setFont(plotFont(11));
        painter_.setPen(lightTheme().muted);
        painter_.drawText(
            line, Qt::AlignLeft,
            QFontMetricsF(painter_.font())
                .elidedText(QString::fromStdString(footer_).simplified(), Qt::ElideRight, columnWidth - 50));
        painter_.drawText(line, Qt::AlignRight, QString::number(++pages_));
    }

    QPdfWriter& writer_;
    QPainter painter_;
    std::string footer_;
    double top_ = paperMargin;
    int pages_ = 0;
};

std::string printed(const Scenario& lesson, const std::vector<PrintedStep>& steps) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&buffer);
        writer.setCreator("sodalab");
        writer.setTitle(QString::fromStdString(plainTitle(lesson.title)));
        writer.setPageSize(QPageSize(QPageSize::A4));
        writer.setPageMargins({0, 0, 0, 0});
        Printer printer(writer, plainTitle(lesson.title));
        printer.putTitle(lesson.title, 26);
        printer.putProse(lesson.notes, 14);
        for (const PrintedStep& step : steps) {
            if (&step != steps.data()) printer.turnPage();
            printer.putTitle(step.title, 19);
            printer.putProse(step.words, 14);
            if (step.game) printer.putGame(*step.game);
            printer.putFigure(step.page, step.format);
            printer.putProse(step.panel, 12);
        }
    }
    return buffer.data().toStdString();
}

}  // namespace

std::string handoutPdf(const Scenario& lesson, const OnGuiThread& onGuiThread, const Job& job) {
    std::vector<PrintedStep> steps;
    std::unique_ptr<HandoutStep> step;
    job.begin("running the steps", static_cast<std::int64_t>(stepsInHandout(lesson)));
    for (std::size_t number = 0; number < stepsInHandout(lesson); ++number, job.advance()) {
        step = std::make_unique<HandoutStep>(lesson, number, step.get(), job);
        const PictureFormat format = step->format(1000);
        steps.push_back({lesson.steps.empty() ? "" : std::to_string(number + 1) + ". " + step->spec.title,
                         step->words(), step->game(), format, step->page(step->moment, format.pixels),
                         step->panelWords()});
    }
    std::string bytes;
    onGuiThread([&] { bytes = printed(lesson, steps); });
    return bytes;
}

}  // namespace sodalab
