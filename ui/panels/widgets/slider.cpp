#include "ui/panels/widgets/slider.h"

#include <QMouseEvent>
#include <QPainter>

#include <QWheelEvent>
#include <utility>
#include "ui/panels/widgets/look.h"

namespace sodalab {

Slider::Slider(Ink ink) : QSlider(Qt::Horizontal), ink_(ink) {
    setFocusPolicy(Qt::TabFocus);
}

void Slider::setInk(Ink ink) {
    if (std::exchange(ink_, ink) != ink) update();
}

void Slider::setScale(double scale) {
    scale_ = scale;
    setFixedHeight(qRound(22 * scale));
    update();
}

QPointF Slider::handleAt(int position) const {
    return {inset() + (width() - 2 * inset()) * position / std::max(1, maximum()), height() / 2.0};
}

void Slider::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    const QColor colour = ink_ == Ink::Text ? blended(theme.text, theme.muted, 0.4) : theme.colourOf(ink_);
    const QPointF handle = handleAt(sliderPosition());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.line, 4 * scale_, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(handleAt(0), handleAt(maximum()));
    painter.setPen(QPen(colour, 4 * scale_, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(handleAt(0), handle);
    if (hasFocus()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(theme.accent, 0.3));
        painter.drawEllipse(handle, inset(), inset());
    }
    painter.setPen(QPen(colour, 1.6 * scale_));
    painter.setBrush(theme.paper);
    painter.drawEllipse(handle, 6 * scale_, 6 * scale_);
}

void Slider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return event->ignore();
    window()->setFocus();  // after a drag, Space, Home and the arrows still work the transport
    setSliderDown(true);
    // A press on the handle only takes hold of it: a typed value between two stops must not jump.
    if (std::abs(event->position().x() - handleAt(value()).x()) > 6 * scale_) mouseMoveEvent(event);
}

void Slider::mouseMoveEvent(QMouseEvent* event) {
    if (isSliderDown())
        setSliderPosition(qRound((event->position().x() - inset()) / (width() - 2 * inset()) * maximum()));
}

void Slider::wheelEvent(QWheelEvent* event) {
    if (!hasFocus() || event->angleDelta().y() == 0) return event->ignore();
    // A touchpad or a fine wheel sends a notch in many small parts, and a fast wheel several notches at once.
    const int turn = event->angleDelta().y();
    if ((turn > 0) != (wheelLeftOver_ > 0)) wheelLeftOver_ = 0;
    wheelLeftOver_ += turn;
    const int notches = wheelLeftOver_ / QWheelEvent::DefaultDeltasPerStep;
    wheelLeftOver_ %= QWheelEvent::DefaultDeltasPerStep;
    setValue(value() + notches * singleStep());
}

}  // namespace sodalab
