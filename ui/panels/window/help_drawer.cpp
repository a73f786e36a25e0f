#include "ui/panels/window/help_drawer.h"

#include <QFile>
#include <QToolButton>
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/prose_view.h"

namespace sodalab {

HelpDrawer::HelpDrawer(QWidget* parent) : QFrame(parent), text_(new ProseView(13)) {
    setObjectName("helpDrawer");
    text_->setObjectName("helpText");
    text_->setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(text_);
    auto* header = new QHBoxLayout;
    for (const QString label : {"Formulas", "Symbols", "Keys"}) {
        QToolButton* button = makeToggle("help" + label, label, {}, "tab");
        button->setAutoExclusive(true);
        button->setChecked(label.toLower() == page_);
        connect(button, &QToolButton::toggled, this, [this, label](bool on) {
            if (on) turnTo(label.toLower());
        });
        header->addWidget(button);
    }
    QToolButton* close = makeIconButton("closeHelp", "close", "Close (F1)");
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    header->addStretch();
    header->addWidget(close);
    makeColumn({header, text_}, {.on = this, .margins = QMargins(16, 8, 8, 8)});
    hide();
}

void HelpDrawer::choose(const QString& tab, int pixels) {
    text_->setPixels(pixels);
    findChild<QToolButton*>("help" + tab)->setChecked(true);
}

void HelpDrawer::turnTo(const QString& page) {
    page_ = page;
    QFile file(":/docs/" + page + ".md");
    if (!file.open(QIODevice::ReadOnly)) return;
    file.readLine();  // its tab is its title
    // Inside code in a table, Qt leaves the backslash before a bar.
    text_->display(file.readAll().replace("\\|", "∣").toStdString());
}

}  // namespace sodalab
