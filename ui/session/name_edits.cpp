#include "ui/session/name_edits.h"

#include <fmt/core.h>

#include "core/formula/lexer.h"
#include "core/scenario/binding.h"
#include "core/scenario/codec.h"
#include "core/scenario/edit.h"
#include "core/support/text.h"
#include "ui/figures/game_text.h"

namespace sodalab {
namespace {

Syntax withInPlaceOf(Syntax syntax, const std::string& name, const Syntax& value) {
    if (syntax.kind == Syntax::Kind::Name && syntax.name == name) return value;
    for (Syntax& operand : syntax.operands) operand = withInPlaceOf(std::move(operand), name, value);
    return syntax;
}

void substitute(GameSpec& game, const Formula& formula, const std::string& name, const Syntax& value) {
    const auto rewrite = [&](std::string& text, const Syntax& syntax) {
        if (mentions(syntax, name)) text = plainText(withInPlaceOf(syntax, name, value));
    };
    rewrite(game.f, formula.syntax);
    for (NamedPart& part : game.parts) {
        if (formula.parts.contains(part.name)) rewrite(part.text, formula.parts.at(part.name));
    }
}

Syntax syntaxOf(const Value& value) {
    Syntax syntax;
    if (value.number < 0) {
        syntax.kind = Syntax::Kind::Negate;
        syntax.operands = {syntaxOf(Value::ofNumber(-value.number))};
        return syntax;
    }
    if (value.kind == Value::Kind::List) syntax.kind = Syntax::Kind::List;
    syntax.value = value.number;
    for (const Value& item : value.items) syntax.operands.push_back(syntaxOf(item));
    return syntax;
}

}  // namespace

void renameInGame(Scenario& scenario, const std::string& name, const std::string& wanted) {
    Scenario trial;
    definePart(trial, std::string(trimmed(wanted)), Value::ofText("0"));  // for its refusal of what is no name
    const std::string next = trial.game.parts.front().name;
    if (next == name) return;
    const Formula formula = bindGame(scenario).formula;
    if (formula.columns.contains(next) || formula.vectorColumns.contains(next))
        throw InputError("", fmt::format("'{}' is a column of the data; choose another name", next));
    Syntax renamed;
    renamed.kind = Syntax::Kind::Name;
    renamed.name = next;
    substitute(scenario.game, formula, name, renamed);
    for (Parameter& parameter : scenario.parameters) parameter.name = parameter.name == name ? next : parameter.name;
    for (NamedPart& part : scenario.game.parts) part.name = part.name == name ? next : part.name;
    for (std::string& axis : scenario.sweep.vary)
        axis = replaced(axis, fmt::format("params.{}=", name), fmt::format("params.{}=", next));
}

void removeFromGame(Scenario& scenario, const std::string& name) {
    const Formula formula = bindGame(scenario).formula;
    const auto parameter = std::ranges::find(scenario.parameters, name, &Parameter::name);
    if (parameter != scenario.parameters.end())
        substitute(scenario.game, formula, name,
                   syntaxOf(parameter->array ? codec::write(*parameter->array) : Value::ofNumber(parameter->value)));
    if (formula.parts.contains(name)) substitute(scenario.game, formula, name, formula.parts.at(name));
    std::erase_if(scenario.parameters, [&](const Parameter& each) { return each.name == name; });
    std::erase_if(scenario.game.parts, [&](const NamedPart& part) { return part.name == name; });
    std::erase_if(scenario.sweep.vary,
                  [&](const std::string& axis) { return axis.starts_with("params." + name + "="); });
}

void renameLearner(Scenario& scenario, std::size_t index, const std::string& wanted) {
    const std::vector<std::string> before = learnerNames(scenario);
    scenario.learners[index].name = trimmed(wanted);
    const std::vector<std::string> after = learnerNames(scenario);
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (i != index && after[i] != before[i]) scenario.learners[i].name = before[i];  // a numbered name must stay
    }
    const std::string& old = before[index];
    const std::string next = learnerNames(scenario)[index];
    const auto inText = [&](std::string& text) {
        text = replaced(text, "learner." + old + ".", "learner." + next + ".");
    };
    const auto inTable = [&](Value& table) {
        for (Value& setting : table.items) {
            inText(setting.key);
            if (setting.key.starts_with("view.") && setting.key.ends_with(".learner") && setting.text == old)
                setting.text = next;
        }
    };
    for (auto& view : scenario.views) view.second.learner = view.second.learner == old ? next : view.second.learner;
    std::ranges::for_each(scenario.sweep.vary, inText);
    std::ranges::for_each(scenario.pins.items, inTable);
    for (LessonStep& step : scenario.steps) {
        if (step.set.find("learner") != nullptr) continue;  // it has learners of its own
        inTable(step.set);
        inTable(step.answer);
        inText(step.goal);
        std::ranges::for_each(step.pin.items, inTable);
        std::ranges::for_each(step.sliders, inText);
        if (step.goalLearner == old) step.goalLearner = next;
    }
}

}  // namespace sodalab
