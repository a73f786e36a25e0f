#include "core/document/lesson.h"
#include <fmt/core.h>
#include "core/document/goal.h"
#include "core/formula/lexer.h"
#include "core/problem/kinds.h"
#include "core/run/setup.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/pins.h"
#include "core/support/text.h"
#include "core/sweep/sweep_axis.h"

namespace sodalab {
namespace {

/// Whether the settings may read other data than the scenario that they are applied to.
bool mayReadOtherData(const Value& settings, const Scenario& from, const Scenario& to) {
    const auto hasTable = [](const Scenario& scenario) { return scenario.data.table || scenario.training.table; };
    return (hasTable(from) || hasTable(to)) && std::ranges::any_of(settings.items, [](const Value& setting) {
               const Key key = setting.key;
               return key.text == "run.rounds" || key.text == "training.data" || key.text == "game.f" ||
                      key.group == Group::Data || key.isUsersName();
           });
}

Scenario withRounds(Scenario scenario) {
    scenario.run.rounds = bindScenario(scenario).rounds;
    return scenario;
}

void carryPinsOver(Value& pins, const Scenario& exported, const Scenario& original) {
    for (std::size_t i = 0; i < pins.items.size(); ++i) {
        const Scenario wanted = pinnedScenario(original, i);
        if (mayReadOtherData(pins.items[i], original, wanted))
            pins.items[i] = runDifference(withRounds(exported), withRounds(wanted));
    }
}

/// Throws an InputError with no place.
StepSlider stepSlider(const Scenario& scenario, const Key& key) {
    std::vector<std::string> known;
    for (const Parameter& parameter : scenario.parameters) {
        if (parameter.array) continue;
        known.push_back("params." + parameter.name);
        if (key.group == Group::Parameter && canonicalName(key.name) == parameter.name)
            return {{key.text}, Value::ofNumber(parameter.value), &parameter};
    }
    StepSlider slider;
    if (key.group == Group::Learner) {
        slider.learners = learnersReachedBy(scenario, key);
        const Setting<LearnerSpec> setting = settingReachedBy(scenario, key);
        slider.info = setting;
        slider.value = shownValue(setting, scenario.learners[slider.learners.front()]);
    } else {
        const auto& setting = findSetting(scenarioSettings(), key.text, known);
        slider = {setting, setting.get(scenario)};
    }
    if (slider.info.label.empty())
        throw InputError(
            "",
            fmt::format("'{}' has no slider; name a number such as run.window, params.a or learner.eta_x", key.text));
    slider.info.key = key.text;
    return slider;
}

void checkGoal(const Scenario& lesson, std::size_t step, const Scenario& scenario) {
    const LessonStep& spec = lesson.steps[step];
    bool hasGoal = false;
    try {
        hasGoal = !conditionsOf(spec, scenario).empty();
    } catch (const InputError& error) {
        throw InputError(placeOfStep(lesson, step, "goal"), error.problem());
    }
    if (!hasGoal && (!spec.goalLearner.empty() || !spec.answer.items.empty()))
        throw InputError(placeOfStep(lesson, step, spec.goalLearner.empty() ? "answer" : "goal_learner"),
                         R"(the step has no goal; add one such as goal = "regret < 0.5", or remove this key)");
    if (const auto names = learnerNames(scenario);
        !spec.goalLearner.empty() && std::ranges::count(names, spec.goalLearner) == 0)
        throw InputError(placeOfStep(lesson, step, "goal_learner"),
                         fmt::format("there is no learner '{}'; write {}", abridged(spec.goalLearner), listOf(names)));
    if (!spec.answer.items.empty()) bindScenario(answeredScenario(lesson, step));
}

std::optional<Scenario> shownBy(const Scenario& lesson, std::size_t step) {
    try {
        return stepScenario(lesson, step);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string placeOfStep(const Scenario& lesson, std::size_t step, const char* key) {
    return lesson.origins.of(fmt::format("step {}, {}", step + 1, key));
}

Scenario uncheckedStepScenario(const Scenario& lesson, std::size_t step) {
    const LessonStep& spec = lesson.steps.at(step);
    Scenario scenario = lesson;
    scenario.steps.clear();
    scenario.pins = spec.pin;
    scenario.pinColours = spec.pinColours;
    if (spec.layout != Layout()) scenario.layout = spec.layout;
    const std::string place = placeOfStep(lesson, step, "set");
    scenario.origins = {place,
                        {{"pin", placeOfStep(lesson, step, "pin")}, {"views", placeOfStep(lesson, step, "views")}}};
    applySettings(scenario, spec.set, place);
    std::erase_if(scenario.views, [](const auto& view) { return view.second == ViewSpec(); });
    return scenario;
}

Scenario stepScenario(const Scenario& lesson, std::size_t step) {
    Scenario scenario = uncheckedStepScenario(lesson, step);
    bindScenario(scenario);
    for (std::size_t pin = 0; pin < scenario.pins.items.size(); ++pin) bindScenario(pinnedScenario(scenario, pin));
    try {
        for (const std::string& key : lesson.steps[step].sliders) stepSlider(scenario, key);
    } catch (const InputError& error) {
        throw InputError(placeOfStep(lesson, step, "sliders"), error.problem());
    }
    checkGoal(lesson, step, scenario);
    return scenario;
}

Scenario answeredScenario(const Scenario& lesson, std::size_t step) {
    const Scenario asked = uncheckedStepScenario(lesson, step);
    Scenario answered = asked;
    const std::string place = placeOfStep(lesson, step, "answer");
    answered.origins = {place, {}};
    applySettings(answered, lesson.steps[step].answer, place);
    holdPins(answered, asked);
    return answered;
}

std::vector<InputError> checkLesson(const Scenario& lesson, const std::function<void(const Scenario&)>& checkMore) {
    std::vector<InputError> faults;
    for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
        Scenario scenario;
        try {
            scenario = stepScenario(lesson, step);
            if (checkMore) checkMore(scenario);
        } catch (const InputError& error) {
            if (!lesson.resolution.present) throw;
            faults.push_back(error);
            continue;
        }
        try {
            if (scenario.layout.explores) readAxes(scenario, sweepOf(scenario));
        } catch (const InputError& error) {
            faults.emplace_back(placeOfStep(lesson, step, "views"), error.what());
        }
        const int rounds = bindScenario(scenario).rounds;
        if (lesson.steps[step].round.value_or(1) <= rounds) continue;
        faults.emplace_back(placeOfStep(lesson, step, "round"),
                            fmt::format("the step's run has no such round; write one from 1 to {}", rounds));
    }
    return faults;
}

void carryOver(Scenario& exported, const Scenario& original) {
    carryPinsOver(exported.pins, exported, original);
    for (std::size_t i = 0; i < original.steps.size(); ++i) {
        LessonStep& step = exported.steps[i];
        try {
            const Scenario wanted = stepScenario(original, i);
            if (mayReadOtherData(step.set, original, wanted))
                step.set = stepDifference(withRounds(exported), withRounds(wanted));
            carryPinsOver(step.pin, uncheckedStepScenario(exported, i), wanted);
        } catch (const InputError&) {
            step = original.steps[i];
        }
    }
}

void holdSteps(Scenario& edited, const Scenario& before) {
    for (std::size_t i = 0; i < std::min(edited.steps.size(), before.steps.size()); ++i) {
        if (shownBy(edited, i)) continue;
        if (const auto shown = shownBy(before, i)) edited.steps[i].set = stepDifference(edited, *shown);
    }
}

void captureStep(LessonStep& step, const Scenario& lesson, const Scenario& shown) {
    step.set = stepDifference(lesson, shown);
    if (step.set.items.empty()) step.set = {};
    step.pin = shown.pins;
    step.pinColours = shown.pinColours;
    step.layout = shown.layout;
    if (step.layout == Layout() && lesson.layout != Layout()) step.layout.views = {dashboardView};
    std::erase_if(step.sliders, [&](const std::string& key) { return !findStepSlider(shown, key); });
}

std::optional<StepSlider> findStepSlider(const Scenario& scenario, const std::string& key) {
    try {
        return stepSlider(scenario, key);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

double valueInRun(const StepSlider& slider, const Setup& setup) {
    const Key key = slider.info.key;
    if (slider.value.kind == Value::Kind::Number) return slider.value.number;
    if (key.text == "run.rounds") return setup.rounds;
    if (key.text == "run.max_inner") return setup.cap();
    if (key.text == "training.gamma") return setup.scenario.training.penalty();
    if (slider.learners.empty() || slider.learners.front() >= setup.plans.size()) return undefined;
    const LearnerOptions& options = setup.plans[slider.learners.front()].options;
    const std::map<std::string, double> values = {{"eta_x", options.etaX},
                                                  {"eta_y", options.etaY},
                                                  {"window", options.window},
                                                  {"delta", options.delta},
                                                  {"max_inner", options.maxInner}};
    return values.contains(key.name) ? values.at(key.name) : undefined;
}

}  // namespace sodalab
