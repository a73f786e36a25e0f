#include "ui/panels/widgets/elided_label.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace sodalab {

ElidedLabel::ElidedLabel(const char* role) {
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    const QString whole = text().simplified();
    const auto fits = [this](const QString& line) { return fontMetrics().horizontalAdvance(line) <= width() + 1; };
    const auto elided = [&](const QString& line) {
        return fits(line) ? line : fontMetrics().elidedText(line, Qt::ElideRight, width());
    };
    qsizetype cut = whole.size();
    while (height() >= 2 * fontMetrics().height() && cut > 0 && !fits(whole.left(cut)))
        cut = whole.lastIndexOf(' ', cut - 1);
    const bool broken = cut > 0 && cut < whole.size();
    painter.drawText(rect(), static_cast<int>(alignment()),
                     broken ? whole.left(cut) + '\n' + elided(whole.mid(cut + 1)) : elided(whole));
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), "<p>" + text().toHtmlEscaped() + "</p>", this);
    return true;
}

}  // namespace sodalab
