#include "ui/panels/sidebar/learners_section.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

#include "core/support/limits.h"
#include "ui/panels/sidebar/learner_card.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

LearnersSection::LearnersSection(Session& session)
    : Section("Learners"),
      session_(session),
      cardColumn_(addColumnTo(body_, 6)),
      add_(makeButton("addLearner", "Add a learner", "Race another learner on the same game; at most 16", "link")) {
    body_->addWidget(add_, 0, Qt::AlignLeft);
    QMenu* menu = addMenuTo(add_);
    for (const Algorithm& algorithm : algorithms()) {
        QAction* action = menu->addAction(menuText(std::string(algorithm.label)), this, [this, &algorithm] {
            session_.attempt([&](Scenario& scenario) { scenario.learners.emplace_back().algorithm = &algorithm; });
        });
        action->setToolTip(QString::fromStdString(std::string(algorithm.summary)));
    }
    connect(&session.document, &Document::changed, this, &LearnersSection::showScenario);
    connect(&session.runs, &RunController::runChanged, this, &LearnersSection::showScenario);
    showScenario();
}

void LearnersSection::showScenario() {
    const std::size_t count = session_.document.scenario().learners.size();
    while (cards_.size() < count) cardColumn_->addWidget(cards_.emplace_back(new LearnerCard(session_, cards_.size())));
    // Spare cards are hidden, not deleted: the button that removed a learner is on one of them.
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        if (i < count) cards_[i]->showScenario();
        cards_[i]->setVisible(i < count);
    }
    add_->setEnabled(count < limits::learners);
}

}  // namespace sodalab
