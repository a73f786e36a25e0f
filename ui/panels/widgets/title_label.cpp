#include "ui/panels/widgets/title_label.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QPainter>
#include <QtMath>

#include "ui/panels/widgets/look.h"
#include "ui/render/prose.h"
#include "ui/render/theme.h"

namespace sodalab {

TitleLabel::TitleLabel() {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    document_.setDocumentMargin(0);
    document_.setUndoRedoEnabled(false);
}

void TitleLabel::display(const std::string& title, int pixels) {
    if (std::exchange(pixels_, pixels) == pixels && text() == QString::fromStdString(title)) return;
    setText(QString::fromStdString(title));
    typeset();
}

void TitleLabel::typeset() {
    setFont(textFont(pixels_, QFont::DemiBold));
    document_.setDefaultFont(font());
    setTitle(document_, text().toStdString(), currentTheme().text);
    updateGeometry();
    update();
}

int TitleLabel::heightForWidth(int width) const {
    document_.setTextWidth(width);
    return qCeil(document_.size().height());
}

void TitleLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.translate(0, std::max(0, height() - heightForWidth(width())) / 2.0);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, currentTheme().text);
    document_.documentLayout()->draw(&painter, context);
}

void TitleLabel::changeEvent(QEvent* event) {
    QLabel::changeEvent(event);
    if (event->type() == QEvent::StyleChange) typeset();
}

}  // namespace sodalab
