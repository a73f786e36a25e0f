#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formula/formula.h"
#include "core/scenario/scenario.h"

namespace sodalab {

struct BoundScenario {
    Formula formula;
    int rounds = 0;
    std::optional<std::size_t> dataRows;
    std::vector<std::string> warnings;
    std::shared_ptr<const Dates> dates{};  // of the rounds
};

/// The checks that every kind of problem needs: dimensions, names, and the learners that views refer to.
void validate(const Scenario& scenario);

/// What bindScenario does for each kind of problem.
BoundScenario bindGame(const Scenario& scenario);
BoundScenario bindTraining(const Scenario& scenario);

/// Of a game whose formulas may not fit its sizes yet. Throws InputError.
SizeHints sizeHintsOf(const Scenario& scenario);

}  // namespace sodalab
