#include "ui/session/method_edits.h"

#include <fmt/core.h>

#include "core/scenario/edit.h"
#include "core/scenario/method_settings.h"
#include "ui/session/game_edits.h"

namespace sodalab {

void addLearner(Scenario& scenario, const AlgorithmRef& algorithm) {
    scenario.learners.emplace_back().follow(*findAlgorithm(algorithm->key, scenario.methods));
}

void copyAndChange(Scenario& scenario, LearnerSpec model, const LearnerPlan* plan) {
    const Algorithm& original = *model.algorithm;
    MethodSpec copy = original.spec;
    copy.rule = ruleInputsOf(scenario, model, {}).algorithm->spec.rule;
    copy.family = copy.summary = copy.source = "";
    for (MethodParameter& parameter : copy.parameters) parameter.value = model.allParameters().at(parameter.name);
    const bool isOwn = std::ranges::count(scenario.methods, model.algorithm) > 0;
    const std::string name = (isOwn ? "" : "my-") + original.spec.name;
    const std::string title = (isOwn ? "" : "My ") + std::string(original.label);
    for (int number = 1; findAlgorithm(copy.name, scenario.methods) != nullptr; ++number) {
        copy.name = number > 1 ? fmt::format("{}-{}", name, number) : name;
        copy.title = number > 1 ? fmt::format("{} {}", title, number) : title;
    }
    putMethod(scenario, copy);

    // onlineGDmax's "auto" steps are not a formula in SODA's.
    if (original.autoSteps == AutoSteps::Equal && plan != nullptr) {
        if (model.etaX.rule == StepSize::Rule::Auto) model.etaX = {StepSize::Rule::Fixed, plan->options.etaX};
        if (model.etaY.rule == StepSize::Rule::Auto) model.etaY = {StepSize::Rule::Fixed, plan->options.etaY};
    }
    LearnerSpec learner = model;
    learner.follow(*findAlgorithm(copy.name, scenario.methods));
    const LearnerSpec plain;
    learner.name = plain.name;
    learner.hidden = plain.hidden;
    learner.order = plain.order;
    learner.ascentSteps = plain.ascentSteps;
    learner.minibatch = plain.minibatch;
    learner.parameters.clear();
    learner.sigma = model.sigma;
    scenario.learners.push_back(std::move(learner));
    scenario.views[dashboardView].learner = learnerNames(scenario).back();
}

void removeMethod(Scenario& scenario, const std::string& name) {
    const auto follows = [&](const LearnerSpec& learner) { return learner.algorithm->key == name; };
    if (std::ranges::all_of(scenario.learners, follows))
        scenario.learners.insert(scenario.learners.end(), LearnerSpec());
    for (std::size_t i = scenario.learners.size(); i-- > 0;) {
        if (follows(scenario.learners[i]) && scenario.learners.size() > 1) removeLearner(scenario, i);
    }
    applySetting(scenario, "method." + name, codec::unset());
}

}  // namespace sodalab
