#pragma once

#include "core/scenario/settings.h"
#include "core/support/error.h"

namespace sodalab {

struct Setup;

/// A lesson is a scenario with steps. Steps count from 0 here, and from 1 in messages.

/// "lesson.toml, line 12, step 2, goal"
std::string placeOfStep(const Scenario& lesson, std::size_t step, const char* key);

/// The lesson's scenario with the step's settings, views and pins, and no steps. Throws an InputError that names the
/// step and its key.
Scenario stepScenario(const Scenario& lesson, std::size_t step);
/// The same before its formulas, pins, sliders and goal are checked.
Scenario uncheckedStepScenario(const Scenario& lesson, std::size_t step);
/// And with the answer to its goal on top.
Scenario answeredScenario(const Scenario& lesson, std::size_t step);

/// Tries every step. Throws InputError. A step whose round lies past the end of its run is only reported, since a
/// shorter run of a lesson is a fair thing to ask for. So is any faulty step of an export, whose run must reopen.
/// `checkMore` is handed each step's scenario, and may throw as well.
std::vector<InputError> checkLesson(const Scenario& lesson, const std::function<void(const Scenario&)>& checkMore = {});
/// `exported` is `original` with its data inside. This rewrites its pins and steps so that they still lead to the same
/// runs. A step that does not fit the original stays as it is written.
void carryOver(Scenario& exported, const Scenario& original);

/// After an edit of a lesson's scenario, rewrites each step that the edit has broken to show what it showed before.
void holdSteps(Scenario& edited, const Scenario& before);

/// Makes the step lead from the lesson's scenario to `shown`, and leaves its words and its playhead alone.
void captureStep(LessonStep& step, const Scenario& lesson, const Scenario& shown);

/// One setting that a step may name among its sliders.
struct StepSlider {
    SettingInfo info;  // with the whole key
    Value value;
    const Parameter* parameter = nullptr;
    std::vector<std::size_t> learners{};
};

/// Empty if the scenario has no such slider, as when an edit has taken its parameter or its learner away.
std::optional<StepSlider> findStepSlider(const Scenario& scenario, const std::string& key);
/// Its number, or the one that the run uses where the scenario gives none.
double valueInRun(const StepSlider& slider, const Setup& setup);

}  // namespace sodalab
