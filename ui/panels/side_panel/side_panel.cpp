#include "ui/panels/side_panel/side_panel.h"

#include <QLayout>
#include <QMenu>
#include <QStackedLayout>
#include <QToolButton>
#include "ui/panels/lesson/lesson_tab.h"
#include "ui/panels/side_panel/algorithm_tab.h"
#include "ui/panels/side_panel/theorems_tab.h"
#include "ui/panels/side_panel/values_tab.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/theme.h"

namespace sodalab {

SidePanel::SidePanel(Session& session, QWidget* parent)
    : QFrame(parent),
      session_(session),
      algorithm_(new AlgorithmTab(session)),
      theorems_(new TheoremsTab(session)),
      values_(new ValuesTab(session)),
      lesson_(new LessonTab(session, [this] { return stage(); })),
      pages_(new QStackedLayout),
      learner_(makeButton("followed", "learner",
                          "Whose algorithm, theorems and values these are, and whose F, Φ and V the views draw (N)",
                          "tab")) {
    setObjectName("sidePanel");
    auto* header = makeRow({}, {.spacing = 0});
    for (const auto& [label, page] : std::initializer_list<std::pair<QString, QWidget*>>{
             {"Algorithm", algorithm_}, {"Theorems", theorems_}, {"Values", values_}, {"Lesson", lesson_}}) {
        const std::string name = label.toLower().toStdString();
        QToolButton* button = buttons_[name] = makeToggle(
            label.toLower(), label, QString("%1 (%2)").arg(label, page == lesson_ ? "S" : label.left(1)), "tab");
        button->setProperty("page", pages_->addWidget(page));
        connect(button, &QToolButton::clicked, this, [this, name] { choose(name); });
        header->addWidget(button);
    }
    QToolButton* close = makeIconButton("closePanel", "close", "Close the side panel", 15);
    header->addStretch();
    header->addWidget(learner_);
    header->addWidget(close);
    makeColumn({header, {pages_, 1}}, {.on = this, .margins = QMargins(7, 4, 7, 6), .spacing = 3})
        ->setSizeConstraint(QLayout::SetNoConstraint);

    QMenu* learners = addMenuTo(learner_);
    connect(learners, &QMenu::aboutToShow, this, [this, learners] { fillLearners(*learners); });
    connect(close, &QToolButton::clicked, this, [this] { choose(""); });
    connect(&session.runs, &RunController::runChanged, this, [this](Change how) {
        showLearner();
        how == Change::Opened ? followStep() : display(std::string(tab_));
    });
    followStep();
}

void SidePanel::choose(const std::string& tab) {
    chosen_ = tab;
    if (tab_ != "lesson") lastInspecting_ = session_.document.step() ? tab_ : "";
    if (!tab.empty()) lastOpen_ = tab;
    display(buttons_.contains(tab) ? tab : "");
}

void SidePanel::restore(const std::string& tab) {
    chosen_ = tab;
    followStep();
}

void SidePanel::display(const std::string& tab) {
    const bool checkable = session_.document.traits().hasConstants && session_.document.scenario().hasStopTest();
    buttons_.at("theorems")->setVisible(checkable);
    if (!checkable && tab == "theorems") return display("");
    for (const auto& [name, button] : buttons_) button->setChecked(name == tab);
    if (!tab.empty()) pages_->setCurrentIndex(buttons_.at(tab)->property("page").toInt());
    learner_->setVisible(tab != "lesson");
    if (std::exchange(tab_, tab) != tab) emit tabChanged();
}

/// A step shows the tab that it names and no other, except to someone who is writing the lesson.
void SidePanel::followStep() {
    const LessonStep* step = session_.document.stepSpec();
    if (step != nullptr) lastInspecting_ = step->panel;
    if (tab_ == "lesson" && !presenting_) return;
    const bool closed =
        presenting_ || keptClosed_ || session_.document.traits().hasSamples || !buttons_.contains(chosen_);
    display(step != nullptr ? step->panel : (closed ? "" : chosen_));
}

void SidePanel::setPresenting(bool presenting) {
    presenting_ = presenting;
    buttons_.at("lesson")->setVisible(!presenting);
    followStep();
}

void SidePanel::keepClosed(bool closed) {
    if (std::exchange(keptClosed_, closed) != closed) followStep();
}

void SidePanel::setScale(double scale) {
    scale_ = scale;
    const QFont font = textFont(
        qRound(12 *
               std::min(scale, width() / std::max(400.0, 350 + 7.0 * static_cast<double>(learner_->text().size())))),
        QFont::Medium);
    for (const auto& entry : buttons_) entry.second->setFont(font);
    learner_->setFont(font);
    algorithm_->setScale(scale);
    theorems_->setScale(std::clamp(std::sqrt(width() * height() / 135'000.0), 1.0, std::max(1.0, scale)));
    values_->setScale(scale);
}

Staging SidePanel::stage() const {
    const Playhead& playhead = session_.playhead;
    Moment moment = playhead.moment();
    if (moment.halfStep >= 2.0 * playhead.iterationsIn(moment.round)) moment.halfStep = infinity;
    return {playhead.isPlaying() ? std::nullopt : std::optional(moment), lastInspecting_};
}

void SidePanel::addThisAsStep() {
    const std::string showing = tab_ == "lesson" ? lastInspecting_ : (isHidden() ? "" : tab_);
    display("lesson");
    lastInspecting_ = showing;
    lesson_->addThisAsStep();
}

void SidePanel::follow(const std::string& learner) {
    session_.attempt([&](Scenario& scenario) {
        for (auto& view : scenario.views) view.second.learner.clear();
        std::erase_if(scenario.views, [](const auto& view) { return view.second == ViewSpec(); });
        scenario.views[dashboardView].learner = learner;
    });
}

void SidePanel::followNextLearner() {
    const auto& run = session_.runs.run();
    if (!run) return;
    const std::size_t count = run->traces.size();
    for (std::size_t step = 1; step < count; ++step) {
        const std::size_t next = (leadLearner(*run) + step) % count;
        if (!run->setup->scenario.learners[next].hidden) return follow(run->setup->names[next]);
    }
}

void SidePanel::fillLearners(QMenu& menu) {
    menu.clear();
    const auto& run = session_.runs.run();
    for (std::size_t i = 0; run && i < run->traces.size(); ++i) {
        if (run->setup->scenario.learners[i].hidden) continue;
        addSwitch(menu, menuText(run->setup->label(i)), i == leadLearner(*run),
                  [this, name = run->setup->names[i]] { follow(name); });
    }
}

void SidePanel::showLearner() {
    const Run& run = *session_.runs.run();
    const QString text = menuText(abridged(run.setup->label(leadLearner(run)), 15)) + " ▾";
    if (text == learner_->text()) return;
    learner_->setText(text);
    setScale(scale_);  // a long name needs smaller type
}

}  // namespace sodalab
