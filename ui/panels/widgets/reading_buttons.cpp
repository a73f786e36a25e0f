#include "ui/panels/widgets/reading_buttons.h"

#include <QBoxLayout>
#include <QToolButton>

#include "core/support/text.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

ReadingButtons::ReadingButtons(Qt::Orientation orientation, std::function<void(const Interpretation&)> choose)
    : orientation_(orientation), choose_(std::move(choose)) {
    auto* box = new QBoxLayout(orientation == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, this);
    box->setContentsMargins({});
    box->setSpacing(orientation == Qt::Horizontal ? 8 : 3);
    hide();
}

void ReadingButtons::offer(const std::vector<Interpretation>& readings) {
    for (QToolButton* old : findChildren<QToolButton*>()) {
        old->hide();
        old->deleteLater();  // it may be the one that is being clicked
    }
    for (const Interpretation& reading : readings) {
        QString tip = QString::fromStdString(reading.label) + "\n";
        for (const std::string& assignment : reading.assignments)
            tip += "\n" + QString::fromStdString(abridged(assignment, 200));
        const std::string label = abridged(reading.label, orientation_ == Qt::Horizontal ? 44 : 34);
        QToolButton* button = makeButton("reading", menuText(label), tip, "primary");
        connect(button, &QToolButton::clicked, this, [this, reading] { choose_(reading); });
        layout()->addWidget(button);
        layout()->setAlignment(button, Qt::AlignLeft);
    }
    setHidden(readings.empty());
}

}  // namespace sodalab
