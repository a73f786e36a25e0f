#pragma once

#include "core/scenario/scenario.h"
#include "core/support/parallel.h"

namespace sodalab {

/// A parameter that a person moves while the rounds arrive. It becomes a data column of the same name, so the formula
/// stays as it is and the run saves and replays like any other.

/// The scenario with the parameter, or the inline column, as a column that holds one value in all rounds. ℓ, μ and
/// the step sizes are fixed to suit every value in `reach`: as estimates they would follow the later rounds, and so
/// change the earlier ones. Throws InputError.
Scenario readyToRecord(const Scenario& scenario, const std::string& name, Interval reach, const Job& job = {});

/// The column takes the value from this round on.
void record(Scenario& scenario, const std::string& name, int round, double value);

/// Turns an inline column into a parameter with its first value.
void makeParameter(Scenario& scenario, const std::string& name, Interval reach);

}  // namespace sodalab
