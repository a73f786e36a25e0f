#include "ui/panels/gallery/gallery_card.h"
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include "ui/figures/passages.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/thumbnail.h"
#include "ui/session/gallery.h"

namespace sodalab {

GalleryCard::GalleryCard(const std::string& name, const Scenario& scenario) {
    setObjectName(QString::fromStdString(name));
    setText(QString::fromStdString(plainTitle(scenario.title)));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::StrongFocus);
    const auto lesson = std::ranges::find(courseNames(), name);
    if (lesson != courseNames().end()) badge_ = QString("Lesson %1").arg(lesson - courseNames().begin() + 1);
}

void GalleryCard::setPreview(Figure figure) {
    figure_ = std::move(figure);
    pictureTheme_ = nullptr;
    update();
}

bool GalleryCard::event(QEvent* event) {
    if (event->type() == QEvent::Resize) pictureTheme_ = nullptr;
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::Enter) emit visited();
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave) update();
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter) click();
        if (key != Qt::Key_Space && key != Qt::Key_Tab && key != Qt::Key_Backtab) {
            event->setAccepted(key == Qt::Key_Return ||
                               key == Qt::Key_Enter);  // the page moves the focus by rows and columns
            return true;
        }
    }
    return QAbstractButton::event(event);
}

void GalleryCard::paintEvent(QPaintEvent* /*event*/) {
    constexpr int captionHeight = 42;
    const Theme& theme = currentTheme();
    const QRectF card = QRectF(rect()).adjusted(1, 1, -1, -1);
    const QRect picture(1, 1, width() - 2, height() - captionHeight);
    if (figure_ && std::exchange(pictureTheme_, &theme) != &theme)
        picture_ = thumbnailOf(*figure_, picture.size(), devicePixelRatio(), theme);

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(card, 8, 8);
    painter.fillPath(outline, theme.panel);
    painter.setClipPath(outline);
    painter.drawImage(picture.topLeft(), picture_);
    painter.setClipping(false);
    const bool lit = hasFocus() || underMouse();
    painter.strokePath(outline, QPen(lit ? theme.accent : theme.line, lit ? 2 : 1));

    painter.setPen(theme.text);
    painter.setFont(textFont(12, QFont::Medium));
    painter.drawText(QRect(9, picture.bottom() + 1, width() - 16, captionHeight - 3),
                     Qt::AlignVCenter | Qt::TextWordWrap, text());
    if (badge_.isEmpty()) return;
    painter.setFont(textFont(11, QFont::Medium));
    const QRect badge(7, 7, painter.fontMetrics().horizontalAdvance(badge_) + 12, 18);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.accent);
    painter.drawRoundedRect(badge, 9, 9);
    painter.setPen(theme.paper);
    painter.drawText(badge, Qt::AlignCenter, badge_);
}

}  // namespace sodalab
