#include "ui/panels/lesson/lesson_tab.h"
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>
#include "ui/figures/goal_text.h"
#include "ui/figures/passages.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/theme.h"

namespace sodalab {

LessonTab::LessonTab(Session& session, std::function<Staging()> stage)
    : session_(session),
      stage_(std::move(stage)),
      list_(new QListWidget),
      title_(new QLineEdit),
      text_(new QPlainTextEdit),
      goal_(new QLineEdit),
      hint_(makeNote({}, "muted")) {
    setObjectName("lessonTab");
    list_->setObjectName("stepList");
    list_->setFont(textFont(12));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFocusPolicy(Qt::TabFocus);
    title_->setObjectName("titleField");
    title_->setPlaceholderText("The step's title");
    text_->setObjectName("textField");
    text_->setPlaceholderText("What to say, in Markdown, with formulas between dollar signs.");
    text_->setTabChangesFocus(true);
    text_->setFont(textFont(12));
    text_->setMinimumHeight(30);
    hint_->setAlignment(Qt::AlignTop);
    goal_->setObjectName("goalField");
    goal_->setPlaceholderText("A goal, such as regret < 0.5");
    needStep_ = {title_, text_, goal_};

    makeColumn(
        {{makeRow({{list_, 2}, {makeColumn({title_, text_, goal_, hint_}, {.spacing = 4}), 3}}, {.spacing = 6}), 1},
         makeButtons()},
        {.on = this, .margins = QMargins(), .spacing = 4});

    const auto reword = [this](std::string LessonStep::*part, const QString& text, const QString& control) {
        session_.guarded([&] {
            rewordStep(
                session_.document, [&](LessonStep& step) { step.*part = text.toStdString(); }, control);
        });
    };
    connect(title_, &QLineEdit::textEdited, this,
            [reword](const QString& text) { reword(&LessonStep::title, text, "step title"); });
    connect(text_, &QPlainTextEdit::textChanged, this,
            [this, reword] { reword(&LessonStep::text, text_->toPlainText(), "step text"); });
    connect(goal_, &QLineEdit::editingFinished, this, [this] {
        if (!goal_->isModified()) return;
        const auto setGoal = [goal = goal_->text().trimmed().toStdString()](LessonStep& step) {
            step.goal = goal;
            if (goal.empty()) std::tie(step.goalLearner, step.answer) = std::pair(std::string(), Value());
        };
        session_.guarded([&] { rewordStep(session_.document, setGoal); });
    });
    connect(list_, &QListWidget::currentRowChanged, this, [this](int line) {
        session_.guarded(
            [&] { session_.document.goToStep(line > 0 ? std::optional<std::size_t>(line - 1) : std::nullopt); });
        refresh();  // a step that could not be entered must not stay marked
    });
    connect(&session.document, &Document::lessonChanged, this, &LessonTab::refresh);
    refresh();
}

QBoxLayout* LessonTab::makeButtons() {
    auto* row = makeRow({}, {.spacing = 2});
    const auto add = [&](QToolButton* button, const std::function<void(Document&)>& action) {
        connect(button, &QToolButton::clicked, this,
                [this, action] { session_.guarded([&] { action(session_.document); }); });
        row->addWidget(needStep_.emplace_back(button));
        return button;
    };
    add_ = makeButton("addStep", "Add this as a step",
                      "Keep these settings, views, pins and this place in the run as the next step (Ctrl+Return)",
                      "primary");
    connect(add_, &QToolButton::clicked, this, &LessonTab::addThisAsStep);
    row->addWidget(add_);
    update_ = add(makeButton("updateStep", "Update", "Make this step what is on screen now"),
                  [this](Document& document) { updateStep(document, stage_()); });
    QMenu* sliders = addMenuTo(add(
        makeButton("stepSliderMenu", "Sliders", "The sliders that stand beside this step's text"), [](Document&) {}));
    connect(sliders, &QMenu::aboutToShow, this, [this, sliders] { fillSliders(*sliders); });
    row->addStretch();
    add(makeIconButton("stepEarlier", "raise", "Move this step up"),
        [](Document& document) { moveStep(document, false); });
    add(makeIconButton("stepLater", "down", "Move this step down"),
        [](Document& document) { moveStep(document, true); });
    add(makeIconButton("removeStep", "close", "Remove this step"), removeStep);
    return row;
}

void LessonTab::resizeEvent(QResizeEvent* /*event*/) {
    add_->setText(width() < 390 ? "Add step" : "Add this as a step");
}

void LessonTab::addThisAsStep() {
    session_.guarded([&] {
        addStep(session_.document, stage_());
        title_->setFocus();
        title_->selectAll();
    });
}

void LessonTab::fillSliders(QMenu& menu) {
    menu.clear();
    const LessonStep* step = session_.document.stepSpec();
    if (step == nullptr) return;
    std::vector<std::string> keys = step->sliders;
    for (const std::string& key : sliderKeys(session_.document)) {
        if (std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
    for (const std::string& key : keys) {
        addSwitch(menu, symbolText(settingHtml(key, &session_.document.scenario())),
                  std::ranges::count(step->sliders, key) > 0, [this, key] {
                      const auto flip = [&](LessonStep& edited) {
                          if (std::erase(edited.sliders, key) == 0) edited.sliders.push_back(key);
                      };
                      session_.guarded([&] { rewordStep(session_.document, flip); });
                  });
    }
}

void LessonTab::refresh() {
    const Document& document = session_.document;
    const std::vector<LessonStep>& steps = document.lesson().steps;
    const LessonStep* step = document.stepSpec();
    const QSignalBlocker quietList(list_);
    const QSignalBlocker quietText(text_);
    while (list_->count() > std::ssize(steps) + 1) delete list_->takeItem(list_->count() - 1);
    for (int line = 0; line <= std::ssize(steps); ++line) {
        if (line == list_->count()) list_->addItem(QString());
        list_->item(line)->setText(line == 0
                                       ? "The scenario itself"
                                       : QString("%1  %2").arg(line).arg(
                                             QString::fromStdString(plainTitle(steps[line - 1].title)).simplified()));
    }
    list_->setCurrentRow(step != nullptr ? static_cast<int>(document.step().value_or(0)) + 1 : 0);
    list_->setVisible(!steps.empty());
    for (QWidget* widget : needStep_) widget->setVisible(step != nullptr);
    setStyleFlag(update_, "due", document.strayed());
    hint_->setVisible(step == nullptr);
    hint_->setText(
        steps.empty()
            ? "A lesson is this scenario with steps. Set the sliders, choose the views, pin runs and pause where you "
              "want, then add that as a step and give it your words. Page Down walks the steps, and F5 presents them."
            : "Every step starts again from this scenario, so an edit here reaches them all.");
    if (step == nullptr) return;
    if (title_->text().toStdString() != step->title) title_->setText(QString::fromStdString(step->title));
    if (!goal_->hasFocus()) goal_->setText(QString::fromStdString(step->goal));
    if (text_->toPlainText().toStdString() != step->text) text_->setPlainText(QString::fromStdString(step->text));
}

}  // namespace sodalab
