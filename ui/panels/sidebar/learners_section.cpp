#include "ui/panels/sidebar/learners_section.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

#include "core/support/limits.h"
#include "core/support/text.h"
#include "ui/panels/sidebar/learner_card.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/method_edits.h"

namespace sodalab {

LearnersSection::LearnersSection(Session& session)
    : Section("Learners"),
      session_(session),
      cardColumn_(addColumnTo(body_, 6)),
      add_(makeButton("addLearner", "Add a learner", "Race another learner on the same game; at most 16", "link")) {
    body_->addWidget(add_, 0, Qt::AlignLeft);
    QMenu* menu = addMenuTo(add_);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
    connect(&session.document, &Document::changed, this, &LearnersSection::showScenario);
    connect(&session.runs, &RunController::runChanged, this, &LearnersSection::showScenario);
    showScenario();
}

void LearnersSection::fillMenu(QMenu& menu) {
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const auto addEntry = [this](QMenu& to, const AlgorithmRef& algorithm, const Document::Edit& edit) {
        const MethodSpec& spec = algorithm->spec;
        QAction* action =
            to.addAction(menuText(abridged(algorithm->label)), this, [this, edit] { session_.attempt(edit); });
        action->setToolTip(
            tipText(QString::fromStdString(spec.summary + (spec.source.empty() ? "" : "\n" + spec.source))));
    };
    const auto addByFamily = [&](QMenu& to, const std::function<void(Scenario&, const AlgorithmRef&)>& choose) {
        to.setToolTipsVisible(true);
        std::map<std::string, QMenu*> families = {{algorithms().front()->spec.family, &to}};
        for (const AlgorithmRef& algorithm : algorithms()) {
            QMenu*& family = families[algorithm->spec.family];
            if (family == nullptr) (family = to.addMenu(menuText(algorithm->spec.family)))->setToolTipsVisible(true);
            addEntry(*family, algorithm, [choose, algorithm](Scenario& scenario) { choose(scenario, algorithm); });
        }
    };
    addByFamily(menu, addLearner);
    menu.addSeparator();
    for (const AlgorithmRef& own : session_.document.scenario().methods)
        addEntry(menu, own, [own](Scenario& scenario) { addLearner(scenario, own); });
    addByFamily(*menu.addMenu("Copy and change"), [](Scenario& scenario, const AlgorithmRef& algorithm) {
        LearnerSpec model;
        model.follow(algorithm);
        copyAndChange(scenario, model);
    });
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
