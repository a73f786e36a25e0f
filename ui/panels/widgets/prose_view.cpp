#include "ui/panels/widgets/prose_view.h"
#include <QEvent>
#include <QTextDocument>
#include <utility>
#include "ui/panels/widgets/look.h"
#include "ui/render/inline_math.h"
#include "ui/render/prose.h"
#include "ui/render/theme.h"

namespace sodalab {

ProseView::ProseView(int pixels) : pixels_(pixels) {
    setProperty("role", "prose");
    setOpenLinks(false);
    setFocusPolicy(Qt::NoFocus);
    setContextMenuPolicy(Qt::NoContextMenu);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ProseView::display(const std::string& markdown) {
    if (std::exchange(markdown_, markdown) != markdown) typeset();
}

void ProseView::setPixels(int pixels) {
    if (std::exchange(pixels_, pixels) != pixels) typeset();
}

void ProseView::growWithText() {
    grows_ = true;
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ProseView::typeset() {
    document()->setDefaultFont(textFont(pixels_));
    setProse(*document(), markdown_, currentTheme());
    document()->setDocumentMargin(0);
    moveCursor(QTextCursor::Start);  // or a long text would open at its end
    if (grows_) setFixedHeight(heightAt(width()));
}

int ProseView::heightAt(int width) const {
    const std::unique_ptr<QTextDocument> copy(document()->clone());
    copy->setDocumentMargin(0);
    FormulaPainter::attachTo(*copy);
    copy->setTextWidth(width);
    return qCeil(copy->size().height()) + 2;
}

void ProseView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (grows_) setFixedHeight(heightAt(width()));
}

void ProseView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange) typeset();
}

}  // namespace sodalab
