#include "ui/panels/lesson/goal_line.h"

#include <fmt/core.h>
#include <QEvent>
#include <QLabel>
#include <QToolButton>

#include "core/support/text.h"
#include "ui/figures/goal_text.h"
#include "ui/figures/markup.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/theme.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {
namespace {

QString goalHtml(const GoalState& state, bool isMet) {
    const Theme& theme = currentTheme();
    const auto inColour = [](const QColor& colour, const std::string& html) {
        return fmt::format("<span style='color:{}'>{}</span>", colour.name().toStdString(), html);
    };
    const std::string name = escapedHtml(abridged(state.learner, 20));
    std::string html = isMet ? inColour(theme.good, "<b>Goal met" + (name.empty() ? "" : " by " + name) + "</b>")
                             : "<b>Goal</b>" + (name.empty() ? "" : " for " + name);
    for (const Condition& condition : state.conditions) {
        html += fmt::format("&nbsp;&nbsp; <span style='white-space:nowrap'>{} {} {}</span>",
                            condition.holds() ? inColour(theme.good, "✓") : inColour(theme.warning, "○"),
                            conditionHtml(condition), inColour(theme.muted, "(" + valueText(condition) + ")"));
    }
    return QString::fromStdString(html);
}

}  // namespace

GoalLine::GoalLine(Session& session)
    : session_(session),
      text_(makeNote("goalText")),
      answer_(makeButton("answer", "Answer", "Show settings that meet the goal", "link")) {
    setObjectName("goal");
    text_->setTextFormat(Qt::RichText);
    text_->setParent(this);
    answer_->setParent(this);
    connect(answer_, &QToolButton::clicked, this,
            [this] { session_.guarded([this] { takeAnswer(session_.document); }); });
    connect(&session.goal, &GoalController::changed, this, &GoalLine::refresh);
}

int GoalLine::fitTo(int width, double scale) {
    GoalState widest = session_.goal.state();
    const LessonStep* step = session_.document.stepSpec();
    setHidden(widest.conditions.empty() || step == nullptr);
    if (isHidden() || step == nullptr) return 0;
    const int margin = qRound(6 * scale);
    text_->setFont(textFont(qRound(13 * scale)));
    answer_->setFont(textFont(qRound(12 * scale)));
    answer_->setHidden(step->answer.items.empty());
    answer_->adjustSize();
    const int room = width - 2 * margin - (answer_->isHidden() ? 0 : answer_->width());
    for (Condition& condition : widest.conditions) condition.value = 0.000888;
    const Scenario& scenario = session_.document.scenario();
    if (std::ranges::count(scenario.learners, false, &LearnerSpec::hidden) > 1) widest.learner = std::string(16, 'n');
    text_->setText(goalHtml(widest, false));
    resize(width, text_->heightForWidth(room) + margin);
    text_->setGeometry(margin, 0, room, height());
    answer_->move(width - answer_->width() - 2, (height() - answer_->height()) / 2);
    refresh();
    return height();
}

void GoalLine::refresh() {
    const GoalState& state = session_.goal.state();
    text_->setText(goalHtml(state, state.isMet()));
    setStyleFlag(this, "met", state.isMet());
}

void GoalLine::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    const GoalState& state = session_.goal.state();
    if (event->type() == QEvent::StyleChange) text_->setText(goalHtml(state, state.isMet()));
}

}  // namespace sodalab
