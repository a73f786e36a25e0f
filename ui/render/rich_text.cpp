#include "ui/render/rich_text.h"

#include <QAbstractTextDocumentLayout>
#include <QCoreApplication>
#include <QPainter>
#include <QTextBlock>
#include <QTextDocument>
#include <map>
#include <tuple>

#include <QTextLayout>
#include "ui/render/theme.h"

namespace sodalab {
namespace {

using Cache = std::map<std::tuple<std::string, int, int>, std::shared_ptr<QTextDocument>>;

Cache& cache() {
    static Cache documents;
    if (documents.empty()) qAddPostRoutine([] { documents.clear(); });  // fonts must go before the application does
    return documents;
}

}  // namespace

RichText::RichText(const std::string& html, int pixels, QFont::Weight weight) : pixels_(pixels) {
    constexpr std::size_t mostKept = 1000;
    Cache& documents = cache();
    if (documents.size() > mostKept) documents.erase(std::next(documents.begin()), documents.end());
    auto& document = documents[{html, pixels, weight}];
    if (!document) {
        document = std::make_shared<QTextDocument>();
        document->setUndoRedoEnabled(false);
        document->setDocumentMargin(0);
        document->setUseDesignMetrics(true);
        document->setDefaultFont(plotFont(pixels, weight));
        document->setHtml(QString::fromStdString(html));
        document->firstBlock().layout()->setCacheEnabled(true);  // keeps the shaped glyphs
    }
    document_ = document;
}

double RichText::width() const {
    return document_->size().width();
}

void RichText::draw(QPainter& painter, QPointF anchor, const QColor& colour, double share) const {
    const double left = anchor.x() - share * width();
    const QTextLayout* layout = document_->firstBlock().layout();
    if (layout->lineCount() == 0) return;
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, colour);
    painter.save();
    painter.translate(left, anchor.y() + 0.36 * pixels_ - layout->lineAt(0).ascent());  // baselines line up
    document_->documentLayout()->draw(&painter, context);
    painter.restore();
}

}  // namespace sodalab
