#include "ui/panels/widgets/formula_display.h"

#include <QPainter>
#include <QResizeEvent>

#include "core/support/text.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

void FormulaDisplay::display(const GameText& game) {
    if (game == game_) return;
    const QString reading = QString::fromStdString(plainText(game.f));
    setAccessibleName(reading);
    setToolTip(tipText("Read as " + QString::fromStdString(abridged(reading.toStdString(), 1500))));
    game_ = game;
    typeset();
}

int FormulaDisplay::fitTo(int width, double scale) {
    scale_ = scale;
    resize(width, height());
    typeset();
    return height();
}

void FormulaDisplay::typeset() {
    box_ = (parts_ == Parts::Shown ? typesetWithParts : typesetGame)(game_, width() / scale_);
    setFixedHeight(qRound(shrink() * (box_.ascent + box_.descent)) + 8);
    update();
}

void FormulaDisplay::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) typeset();
}

void FormulaDisplay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(parts_ == Parts::Shown ? 0 : (width() - shrink() * box_.width) / 2, 4);
    painter.scale(shrink(), shrink());
    box_.draw(painter, {0, box_.ascent}, currentTheme().text);
}

}  // namespace sodalab
