#include "core/scenario/difference.h"
#include "core/scenario/codec.h"
#include "core/scenario/data_settings.h"
#include "core/scenario/input_files.h"
#include "core/scenario/method_settings.h"
#include "core/scenario/settings.h"
#include "core/scenario/writer.h"

namespace sodalab {
namespace {

/// The value, or if it is absent, the one that resets the setting.
Value orBlank(const Value& value, const SettingInfo& setting) {
    if (value.kind != Value::Kind::Absent) return value;
    if (setting.key == "hidden" || setting.key == "run.classical" || setting.key == "simplices")
        return Value::ofFlag(false);
    if (setting.key == "training.features") return Value::ofList({});
    return setting.typed == Typed::AsText ? Value::ofText("") : codec::unset();
}

template <class Owner>
void addChanged(Value& table, const Setting<Owner>& setting, const Owner& from, const Owner& to,
                const std::string& prefix = "") {
    if (setting.get(from) != setting.get(to)) table.with(prefix + setting.key, orBlank(setting.get(to), setting));
}

/// A game's table needs none of this, since its columns are written out.
void addTableOptions(Value& table, const Scenario& from, const Scenario& to) {
    for (const auto& setting : tableSettings()) {
        if (setting.key != "data.rows") addChanged(table, setting, from, to);
    }
    if (from.data.options.rows == to.data.options.rows) return;
    table.with("data.rows", codec::unset());  // a step's keys are flat, so they add to the cells that are there
    for (const auto& [header, cell] : to.data.options.rows) table.with("data.rows." + header, Value::ofText(cell));
}

void addData(Value& table, const Scenario& from, const Scenario& to) {
    if (from.data == to.data) return;
    if (to.trains()) addTableOptions(table, from, to);
    const Scenario start = withDataInside(from);
    const Scenario end = withDataInside(to);
    const std::map<std::string, Column>& before = start.data.values;
    const std::map<std::string, Column>& after = end.data.values;
    for (const auto& [name, column] : after) {
        const bool same = before.contains(name) && *before.at(name) == *column;
        // The first inline column brings the file's other columns inside, so one is always written.
        if (!same || (from.data.table && table.items.empty()))
            table.with("data.values." + name, Value::ofNumbers(*column));
    }
    for (const auto& [name, entries] : end.data.vectors) {
        if (!start.data.vectors.contains(name) || start.data.vectors.at(name) != entries)
            table.with("data.columns." + name, codec::write(entries));
    }
    for (const auto& column : start.data.vectors) {
        if (!end.data.vectors.contains(column.first)) table.with("data.columns." + column.first, codec::unset());
    }
    for (const auto& [name, range] : to.data.ranges) {
        if (!from.data.ranges.contains(name)) table.with("data.ranges." + name, codec::write(range));
    }
    for (const auto& column : before) {
        if (!after.contains(column.first)) table.with("data.values." + column.first, codec::unset());
    }
    if (!after.empty()) addChanged(table, findSetting(scenarioSettings(), "data.dates"), start, end);
}

void addNames(Value& table, const Scenario& from, const Scenario& to) {
    for (const Parameter& parameter : from.parameters) {
        if (std::ranges::count(to.parameters, parameter.name, &Parameter::name) == 0)
            table.with("params." + parameter.name, codec::unset());
    }
    for (const Parameter& parameter : to.parameters) {
        const auto old = std::ranges::find(from.parameters, parameter.name, &Parameter::name);
        const Value value = parameter.array ? valueOf(parameter) : Value::ofNumber(parameter.value);
        if (old == from.parameters.end()) {
            table.with("params." + parameter.name, !parameter.array && (parameter.min || parameter.max)
                                                       ? valueOf(parameter)
                                                       : Value::ofTable().with("value", value));
        } else if (old->value != parameter.value || old->array != parameter.array) {
            table.with("params." + parameter.name, value);
        }
    }
    for (const NamedPart& part : to.game.parts) {
        if (std::ranges::count(from.game.parts, part) == 0)
            table.with("game.where." + part.name, Value::ofText(part.text));
    }
}

const MethodSpec* ownMethod(const Scenario& scenario, std::string_view name) {
    const auto found =
        std::ranges::find(scenario.methods, name, [](const AlgorithmRef& method) { return method->key; });
    return found == scenario.methods.end() ? nullptr : &(*found)->spec;
}

void addMethods(Value& table, const Scenario& from, const Scenario& to) {
    for (const AlgorithmRef& method : to.methods) {
        const MethodSpec& spec = method->spec;
        const MethodSpec* old = ownMethod(from, spec.name);
        if (old == nullptr || old->parameters != spec.parameters) {
            table.with("method." + spec.name, valueOf(spec));
            continue;
        }
        for (const auto& setting : methodSettings())
            addChanged(table, setting, *old, spec, "method." + spec.name + ".");
    }
}

void addLearners(Value& table, const Scenario& from, const Scenario& to) {
    const std::vector<std::string> names = learnerNames(to);
    const auto methodOf = [](const LearnerSpec& learner) {
        return std::pair(learner.algorithm->key, learner.algorithm->hasFastPath);
    };
    if (learnerNames(from) != names || !std::ranges::equal(from.learners, to.learners, {}, methodOf, methodOf)) {
        Value list = Value::ofList({});
        for (const LearnerSpec& learner : to.learners) list.items.push_back(valueOf(learner));
        table.with("learner", list);
        return;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        for (const auto& setting : settingsOf(to.learners[i])) {
            if (setting.key != "name" && setting.key != "colour")
                addChanged(table, setting, from.learners[i], to.learners[i], "learner." + names[i] + ".");
        }
    }
}

}  // namespace

Value runDifference(const Scenario& from, const Scenario& to) {
    Value table = Value::ofTable();
    addData(table, from, to);
    addNames(table, from, to);
    Scenario start = from;
    const bool newGame = !table.items.empty() || from.game != to.game;
    if (newGame) start.stated = {};
    // One set replaces another, so only the new one is named. With none, the box is unset.
    for (const auto player : {&GameSpec::x, &GameSpec::y}) {
        const Set::Shape shape = (to.game.*player).given.shape();
        if ((from.game.*player).given.shape() != shape)
            (start.game.*player).given = shape == Set::Shape::None ? Set::box({{-1, 1}}) : Set();
    }
    for (const auto& setting : scenarioSettings()) {
        const Group group = Key(setting.key).group;
        if (group == Group::Game || group == Group::Training || group == Group::Run)
            addChanged(table, setting, start, to);
    }
    addMethods(table, from, to);
    addLearners(table, from, to);
    for (const AlgorithmRef& method : from.methods) {
        if (ownMethod(to, method->key) == nullptr) table.with("method." + method->spec.name, codec::unset());
    }
    return table;
}

Value stepDifference(const Scenario& from, const Scenario& to) {
    Value table = runDifference(from, to);
    if (table.find("learner") == nullptr) {
        for (std::size_t i = 0; const std::string& name : learnerNames(to)) {
            addChanged(table, findSetting(learnerSettings(), "colour"), from.learners[i], to.learners[i],
                       "learner." + name + ".");
            ++i;
        }
    }
    for (const auto& setting : scenarioSettings()) {
        if (Key(setting.key).group == Group::Sweep) addChanged(table, setting, from, to);
    }
    std::map<std::string, ViewSpec> named = from.views;
    named.insert(to.views.begin(), to.views.end());
    for (const auto& [view, spec] : named) {
        for (const auto& setting : viewSettings())
            addChanged(table, setting, from.specOf(view), to.specOf(view), "view." + view + ".");
    }
    return table;
}

}  // namespace sodalab
