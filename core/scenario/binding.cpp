#include "core/scenario/binding.h"

#include <fmt/core.h>

#include "core/data/data_file.h"
#include "core/formula/names.h"
#include "core/scenario/data_binding.h"
#include "core/scenario/rule_binding.h"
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
    const auto check = [&](char player, const std::vector<double>& start, int dimensions) {
        if (start.size() <= 1 || std::ssize(start) == dimensions || dimensions == 0) return;
        refuse(s, prefix + player + "0",
               dimensions == 1
                   ? fmt::format("{} has one dimension here; write one number", player)
                   : fmt::format("it has {0} numbers, and {1} has {2} dimensions here; write {2}, or one for all",
                                 start.size(), player, dimensions));
    };
    check('x', x0, s.game.x.dimensions());
    check('y', y0, s.game.y.dimensions());
}

void checkPlayer(const Scenario& s, char player, const PlayerSpec& spec) {
    const int dimensions = spec.dimensions();
    const auto check = [&](const char* key, bool given, std::ptrdiff_t count) {
        if (!given || count == dimensions) return;
        refuse(s, fmt::format("game.{}_{}", player, key),
               dimensions == 0
                   ? fmt::format("{0} has no set; give {0}_range, {0}_box, {0}_ball or {0}_simplex, or remove this key",
                                 player)
                   : fmt::format("this is for {} dimensions, and {}'s set or range has {}; make them agree", count,
                                 player, dimensions));
    };
    check("size", spec.size.has_value(), spec.size.value_or(0));
    check("range", spec.range.size() > 1 && spec.given.shape() != Set::Shape::Simplex, std::ssize(spec.range));
    check("labels", !spec.labels.empty(), std::ssize(spec.labels));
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
        if (const int k = coordinateNumber(name); k > 0 && k <= (name[0] == 'x' ? s.game.x : s.game.y).dimensions())
            refuse(
                s, table + name,
                fmt::format("'{}' is a coordinate of {} in a game of this size; choose another name", name, name[0]));
        if (names.insert(name).second) return;
        refuse(s, table + name,
               fmt::format("'{}' is defined twice among parameters, parts and columns; rename one", name));
    };
    for (const Parameter& parameter : s.parameters) claim("params.", parameter.name);
    for (const NamedPart& part : s.game.parts) claim("game.where.", part.name);
    for (const auto& column : s.data.columns) claim("data.columns.", column.first);
    for (const auto& column : s.data.vectors) claim("data.columns.", column.first);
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
    if (s.game.x.dimensions() == 0)
        refuse(s, "game.x_range",
               "it is missing; under [game], write x_range = [-2, 2], or give x_box, x_ball or x_simplex");
    checkPlayer(s, 'x', s.game.x);
    checkPlayer(s, 'y', s.game.y);
    for (std::size_t i = 0; i < s.learners.size(); ++i) {
        if (s.learners[i].minibatch)
            refuse(s, fmt::format("learner {}, minibatch", i + 1),
                   "only a network has samples to draw; in a game, give sigma");
    }
}

/// It refers to both arguments.
Scope scopeOf(const Scenario& scenario, BoundScenario& bound) {
    Scope scope;
    scope.xDimensions = scenario.game.x.dimensions();
    scope.yDimensions = scenario.game.y.dimensions();
    scope.adviceOnUnknown = "add it as a parameter";
    for (const Parameter& parameter : scenario.parameters)
        scope.parameters[parameter.name] = parameter.array.value_or(Array::ofNumber(parameter.value));
    for (const NamedPart& part : scenario.game.parts) {
        scope.parts[part.name] = {part.text, scenario.origins.of("game.where." + part.name), "game.where." + part.name};
    }
    offerColumns(scenario, scope, bound);
    return scope;
}

FormulaText formulaTextOf(const Scenario& scenario) {
    return {scenario.game.f, scenario.origins.of("game.f"), "game.f"};
}

}  // namespace

void validate(const Scenario& scenario) {
    checkStart(scenario, "run.", scenario.run.x0, scenario.run.y0);
    checkLearners(scenario);
    checkNames(scenario);
}

BoundScenario bindGame(const Scenario& scenario) {
    checkGame(scenario);
    validate(scenario);
    BoundScenario bound;
    const Scope scope = scopeOf(scenario, bound);
    if (bound.dataRows.value_or(0) > limits::rounds) {
        settleRounds(scenario, bound.dataRows);  // refuses before any cell is parsed
        bound.dataRows = limits::rounds;
    }
    bound.formula = bindFormula(formulaTextOf(scenario), scope);
    checkRules(scenario,
               {{{"ell", 1}, {"mu", 1}, {"kappa", 1}}, sideOf(scenario.game.x.set()), sideOf(scenario.game.y.set())});
    bound.rounds = settleRounds(scenario, bound.dataRows);
    return bound;
}

SizeHints sizeHintsOf(const Scenario& scenario) {
    BoundScenario bound;
    return sizeHintsOf(formulaTextOf(scenario), scopeOf(scenario, bound));
}

BoundScenario bindTraining(const Scenario& scenario) {
    validate(scenario);
    BoundScenario bound;
    bound.rounds = settleTraining(scenario);
    constexpr RuleSide any{limits::dimensions};  // the sizes are known only once the samples are read
    checkRules(scenario, {{}, any, any, false});
    if (const auto& table = scenario.training.table)
        bound.warnings = warningsOn(table->name(), table->sampleLayout(scenario.training.label, scenario.data.options));
    return bound;
}

}  // namespace sodalab
