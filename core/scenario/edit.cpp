#include "core/scenario/edit.h"

#include <fmt/core.h>

#include "core/data/dates.h"
#include "core/formula/lexer.h"
#include "core/formula/names.h"
#include "core/scenario/data_settings.h"
#include "core/scenario/input_files.h"
#include "core/scenario/method_settings.h"
#include "core/scenario/settings.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/toml/parser.h"

namespace sodalab {
namespace {

/// The spelling that formulas know a user's name by.
std::string formulaName(const std::string& name) {
    const auto canonical = canonicalName(name);
    if (!canonical) {
        throw InputError("",
                         fmt::format("'{}' cannot stand in a formula; use letters, digits and _, with a letter first",
                                     abridged(name)));
    }
    if (isReservedName(*canonical)) {
        throw InputError("", fmt::format("'{}' already has a meaning in formulas; choose another name", name));
    }
    return *canonical;
}

void readValue(const Value& value, Parameter& parameter) {
    const bool isPasted =
        value.kind == Value::Kind::Text && (parameter.array || value.text.find_first_of("[;\t\n") != std::string::npos);
    Array array;
    isPasted || value.kind == Value::Kind::List ? codec::read(value, {}, array)
                                                : codec::read(value, {}, array.entries[0]);
    if (array.shape.isNumber()) {
        parameter.value = array.entries[0];
        parameter.array.reset();
    } else {
        parameter = {parameter.name, 0, {}, {}, std::move(array)};
    }
}

void readParameter(const Value& value, Parameter& parameter) {
    if (value.kind != Value::Kind::Table) return readValue(value, parameter);
    codec::requireKeys(value, {"value", "min", "max"});
    if (value.find("value") == nullptr) codec::refuse(value, "{ value = 0.6, min = 0, max = 2 }");
    readValue(*value.find("value"), parameter);
    if (parameter.array && value.items.size() > 1)
        codec::refuse(value, "a vector or a matrix with no min and max, since it has no slider");
    if (const Value* min = value.find("min")) parameter.min = codec::number(*min);
    if (const Value* max = value.find("max")) parameter.max = codec::number(*max);
    if (parameter.min.value_or(-infinity) >= parameter.max.value_or(infinity))
        codec::refuse(value, "a min below the max");
}

void setParameter(Scenario& scenario, const std::string& name, const Value& value) {
    const auto found = std::ranges::find(scenario.parameters, formulaName(name), &Parameter::name);
    if (found != scenario.parameters.end() && codec::isUnset(value))
        return static_cast<void>(scenario.parameters.erase(found));
    if (found != scenario.parameters.end()) return readParameter(value, *found);
    if (value.kind == Value::Kind::Table) return defineParameter(scenario, name, value);
    std::vector<std::string> names;
    names.reserve(scenario.parameters.size());
    for (const Parameter& parameter : scenario.parameters) names.push_back(parameter.name);
    throw InputError("", fmt::format("there is no parameter '{}'{}. To add it, give it as {{ value = {} }}", name,
                                     names.empty() ? "" : "; the scenario has " + listOf(names, "and"),
                                     value.kind == Value::Kind::Text ? "1" : abridged(tomlText(value))));
}

void setPart(Scenario& scenario, const std::string& name, const Value& value) {
    auto& parts = scenario.game.parts;
    auto part = std::ranges::find(parts, formulaName(name), &NamedPart::name);
    if (part != parts.end() && codec::isUnset(value)) return static_cast<void>(parts.erase(part));
    if (part == parts.end()) part = parts.insert(part, {formulaName(name), ""});
    codec::read(value, {}, part->text);
}

void setHeaders(Scenario& scenario, const std::string& name, const Value& value) {
    const bool wasVector = scenario.data.vectors.erase(name) > 0;
    if (wasVector && codec::isUnset(value)) return;
    if (value.kind != Value::Kind::List) return codec::read(value, {}, scenario.data.columns[name]);
    if (value.items.empty() || value.items.size() > 1000)
        codec::refuse(value, R"(from 1 to 1,000 headers, as in ["north", "south"])");
    scenario.data.columns.erase(name);
    codec::read(value, {}, scenario.data.vectors[name]);
}

void setColumnValues(Scenario& scenario, const std::string& name, const Value& value) {
    if (codec::isUnset(value) && scenario.data.values.erase(formulaName(name)) > 0) return;
    if (value.kind != Value::Kind::List || value.items.empty())
        codec::refuse(value, "a list of numbers, one for each round");
    std::vector<double> numbers;
    numbers.reserve(value.items.size());
    for (const Value& item : value.items) numbers.push_back(codec::number(item));
    defineColumn(scenario, name, std::make_shared<const std::vector<double>>(std::move(numbers)));
    auto& dates = scenario.data.dates;
    if (dates && dates->seconds.size() != value.items.size()) dates.reset();  // they were those of other rows
}

void setStartCoordinate(Scenario& scenario, const Key& key, const Value& value) {
    const Set set = (key.is("x0") ? scenario.game.x : scenario.game.y).set();
    const Box& box = set.bounds();
    std::size_t k = 0;
    while (k < box.size() && key.coordinate != std::to_string(k + 1)) ++k;
    if (k == box.size()) {
        throw InputError(
            "", box.empty()
                    ? "this player has no coordinates here; give it a range first"
                    : fmt::format(
                          "the start has no such coordinate; end the key with .1{}",
                          box.size() == 1 ? "" : fmt::format(" {} .{}", box.size() == 2 ? "or" : "to", box.size())));
    }
    std::vector<double>& start = key.is("x0") ? scenario.run.x0 : scenario.run.y0;
    if (start.size() < box.size()) start = wholeStart(set, start);
    start[k] = codec::number(value, {-1e100, 1e100});
}

[[noreturn]] void refuseUnknownKey(const Scenario& scenario, const std::string& key) {
    std::vector<std::string> others = {"format",       "game",        "game.where",  "params",   "data",
                                       "data.columns", "data.values", "data.ranges", "run",      "learner",
                                       "sweep",        "view",        "step",        "training", "method"};
    if (std::ranges::count(others, key) > 0)
        throw InputError("", "this is no single setting; name a key such as run.window");
    for (const Parameter& parameter : scenario.parameters) others.push_back("params." + parameter.name);
    for (const auto& setting : learnerSettings()) others.push_back("learner." + setting.key);
    for (const auto& setting : scenarioSettings()) others.insert(others.begin(), setting.key);
    // A known key under the wrong table is nearer than any misspelling.
    static const std::map<std::string, std::string> symbols = {{"T", "rounds"}, {"w", "window"}, {"K", "ascent_steps"},
                                                               {"M", "bound"},  {"L", "ell"},    {"N", "batch"}};
    const std::string last = key.substr(key.rfind('.') + 1);
    const std::string tail = "." + (symbols.contains(last) ? symbols.at(last) : last);
    const auto moved = std::ranges::find_if(others, [&](const std::string& known) { return known.ends_with(tail); });
    codec::refuseKey(key, moved == others.end() ? others : std::vector{*moved});
}

void dispatch(Scenario& scenario, const Key& key, const Value& value, const std::string& place) {
    switch (key.group) {
        case Group::Parameter: return setParameter(scenario, key.name, value);
        case Group::Part: return setPart(scenario, key.name, value);
        case Group::Header: return setHeaders(scenario, formulaName(key.name), value);
        case Group::Row: return setRowsCell(scenario, key.name, value);
        case Group::Range: return codec::read(value, {}, scenario.data.ranges[formulaName(key.name)]);
        case Group::Values: return setColumnValues(scenario, key.name, value);
        case Group::Rule: return setMethodKey(scenario, key, value);
        case Group::Learner: return setOnLearners(scenario, key, value, place);
        case Group::Coordinate: return setStartCoordinate(scenario, key, value);
        case Group::View:
            scenario.origins.places.try_emplace("view." + key.owner, place);
            return findSetting(viewSettings(), key.name).set(scenario.views[key.owner], value);
        default: break;
    }
    if (key.text == "learner" && value.kind == Value::Kind::List) return setLearners(scenario, value);
    if (settingAt(key) == nullptr) refuseUnknownKey(scenario, key.text);
    findSetting(scenarioSettings(), key.text).set(scenario, value);
}

Typed typedAs(const Key& key) {
    if (key.group == Group::Part || key.group == Group::Header || key.group == Group::Row) return Typed::AsText;
    return settingAt(key) != nullptr ? settingAt(key)->typed : Typed::Plainly;
}

std::optional<Value> asToml(std::string_view text) {
    try {
        const Value table = parseToml(fmt::format("v = {}", text), "");
        return table.items.size() == 1 ? std::optional(table.items[0]) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

void defineParameter(Scenario& scenario, const std::string& name, const Value& value) {
    Parameter parameter{formulaName(name), 0, {}, {}};
    if (std::ranges::count(scenario.parameters, parameter.name, &Parameter::name) > 0) {
        throw InputError("", fmt::format("'{}' is a parameter already; remove one of the two", parameter.name));
    }
    readParameter(value, parameter);
    scenario.parameters.push_back(parameter);
}

void definePart(Scenario& scenario, const std::string& name, const Value& value) {
    codec::read(value, {}, scenario.game.parts.emplace_back(NamedPart{formulaName(name), ""}).text);
}

void defineColumn(Scenario& scenario, const std::string& name, Column values) {
    loadData(scenario);
    if (scenario.data.table) scenario = withDataInside(scenario);  // a file and inline columns exclude each other
    scenario.data.values[formulaName(name)] = std::move(values);
}

void applySetting(Scenario& scenario, const Key& key, const Value& value, const std::string& place) {
    const std::string where = place.empty() ? key.text : place;
    try {
        dispatch(scenario, key, value, where);
    } catch (const InputError& error) {
        throw InputError(where, error.problem(), error.interpretations());
    }
    scenario.origins.places[key.text] = where;
}

void applySettings(Scenario& scenario, const Value& table, const std::string& place) {
    const Scenario before = scenario;
    for (const Value& item : table.items) applySetting(scenario, item.key, item, place + ", " + item.key);
    matchLearnersOfViews(scenario);
    loadData(scenario);
    if (sameFunctions(scenario, before)) return;
    if (table.find("game.ell") == nullptr) scenario.stated.ell.reset();
    if (table.find("game.mu") == nullptr) scenario.stated.mu.reset();
    if (table.find("game.bound") == nullptr) scenario.stated.bound.reset();
}

Value typedValue(std::string_view text) {
    const std::string plain = replaced(std::string(trimmed(text)), "−", "-");
    if (const auto number = parseNumber(plain)) return Value::ofNumber(*number);
    if (auto value = asToml(plain)) return std::move(*value);
    const bool listLike = plain.find(", ") != std::string::npos || plain.starts_with('[');
    if (auto list = listLike ? asToml("[" + plain + "]") : std::nullopt) return std::move(*list);
    return Value::ofText(plain);
}

Value settingOf(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw InputError("--set " + abridged(assignment), "there is no '='; write KEY=VALUE, as in run.window=16");
    }
    const std::string key(trimmed(assignment.substr(0, equals)));
    std::string text(assignment.substr(equals + 1));
    // Where a list can stand, x0=1,2 is one, and no decimal comma.
    const Typed typed = key == "sweep.vary" && trimmed(text).starts_with('[') ? Typed::Plainly : typedAs(key);
    if (typed == Typed::AsList && text.find(',') != std::string::npos && text.find('[') == std::string::npos)
        text = "[" + text + "]";
    Value value = typed == Typed::AsText ? asToml(text).value_or(Value()) : typedValue(text);
    const bool isHeaders =
        Key(key).group == Group::Header && !value.items.empty() && value.items[0].kind == Value::Kind::Text;
    if (typed == Typed::AsText && value.kind != Value::Kind::Text && !isHeaders) value = Value::ofText(text);
    value.key = key;
    return value;
}

void applyAssignment(Scenario& scenario, std::string_view assignment) {
    const Value setting = settingOf(assignment);
    applySetting(scenario, setting.key, setting, "--set " + abridged(setting.key));
    matchLearnersOfViews(scenario);
}

}  // namespace sodalab
