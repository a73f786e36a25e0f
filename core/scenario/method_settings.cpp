#include "core/scenario/method_settings.h"

#include <fmt/core.h>
#include <cctype>

#include "core/formula/lexer.h"
#include "core/formula/names.h"
#include "core/rule/rule_graph.h"
#include "core/scenario/setting_fields.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

void setMethodParameter(MethodSpec& spec, const std::string& given, const Value& value) {
    const std::string name = canonicalName(given).value_or("");
    if (name.empty())
        throw InputError("", fmt::format("'{}' cannot stand in a rule; use letters, digits and _, with a letter first",
                                         abridged(given)));
    if (isTakenInRules(name) || std::ranges::count(learnerSettings(), name, &SettingInfo::key) > 0)
        throw InputError(
            "",
            fmt::format("'{}' has a meaning already, in rules or as a learner's setting; choose another name", given));
    auto found = std::ranges::find(spec.parameters, name, &MethodParameter::name);
    if (codec::isUnset(value))
        return static_cast<void>(std::erase_if(spec.parameters, [&](const auto& old) { return old.name == name; }));
    if (found == spec.parameters.end()) found = spec.parameters.insert(found, {name});
    if (spec.parameters.size() > limits::methodParameters)
        throw InputError("", "the method is past the limit of 32 parameters; write some as numbers");
    if (value.kind != Value::Kind::Table) return codec::read(value, {}, found->value);
    codec::requireKeys(value, {"value", "min", "max"});
    if (value.find("value") == nullptr) codec::refuse(value, "{ value = 0.5, min = 0, max = 1 }");
    *found = {name, codec::number(*value.find("value"))};
    if (const Value* min = value.find("min")) found->min = codec::number(*min);
    if (const Value* max = value.find("max")) found->max = codec::number(*max);
    if (found->min.value_or(-infinity) >= found->max.value_or(infinity)) codec::refuse(value, "a min below the max");
}

void checkMethodName(const std::string& name) {
    const auto isPlain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_' ||
               static_cast<unsigned char>(c) >= 0x80;
    };
    if (name.empty() || name.size() > 100 || !std::ranges::all_of(name, isPlain))
        throw InputError(
            "",
            fmt::format("'{}' cannot name a method; use up to 100 letters, digits and -, and put the rest in its title",
                        abridged(name)));
}

void relink(Scenario& scenario, const AlgorithmRef& algorithm) {
    for (LearnerSpec& learner : scenario.learners) {
        if (learner.algorithm->key == algorithm->key) learner.follow(algorithm);
    }
}

void dropMethod(Scenario& scenario, const std::string& name) {
    std::erase_if(scenario.methods, [&](const AlgorithmRef& own) { return own->key == name; });
    if (const AlgorithmRef* shipped = findAlgorithm(name); shipped != nullptr && (*shipped)->key == name)
        return relink(scenario, *shipped);
    if (std::ranges::any_of(scenario.learners,
                            [&](const LearnerSpec& learner) { return learner.algorithm->key == name; }))
        throw InputError("", fmt::format("a learner follows {}; remove that first", name));
}

/// "β₁" for beta1, in HTML.
std::string symbolOf(const std::string& name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const auto greek = greekLetter(name.substr(0, digits));
    if (!greek && digits > 1) return name;
    const std::string letter = greek ? toUtf8(std::u32string(1, *greek)) : name.substr(0, digits);
    return "<i>" + letter + "</i>" + (digits < name.size() ? "<sub>" + name.substr(digits) + "</sub>" : "");
}

}  // namespace

const std::vector<Setting<MethodSpec>>& methodSettings() {
    using fields::field;
    static const std::vector<Setting<MethodSpec>> settings = {
        field({"title"}, &MethodSpec::title),
        field({"family"}, &MethodSpec::family),
        field({"summary"}, &MethodSpec::summary),
        field({"source"}, &MethodSpec::source),
        {{"until"},
         [](MethodSpec& spec, const Value& value) {
             Until until{};
             codec::read(value, {}, until);
             spec.hasStopTest = until == Until::StopTest;
         },
         [](const MethodSpec& spec) { return codec::write(spec.hasStopTest ? Until::StopTest : Until::Steps); }},
        {{"simplices"},
         [](MethodSpec& spec, const Value& value) { codec::read(value, {}, spec.needsSimplices); },
         [](const MethodSpec& spec) { return spec.needsSimplices ? Value::ofFlag(true) : Value(); }},
        field({"auto_x"}, &MethodSpec::autoX),
        field({"auto_y"}, &MethodSpec::autoY),
        field({"start"}, &MethodSpec::start),
        field({"each_round"}, &MethodSpec::eachRound),
        field({"rule"}, &MethodSpec::rule),
    };
    return settings;
}

void setOnMethod(MethodSpec& spec, const std::string& key, const Value& value) {
    if (key.starts_with("params.")) return setMethodParameter(spec, key.substr(key.find('.') + 1), value);
    if (key != "params") return findSetting(methodSettings(), key, {"params"}).set(spec, value);
    codec::requireTable(value, "a table such as { beta = 0.5 }");
    for (const Value& item : value.items) setMethodParameter(spec, item.key, item);
}

Value valueOf(const MethodParameter& parameter) {
    return Value::ofTable()
        .with("value", Value::ofNumber(parameter.value))
        .with("min", codec::write(parameter.min))
        .with("max", codec::write(parameter.max));
}

Value valueOf(const MethodSpec& spec) {
    Value parameters = Value::ofTable();
    for (const MethodParameter& parameter : spec.parameters)
        parameters.with(parameter.name,
                        parameter.min || parameter.max ? valueOf(parameter) : Value::ofNumber(parameter.value));
    Value table = Value::ofTable();
    for (const auto& setting : methodSettings()) {
        if (setting.key == "start" && !spec.parameters.empty()) table.with("params", parameters);
        table.with(setting.key, setting.get(spec));
    }
    return table;
}

void putMethod(Scenario& scenario, MethodSpec spec) {
    checkMethodName(spec.name);
    const AlgorithmRef algorithm(std::move(spec));
    auto& own = scenario.methods;
    // Kept in the order of their names, so that the order of edits plays no part.
    const auto place =
        std::ranges::lower_bound(own, algorithm->key, {}, [](const AlgorithmRef& old) { return old->key; });
    if (place != own.end() && (*place)->key == algorithm->key) {
        *place = algorithm;
    } else if (const AlgorithmRef* like = findAlgorithm(algorithm->key, own);
               like != nullptr && (*like)->key != algorithm->key &&
               lowerCase((*like)->key) == replaced(lowerCase(algorithm->key), "_", "-")) {
        throw InputError("", fmt::format("'{}' reads as the method {}; spell it so, or choose another name",
                                         algorithm->key, (*like)->key));
    } else {
        own.insert(place, algorithm);
    }
    if (own.size() > limits::methods) throw InputError("", "the scenario is past the limit of 32 methods; remove some");
    relink(scenario, algorithm);
}

void setMethodKey(Scenario& scenario, const Key& key, const Value& value) {
    if (key.name.empty() && codec::isUnset(value)) return dropMethod(scenario, key.owner);
    if (key.name.empty()) {
        codec::requireTable(value, fmt::format("a table under [method.{}]", abridged(key.owner)));
        MethodSpec spec{key.owner};
        for (const Value& item : value.items) setOnMethod(spec, item.key, item);
        return putMethod(scenario, std::move(spec));
    }
    const AlgorithmRef* old = findAlgorithm(key.owner, scenario.methods);
    const bool isKnown = old != nullptr && (*old)->key == key.owner;
    if (!isKnown && key.name != "rule")
        throw InputError(
            "", fmt::format("there is no method '{0}'; to add it, set method.{0}.rule first", abridged(key.owner)));
    MethodSpec spec = isKnown ? (*old)->spec : MethodSpec{key.owner};
    setOnMethod(spec, key.name, value);
    putMethod(scenario, std::move(spec));
}

Setting<LearnerSpec> parameterSetting(const Algorithm& algorithm, const MethodParameter& parameter) {
    const double reach = std::max(1.0, std::abs(parameter.value));
    const bool whole = algorithm.counters.contains(parameter.name);
    SliderRange range{
        parameter.min.value_or(whole ? 1 : std::min(parameter.max.value_or(infinity), parameter.value) - reach)};
    range.high = parameter.max.value_or(std::max(range.low, parameter.value) + (whole ? 3 : 1) * reach);
    range.logarithmic = range.low > 0 && range.high >= 1000 * range.low;
    const codec::Allowed allowed =
        whole ? codec::wholeIn(-limits::loopPasses, limits::loopPasses) : codec::Allowed{-1e100, 1e100};
    return {{parameter.name, allowed, symbolOf(parameter.name), "A parameter of this learner's rule.", range},
            [allowed, name = parameter.name](LearnerSpec& learner, const Value& value) {
                if (codec::isUnset(value)) return static_cast<void>(learner.parameters.erase(name));
                learner.parameters[name] = codec::number(value, allowed);
            },
            [name = parameter.name](const LearnerSpec& learner) {
                return learner.parameters.contains(name) ? Value::ofNumber(learner.parameters.at(name)) : Value();
            }};
}

}  // namespace sodalab
