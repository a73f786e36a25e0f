#include "ui/panels/widgets/section.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "ui/panels/widgets/look.h"

namespace sodalab {

Section::Section(const QString& heading, const QString& foldedName) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(heading.toUpper(), "heading"), 1);
    column->addLayout(header);
    body_ = addColumnTo(column);

    auto* fold = new QWidget(this);
    fold->hide();
    folded_ = new QVBoxLayout(fold);
    folded_->setContentsMargins({});
    folded_->setSpacing(3);
    column->addWidget(fold);
    if (foldedName.isEmpty()) return;
    QToolButton* toggle = makeButton("more" + heading, foldedName + " ▾", "Show or hide these settings", "small");
    toggle->setCheckable(true);
    header->addWidget(toggle);
    connect(toggle, &QToolButton::toggled, fold, &QWidget::setVisible);
}

QVBoxLayout* Section::addColumnTo(QVBoxLayout* layout, int spacing) {
    auto* column = new QVBoxLayout;
    column->setSpacing(spacing);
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
