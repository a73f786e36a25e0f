#include "ui/session/lesson_edits.h"
#include <fmt/core.h>
#include "core/document/lesson.h"
#include "core/scenario/difference.h"
#include "core/scenario/learner_edit.h"
#include "core/scenario/settings.h"

namespace sodalab {
namespace {

using Then = Document::Then;

void capture(LessonStep& step, const Scenario& lesson, const Scenario& shown, const Staging& stage) {
    captureStep(step, lesson, shown);
    step.panel = stage.panel;
    step.round = step.iteration = std::nullopt;
    step.play.reset();
    if (!stage.pausedAt) return;
    step.round = stage.pausedAt->round;
    if (std::isfinite(stage.pausedAt->halfStep)) step.iteration = std::ceil(stage.pausedAt->halfStep) / 2;
}

}  // namespace

Moment momentOf(const LessonStep& step) {
    const bool atEnd = step.round && !step.plays();
    return {step.round.value_or(1), step.iteration ? 2.0 * *step.iteration : (atEnd ? infinity : 0)};
}

void addStep(Document& document, const Staging& stage) {
    constexpr std::size_t mostOffered = 3;
    document.editLesson(
        [&](Scenario& lesson) {
            const std::size_t place = document.step() ? *document.step() + 1 : lesson.steps.size();
            LessonStep step;
            step.title = fmt::format("Step {}", place + 1);
            // It keeps the sliders of the step before, and gains those that were moved since.
            const LessonStep* before = document.stepSpec();
            if (before != nullptr) step.sliders = before->sliders;
            const Value moved =
                runDifference(before != nullptr ? stepScenario(lesson, place - 1) : lesson, document.scenario());
            for (const std::string& key : sliderKeys(document)) {
                if (moved.find(key) != nullptr && step.sliders.size() < mostOffered &&
                    std::ranges::count(step.sliders, key) == 0)
                    step.sliders.push_back(key);
            }
            capture(step, lesson, document.scenario(), stage);
            lesson.steps.insert(lesson.steps.begin() + static_cast<std::ptrdiff_t>(place), std::move(step));
            return std::optional(place);
        },
        Then::ScreenIsStep);
}

void updateStep(Document& document, const Staging& stage) {
    const std::optional<std::size_t> step = document.step();
    if (!step) return;
    document.editLesson(
        [&, index = *step](Scenario& lesson) {
            capture(lesson.steps[index], lesson, document.scenario(), stage);
            return step;
        },
        Then::ScreenIsStep);
}

void removeStep(Document& document) {
    const std::optional<std::size_t> step = document.step();
    if (!step) return;
    document.editLesson(
        [index = *step](Scenario& lesson) {
            lesson.steps.erase(lesson.steps.begin() + static_cast<std::ptrdiff_t>(index));
            return lesson.steps.empty() ? std::nullopt : std::optional(std::min(index, lesson.steps.size() - 1));
        },
        Then::EnterStep);
}

void moveStep(Document& document, bool later) {
    const std::optional<std::size_t> step = document.step();
    if (!step || *step == (later ? document.lesson().steps.size() - 1 : 0)) return;
    document.editLesson(
        [index = *step, later](Scenario& lesson) {
            const std::size_t other = later ? index + 1 : index - 1;
            std::swap(lesson.steps[index], lesson.steps[other]);
            return std::optional(other);
        },
        Then::KeepScreen);
}

void rewordStep(Document& document, const std::function<void(LessonStep&)>& change, const QString& control) {
    const std::optional<std::size_t> step = document.step();
    if (!step) return;
    document.editLesson(
        [&, index = *step](Scenario& lesson) {
            change(lesson.steps[index]);
            return step;
        },
        Then::KeepScreen, control);
}

std::vector<std::string> sliderKeys(const Document& document) {
    const Scenario& scenario = document.scenario();
    std::vector<std::string> keys;
    if (!document.standsStill() || scenario.run.window > 1) keys.emplace_back("run.window");
    for (const Parameter& parameter : scenario.parameters) {
        if (document.uses(parameter.name) && !parameter.array) keys.push_back("params." + parameter.name);
    }
    if (scenario.hasStopTest()) keys.emplace_back("run.delta");
    if (!scenario.hasStopTest()) keys.insert(keys.end(), {"learner.eta_x", "learner.eta_y"});
    keys.emplace_back("run.rounds");
    const std::vector<std::string> names = learnerNames(scenario);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const LearnerSpec& learner = scenario.learners[i];
        for (const auto& setting : settingsOf(learner)) {
            if (!learner.hidden && !setting.label.empty() && shownValue(setting, learner).kind != Value::Kind::Absent)
                keys.push_back(fmt::format("learner.{}.{}", names[i], setting.key));
        }
    }
    return keys;
}

void rewordLesson(Document& document, const std::function<void(Scenario&)>& change, const QString& control) {
    const std::optional<std::size_t> step = document.step();
    if (!step) return document.edit(change, control);
    document.editLesson(
        [&](Scenario& lesson) {
            change(lesson);
            return step;
        },
        Then::KeepScreen, control);
}

void takeAnswer(Document& document) {
    const std::optional<std::size_t> step = document.step();
    if (!step) return;
    Scenario answered = answeredScenario(document.lesson(), *step);
    answered.origins = {};
    document.edit([&](Scenario& scenario) { scenario = answered; });
}

}  // namespace sodalab
