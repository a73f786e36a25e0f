#include "core/document/goal.h"

#include <fmt/core.h>
#include <sstream>

#include "core/document/lesson.h"
#include "core/measures/measure.h"
#include "core/problem/kinds.h"
#include "core/run/classical_run.h"
#include "core/scenario/edit.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Relation = Condition::Relation;

Measures measuresOfGoals(const Scenario& scenario) {
    Measures measures = sweepMeasuresFor(traitsOf(scenario));
    std::erase_if(measures,
                  [](const Measure& measure) { return !measure.isFilled || measure.form == Measure::Form::Fate; });
    return measures;
}

Condition conditionOf(const std::string& clause) {
    // A longer sign comes before the shorter one that it starts with.
    constexpr auto signs = std::to_array<std::pair<std::string_view, Relation>>({{"<=", Relation::AtMost},
                                                                                 {"≤", Relation::AtMost},
                                                                                 {">=", Relation::AtLeast},
                                                                                 {"≥", Relation::AtLeast},
                                                                                 {"<", Relation::Below},
                                                                                 {">", Relation::Above},
                                                                                 {"==", Relation::Equal},
                                                                                 {"=", Relation::Equal}});
    for (const auto& [sign, relation] : signs) {
        const std::size_t at = clause.find(sign);
        if (at == std::string::npos) continue;
        const std::string name(trimmed(clause.substr(0, at)));
        const std::optional<double> bound = parseTypedNumber(clause.substr(at + sign.size()));
        if (bound && !name.empty()) return {.name = name, .relation = relation, .bound = *bound};
    }
    throw InputError("", fmt::format(R"('{}' is no condition; write a name, then <, <=, =, >= or >, then a number, )"
                                     R"(as in "regret < 0.5 and run.window <= 8")",
                                     abridged(trimmed(clause))));
}

void resolveName(Condition& condition, const Scenario& scenario) {
    std::vector<std::string> keys;
    for (const Measure& measure : measuresOfGoals(scenario)) {
        if (measure.key == condition.name) condition.label = measure.label.empty() ? measure.key : measure.label;
        keys.push_back(measure.key);
    }
    if (!condition.label.empty() || findStepSlider(scenario, condition.name)) return;
    throw InputError("",
                     fmt::format("'{}' is neither a measure of this step nor one of its numbers. The nearest measure "
                                 "is '{}'; a number is named as in learner.eta_x, run.window or params.a",
                                 abridged(condition.name), nearestWord(condition.name, keys)));
}

/// A key for all learners means the one that is judged.
double settingIn(const Setup& setup, std::size_t learner, const Key& key) {
    const bool isOwn = key.group == Group::Learner && key.owner.empty();
    const auto slider =
        findStepSlider(setup.scenario, isOwn ? "learner." + setup.names[learner] + "." + key.name : key.text);
    return slider ? valueInRun(*slider, setup) : undefined;
}

}  // namespace

const char* Condition::sign() const {
    return std::array{"<", "≤", "=", "≥", ">"}.at(static_cast<std::size_t>(relation));
}

bool Condition::holds() const {
    if (value == bound) return relation != Relation::Below && relation != Relation::Above;
    return (value < bound && relation < Relation::Equal) || (value > bound && relation > Relation::Equal);
}

std::vector<Condition> conditionsOf(const LessonStep& step, const Scenario& scenario) {
    std::vector<std::string> clauses;
    std::istringstream words(step.goal);
    for (std::string word; words >> word;) {
        const bool joins = lowerCase(word) == "and";
        if (clauses.empty() || joins) clauses.emplace_back();
        if (!joins) clauses.back() += word + " ";
    }
    constexpr std::size_t most = 6;
    if (clauses.size() > most) throw InputError("", "a goal has at most six conditions; remove some");
    std::vector<Condition> conditions;
    for (const std::string& clause : clauses) resolveName(conditions.emplace_back(conditionOf(clause)), scenario);
    return conditions;
}

GoalState judge(std::vector<Condition> conditions, const std::string& learner, const Run& run, const Job& job) {
    const Setup& setup = *run.setup;
    const Measures measures = measuresOfGoals(setup.scenario);
    const auto measureOf = [&](const Condition& condition) {
        return std::ranges::find(measures, condition.name, &Measure::key);
    };
    Run whole = run;
    whole.ghosts.clear();
    for (const Condition& condition : conditions) {
        const auto measure = measureOf(condition);
        if (measure == measures.end()) continue;
        if (measure->needsVariation) whole = withVariation(whole, Effort::Refined, job);
        if (measure->isClassical) whole = withClassical(whole, Depth::Totals, job);
    }
    GoalState best{conditions};
    std::ptrdiff_t mostMet = -1;
    const bool isRace = std::ranges::count(setup.scenario.learners, false, &LearnerSpec::hidden) > 1;
    for (std::size_t i = 0; i < setup.names.size(); ++i) {
        if (learner.empty() ? setup.scenario.learners[i].hidden : setup.names[i] != learner) continue;
        for (Condition& condition : conditions) {
            const auto measure = measureOf(condition);
            if (measure == measures.end()) {
                condition.value = settingIn(setup, i, condition.name);
            } else {  // a run that is cut short must not win by that (ruling 12)
                const bool isCutShort = run.traces[i].path->diverged() && !measure->isOfStability;
                condition.value = isCutShort ? undefined : measure->total({whole, i, job});
            }
        }
        const std::ptrdiff_t met = std::ranges::count_if(conditions, &Condition::holds);
        if (met > mostMet) best = {conditions, isRace ? setup.label(i) : ""};
        mostMet = std::max(mostMet, met);
    }
    return best;
}

void checkAnswers(const Scenario& lesson, const Job& job) {
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        const LessonStep& step = lesson.steps[i];
        if (step.answer.items.empty()) continue;
        const Scenario scenario = answeredScenario(lesson, i);
        const GoalState state =
            judge(conditionsOf(step, stepScenario(lesson, i)), step.goalLearner, solve(scenario, job), job);
        const auto missed = std::ranges::find_if_not(state.conditions, &Condition::holds);
        if (missed == state.conditions.end()) continue;
        throw InputError(
            placeOfStep(lesson, i, "answer"),
            fmt::format("with it, {} is {}, which misses the goal of {} {}; correct the answer or the goal",
                        missed->name, std::isnan(missed->value) ? "undefined" : roundedText(missed->value),
                        missed->sign(), roundedText(missed->bound)));
    }
}

}  // namespace sodalab
