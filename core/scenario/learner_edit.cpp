#include "core/scenario/learner_edit.h"

#include <fmt/core.h>

#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

std::size_t indexOfName(const std::vector<std::string>& names, const std::string& name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lowerCase(name), lowerCase);
    return static_cast<std::size_t>(found - names.begin());
}

std::size_t findLearner(const Scenario& scenario, const std::string& name) {
    const std::vector<std::string> names = learnerNames(scenario);
    if (const std::size_t index = indexOfName(names, name); index < names.size()) return index;
    throw InputError(
        "", fmt::format("there is no learner '{}'; the scenario has {}", abridged(name), listOf(names, "and")));
}

std::vector<AlgorithmRef> methodsFor(const Scenario& scenario) {
    std::vector<AlgorithmRef> all = scenario.methods;
    all.insert(all.end(), algorithms().begin(), algorithms().end());
    return all;
}

/// Who has the setting. Throws if nobody has.
std::string ownersOf(const Scenario& scenario, const std::string& key) {
    if (key == "steps") return R"(rules with until = "steps", such as online-gda)";
    if (key == "until") return "rules, such as online-gda";
    if (key == "sigma" || key == "noise") return "soda-sfo and to rules";
    std::vector<std::string> owners;
    for (const AlgorithmRef& algorithm : methodsFor(scenario)) {
        LearnerSpec other;
        other.follow(algorithm);
        if (settingOf(other, key)) owners.emplace_back(algorithm->key);
    }
    if (!owners.empty()) return listOf(owners, "and");
    std::vector<std::string> known;
    for (const LearnerSpec& each : scenario.learners) {
        for (const MethodParameter& parameter : each.algorithm->parameters()) known.push_back(parameter.name);
    }
    for (const auto& setting : learnerSettings()) known.push_back(setting.key);
    codec::refuseKey(key, known);
}

Setting<LearnerSpec> requireSetting(const Scenario& scenario, const LearnerSpec& learner, const std::string& key) {
    if (auto setting = settingOf(learner, key)) return std::move(*setting);
    throw InputError("", fmt::format("{} belongs to {}, and this learner is {}; remove it, or change {}", key,
                                     ownersOf(scenario, key), learner.algorithm->key,
                                     key == "steps" && learner.takes(Knob::Until) ? "until" : "the algorithm"));
}

AlgorithmRef algorithmNamed(const Scenario& scenario, const Value& value) {
    if (const AlgorithmRef* found = findAlgorithm(value.text, scenario.methods)) return *found;
    std::vector<std::string> keys;
    for (const AlgorithmRef& algorithm : methodsFor(scenario)) keys.emplace_back(algorithm->key);
    codec::refuse(value, fmt::format(R"("{}" or another that sodalab list names, or define it under [method.NAME])",
                                     nearestWord(lowerCase(value.text), keys)));
}

}  // namespace

void applyLearnerSetting(const Scenario& scenario, LearnerSpec& learner, const std::string& key, const Value& value) {
    if (key == "algorithm") return learner.follow(algorithmNamed(scenario, value));
    requireSetting(scenario, learner, key).set(learner, value);
}

std::vector<Value> inOrderOfReading(const Value& table) {
    std::vector<Value> items = table.items;
    std::ranges::stable_sort(
        items, {}, [](const Value& item) { return item.key == "algorithm" ? 0 : (item.key == "until" ? 1 : 2); });
    return items;
}

void setLearners(Scenario& scenario, const Value& list) {
    scenario.learners.clear();
    for (const Value& table : list.items) {
        codec::requireTable(table, R"(a list such as [{ algorithm = "soda" }])");
        LearnerSpec& learner = scenario.learners.emplace_back();
        learner.follow(*findAlgorithm(learner.algorithm->key, scenario.methods));
        for (const Value& item : inOrderOfReading(table)) applyLearnerSetting(scenario, learner, item.key, item);
    }
}

void setOnLearners(Scenario& scenario, const Key& key, const Value& value, const std::string& place) {
    for (const std::size_t i : learnersReachedBy(scenario, key)) {
        applyLearnerSetting(scenario, scenario.learners[i], key.name, value);
        scenario.origins.places[fmt::format("learner {}, {}", i + 1, key.name)] = place;
    }
}

std::vector<std::size_t> learnersReachedBy(const Scenario& scenario, const Key& key) {
    if (!key.owner.empty()) {
        const std::size_t learner = findLearner(scenario, key.owner);
        requireSetting(scenario, scenario.learners[learner], key.name);
        return {learner};
    }
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < scenario.learners.size(); ++i) {
        if (settingOf(scenario.learners[i], key.name)) reached.push_back(i);
    }
    // Where some learners are noisy, the exact ones beside them are there for comparison.
    const auto isExact = [&](std::size_t i) {
        return scenario.learners[i].sigma == 0 && !scenario.learners[i].takes(Knob::Estimates);
    };
    if ((key.is("sigma") || key.is("noise")) && !std::ranges::all_of(reached, isExact)) std::erase_if(reached, isExact);
    if (!reached.empty()) return reached;
    throw InputError("", fmt::format("no learner here has {}, which belongs to {}; add one, or drop the setting",
                                     key.name, ownersOf(scenario, key.name)));
}

Setting<LearnerSpec> settingReachedBy(const Scenario& scenario, const Key& key) {
    return requireSetting(scenario, scenario.learners[learnersReachedBy(scenario, key).front()], key.name);
}

void matchLearnersOfViews(Scenario& scenario) {
    const std::vector<std::string> names = learnerNames(scenario);
    for (auto& view : scenario.views) {
        const std::size_t index = indexOfName(names, view.second.learner);
        if (index < names.size()) view.second.learner = names[index];
    }
}

Value shownValue(const Setting<LearnerSpec>& setting, const LearnerSpec& learner) {
    const NamedNumbers parameters = learner.allParameters();
    return parameters.contains(setting.key) ? Value::ofNumber(parameters.at(setting.key)) : setting.get(learner);
}

}  // namespace sodalab
