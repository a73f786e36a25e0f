#include "core/scenario/binding.h"

#include <fmt/core.h>

#include "core/data/data_file.h"
#include "core/scenario/data_binding.h"
#include "core/scenario/training_source.h"
#include "core/scenario/validation.h"
#include "core/support/limits.h"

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
