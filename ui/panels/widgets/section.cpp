#include "ui/panels/widgets/section.h"

#include <QLabel>
#include <QToolButton>

#include "ui/panels/widgets/look.h"

namespace sodalab {

Section::Section(const QString& heading, const QString& foldedName) {
    auto* header = makeRow({{makeLabel(heading.toUpper(), "heading"), 1}});
    auto* fold = new QWidget(this);
    fold->hide();
    body_ = makeColumn({}, {.spacing = 3});
    folded_ = makeColumn({}, {.on = fold, .margins = QMargins(), .spacing = 3});
    makeColumn({header, body_, fold}, {.on = this, .margins = QMargins(), .spacing = 3});
    if (foldedName.isEmpty()) return;
    QToolButton* toggle = makeToggle("more" + heading, foldedName + " ▾", "Show or hide these settings", "small");
    header->addWidget(toggle);
    connect(toggle, &QToolButton::toggled, fold, &QWidget::setVisible);
}

QVBoxLayout* Section::addColumnTo(QVBoxLayout* layout, int spacing) {
    auto* column = makeColumn({}, {.spacing = spacing});
    layout->addLayout(column);
    return column;
}

void Section::clear(QVBoxLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        QWidget* widget = item->widget();
        widget->hide();
        widget->setObjectName({});
        widget->deleteLater();
    }
}

}  // namespace sodalab
