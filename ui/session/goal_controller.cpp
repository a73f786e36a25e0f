#include "ui/session/goal_controller.h"

#include "core/document/lesson.h"

namespace sodalab {

GoalController::GoalController(const Document& document, const RunController& runs) : document_(document), runs_(runs) {
    connect(&document, &Document::changed, this, [this](Change how) {
        if (how == Change::Opened) followStep();
    });
    connect(&document, &Document::lessonChanged, this, [this] {
        if (goal_ == (document_.stepSpec() != nullptr ? document_.stepSpec()->goal : "")) return;
        followStep();
        if (!runs_.isBusy()) judgeRun();
    });
    connect(&runs, &RunController::runChanged, this, &GoalController::judgeRun);
    followStep();
}

void GoalController::followStep() {
    stop_.request_stop();
    stop_ = {};
    judged_.reset();
    const LessonStep* step = document_.stepSpec();
    goal_ = step != nullptr ? step->goal : "";
    state_ = {};
    if (!goal_.empty())
        state_.conditions =
            conditionsOf(*step, uncheckedStepScenario(document_.lesson(), document_.step().value_or(0)));
    emit changed();
}

void GoalController::judgeRun() {
    const std::shared_ptr<const Run>& run = runs_.run();
    if (state_.conditions.empty() || !run || run->isGrowing() || judged_.lock() == run->setup) return;
    judged_ = run->setup;
    worker_.post([this, run, conditions = state_.conditions, learner = document_.stepSpec()->goalLearner,
                  number = ++latest_, stop = stop_.get_token()] {
        GoalState state{conditions};
        try {
            state = judge(conditions, learner, *run, {stop});
        } catch (const std::exception&) {
            for (Condition& condition : state.conditions) condition.value = undefined;  // it is not met, then
        }
        later(this, [this, state, number, stop] {
            finished_ = number;
            if (stop.stop_requested()) return;
            state_ = state;
            emit changed();
        });
    });
}

}  // namespace sodalab
