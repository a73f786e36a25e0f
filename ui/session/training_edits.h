#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// Starts afresh on these samples, with settings that are known to work on their kind: a built-in name, a folder of
/// IDX files or a table. A table's label is guessed. Throws InputError.
void trainOn(Scenario& scenario, const std::string& data);

/// The headers of the scenario's table; empty if it has none.
std::vector<std::string> labelChoices(const Scenario& scenario);

}  // namespace sodalab
