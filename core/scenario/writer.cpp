#include "core/scenario/writer.h"

#include "core/scenario/method_settings.h"
#include "core/scenario/settings.h"
#include "core/support/parallel.h"

namespace sodalab {
namespace {

void writeTable(std::string& text, const std::string& heading, const Value& table) {
    if (table.items.empty() && !heading.starts_with("[[")) return;
    if (!heading.empty()) text += "\n" + heading + "\n";
    for (const Value& item : table.items) text += tomlKey(item.key) + " = " + tomlText(item) + "\n";
}

template <class Owner>
Value tableOf(const std::vector<Setting<Owner>>& settings, const Owner& owner, Group group = Group::Top) {
    Value table = Value::ofTable();
    for (const Setting<Owner>& setting : settings) {
        const Key key = setting.key;
        if (key.group != group) continue;
        table.with(key.name, setting.get(owner));
    }
    return table;
}

template <class Items, class Add>
Value collect(const Items& items, Add add) {
    Value table = Value::ofTable();
    for (const auto& item : items) add(table, item);
    return table;
}

}  // namespace

Value valueOf(const Parameter& parameter) {
    if (parameter.array) return codec::write(*parameter.array);
    if (!parameter.min && !parameter.max) return Value::ofNumber(parameter.value);
    return Value::ofTable()
        .with("value", Value::ofNumber(parameter.value))
        .with("min", codec::write(parameter.min))
        .with("max", codec::write(parameter.max));
}

Value valueOf(const LearnerSpec& learner) {
    return tableOf(settingsOf(learner), learner);
}

std::string tomlOf(const Scenario& s) {
    std::string text = "format = " + std::to_string(scenarioFormat) + "\n";
    writeTable(text, "", tableOf(scenarioSettings(), s));
    writeTable(text, "[game]", tableOf(scenarioSettings(), s, Group::Game));
    writeTable(text, "[game.where]", collect(s.game.parts, [](Value& table, const NamedPart& part) {
                   table.with(part.name, Value::ofText(part.text));
               }));
    if (s.trains()) writeTable(text, "[training]", tableOf(scenarioSettings(), s, Group::Training));
    writeTable(text, "[params]", collect(s.parameters, [](Value& table, const Parameter& parameter) {
                   table.with(parameter.name, valueOf(parameter));
               }));
    writeTable(text, "[run]", tableOf(scenarioSettings(), s, Group::Run));
    for (const AlgorithmRef& method : s.methods)
        writeTable(text, "[method." + tomlKey(method->spec.name) + "]", valueOf(method->spec));
    for (const LearnerSpec& learner : s.learners) writeTable(text, "[[learner]]", valueOf(learner));
    writeTable(text, "[sweep]", tableOf(scenarioSettings(), s, Group::Sweep));
    for (const auto& [name, view] : s.views) writeTable(text, "[view." + name + "]", tableOf(viewSettings(), view));
    for (const LessonStep& step : s.steps) writeTable(text, "[[step]]", tableOf(stepSettings(), step));
    writeTable(text, "[data]", tableOf(scenarioSettings(), s, Group::Data));
    Value columns = Value::ofTable();
    for (const auto& [name, header] : s.data.columns) columns.with(name, Value::ofText(header));
    for (const auto& [name, headers] : s.data.vectors) columns.with(name, codec::write(headers));
    writeTable(text, "[data.columns]", columns);
    writeTable(text, "[data.ranges]", collect(s.data.ranges, [](Value& table, const auto& range) {
                   table.with(range.first, codec::write(range.second));
               }));
    writeTable(text, "[data.values]", collect(s.data.values, [](Value& table, const auto& column) {
                   table.with(column.first, Value::ofNumbers(*column.second));
               }));
    return text;
}

}  // namespace sodalab
