#include "ui/panels/banner.h"
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include "ui/panels/look.h"

namespace sodalab {

Banner::Banner(Session& session, FileActions& files) : message_(makeLabel({})) {
    setObjectName("banner");
    message_->setObjectName("bannerText");
    message_->setWordWrap(true);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = makeIconButton("dismiss", "close", "Dismiss (Esc)");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 8, 6);
    row->addWidget(message_, 1);
    row->addWidget(dismiss);
    hide();

    connect(&session, &Session::failed, this, &Banner::report);
    connect(&files, &FileActions::failed, this, &Banner::reportLasting);
    connect(&session.document, &Document::changed, this, [this](Change how) {
        if (!lasting_ || how == Change::Opened) hide();
    });
    connect(&files, &FileActions::done, this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
}

void Banner::report(const QString& text) {
    message_->setText(text);
    lasting_ = false;
    show();
}

void Banner::reportLasting(const QString& text) {
    report(text);
    lasting_ = true;
}

}  // namespace sodalab
