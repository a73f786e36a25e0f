#include "core/scenario/binding.h"

#include <fmt/core.h>

#include "core/data/data_file.h"
#include "core/scenario/data_binding.h"
#include "core/scenario/training_source.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr int defaultRounds = 200;

int settleRounds(const Scenario& scenario, std::optional<std::size_t> rows) {
    const std::string place = scenario.origins.of("run.rounds");
    if (!rows) return scenario.run.rounds.value_or(defaultRounds);
    if (!scenario.run.rounds) {
        if (*rows <= limits::rounds) return static_cast<int>(*rows);
        throw InputError(place,
                         "the data's rows are past the limit of 1,000,000 rounds; set it to use the first rows only");
    }
    const int rounds = *scenario.run.rounds;
    if (static_cast<std::size_t>(rounds) <= *rows) return rounds;
    throw InputError(place,
                     fmt::format("{0} rounds need more than the data's {1} rows; write {1} or fewer", rounds, *rows));
}

void checkStart(const Scenario& s, const std::string& prefix, const std::vector<double>& x0,
                const std::vector<double>& y0) {
    const auto check = [&](char player, const std::vector<double>& start, std::size_t dimensions) {
        if (start.empty() || start.size() == dimensions || dimensions == 0) return;
        refuse(s, prefix + player + "0",
               fmt::format("{} has {} here; write {}", player, dimensions == 1 ? "one dimension" : "two dimensions",
                           dimensions == 1 ? "one number" : "two numbers, as in [1, 0.5]"));
    };
    check('x', x0, s.game.xRange.size());
    check('y', y0, s.game.ySet.bounds().size());
}

void checkLearners(const Scenario& s) {
    if (s.learners.empty()) refuse(s, "learner", "the list is empty; add a learner, or remove the key to get one SODA");
    if (s.learners.size() > limits::learners) {
        refuse(s, "learner", fmt::format("{} learners are past the limit of 16; remove some", s.learners.size()));
    }
    const std::vector<std::string> names = learnerNames(s);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string prefix = fmt::format("learner {}, ", i + 1);
        checkStart(s, prefix, s.learners[i].x0, s.learners[i].y0);
        if (std::ranges::find(names, names[i]) != names.begin() + static_cast<std::ptrdiff_t>(i)) {
            refuse(s, prefix + "name", fmt::format("two learners are named '{}'; rename one", abridged(names[i])));
        }
    }
    for (const auto& [view, spec] : s.views) {
        if (spec.learner.empty() || std::ranges::count(names, spec.learner) > 0) continue;
        refuse(s, "view." + view + ".learner",
               fmt::format("there is no learner '{}'; write {}", abridged(spec.learner), listOf(names)));
    }
}

void checkNames(const Scenario& s) {
    std::set<std::string> names;
    const auto claim = [&](const std::string& table, const std::string& name) {
        if (names.insert(name).second) return;
        refuse(s, table + name,
               fmt::format("'{}' is defined twice among parameters, parts and columns; rename one", name));
    };
    for (const Parameter& parameter : s.parameters) claim("params.", parameter.name);
    for (const NamedPart& part : s.game.parts) claim("game.where.", part.name);
    for (const auto& column : s.data.columns) claim("data.columns.", column.first);
    for (const auto& column : s.data.values) claim("data.values.", column.first);
    if (!s.data.columns.empty() && !s.data.table && s.data.file.empty()) {
        refuse(s, "data.columns", "these name the headers of a file, and there is none; add data.file");
    }
}

void checkGame(const Scenario& s) {
    if (s.training != TrainingSpec())
        refuse(s, "training.data",
               s.game.f.empty() ? R"(it is missing; under [training], write data = "thin-gap")"
                                : "there are settings for training, but this is a game with a formula; remove them");
    if (s.game.f.empty()) refuse(s, "game.f", R"(there is no formula; under [game], write f = "x*y - y^2/2")");
    if (s.game.xRange.empty()) refuse(s, "game.x_range", "it is missing; under [game], write x_range = [-2, 2]");
    for (std::size_t i = 0; i < s.learners.size(); ++i) {
        if (s.learners[i].minibatch)
            refuse(s, fmt::format("learner {}, minibatch", i + 1),
                   "only a network has samples to draw; in a game, give sigma");
    }
}

}  // namespace

void validate(const Scenario& scenario) {
    checkStart(scenario, "run.", scenario.run.x0, scenario.run.y0);
    checkLearners(scenario);
    checkNames(scenario);
}

BoundScenario bindGame(const Scenario& scenario, bool anyDimensions) {
    checkGame(scenario);
    validate(scenario);
    Scope scope;
    scope.anyDimensions = anyDimensions;
    scope.xDimensions = static_cast<int>(scenario.game.xRange.size());
    scope.yDimensions = scenario.game.ySet.dimensions();
    scope.adviceOnUnknown = "add it as a parameter";
    for (const Parameter& parameter : scenario.parameters) scope.parameters[parameter.name] = parameter.value;
    for (const NamedPart& part : scenario.game.parts) {
        scope.parts[part.name] = {part.text, scenario.origins.of("game.where." + part.name), "game.where." + part.name};
    }
    BoundScenario bound;
    offerColumns(scenario, scope, bound);
    if (bound.dataRows.value_or(0) > limits::rounds) {
        settleRounds(scenario, bound.dataRows);  // refuses before any cell is parsed
        bound.dataRows = limits::rounds;
    }
    bound.formula = bindFormula({scenario.game.f, scenario.origins.of("game.f"), "game.f"}, scope);
    bound.rounds = settleRounds(scenario, bound.dataRows);
    return bound;
}

BoundScenario bindTraining(const Scenario& scenario) {
    validate(scenario);
    BoundScenario bound;
    bound.rounds = settleTraining(scenario);
    if (const auto& table = scenario.training.table)
        bound.warnings = warningsOn(table->name(), table->sampleLayout(scenario.training.label, scenario.data.options));
    return bound;
}

}  // namespace sodalab
