#include "core/scenario/scenario.h"

#include <set>

#include "core/data/dates.h"
#include "core/support/error.h"

namespace sodalab {

bool DataSpec::operator==(const DataSpec& other) const {
    const auto same = [](const auto& a, const auto& b) {
        return a.first == b.first && (a.second == b.second || *a.second == *b.second);
    };
    const bool sameDates = dates == other.dates || (dates && other.dates && *dates == *other.dates);
    return sameDates && file == other.file && table == other.table && options == other.options &&
           columns == other.columns && vectors == other.vectors && credit == other.credit && ranges == other.ranges &&
           std::ranges::equal(values, other.values, same);
}

void LearnerSpec::follow(const AlgorithmRef& method) {
    if (method->takes(Knob::Estimates) != algorithm->takes(Knob::Estimates))
        sigma = method->takes(Knob::Estimates) ? 0.1 : 0;
    if (!method->takes(Knob::Noise)) sigma = 0;
    if (!method->takes(Knob::Until)) until.reset();
    std::erase_if(parameters, [&](const auto& own) {
        return std::ranges::count(method->parameters(), own.first, &MethodParameter::name) == 0;
    });
    algorithm = method;
}

NamedNumbers LearnerSpec::allParameters() const {
    NamedNumbers all = parameters;
    for (const MethodParameter& parameter : algorithm->spec.parameters)
        all.try_emplace(parameter.name, takes(Knob::AscentSteps) ? ascentSteps : parameter.value);
    return all;
}

std::string Origins::of(const std::string& key) const {
    if (places.contains(key)) return places.at(key);
    return source.empty() ? key : source + ", " + key;
}

void refuse(const Scenario& scenario, const std::string& key, const std::string& problem) {
    throw InputError(scenario.origins.of(key), problem);
}

std::vector<std::string> learnerNames(const Scenario& scenario) {
    std::set<std::string> taken;
    for (const LearnerSpec& learner : scenario.learners) taken.insert(learner.name);
    std::vector<std::string> names;
    for (const LearnerSpec& learner : scenario.learners) {
        std::string name = learner.name;
        for (int number = 1; learner.name.empty() && !taken.insert(name).second; ++number) {
            name = std::string(learner.algorithm->key) + (number > 1 ? "-" + std::to_string(number) : "");
        }
        names.push_back(name);
    }
    return names;
}

std::string learnerLabel(const Scenario& scenario, std::size_t learner) {
    std::string name = learnerNames(scenario)[learner];
    const Algorithm& algorithm = *scenario.learners[learner].algorithm;
    if (!name.starts_with(algorithm.key)) return name;
    const std::string rest = name.substr(algorithm.key.size());
    if (rest.empty()) return std::string(algorithm.label);
    const bool numbered = rest[0] == '-' && rest.find_first_not_of("0123456789", 1) == std::string::npos;
    return numbered ? std::string(algorithm.label) + " " + rest.substr(1) : name;
}

bool sameFunctions(const Scenario& a, const Scenario& b) {
    return a.game == b.game && a.training == b.training && a.parameters == b.parameters && a.data == b.data;
}

}  // namespace sodalab
