#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// Each throws InputError.

/// Of a parameter or a part, in the formulas too.
void renameInGame(Scenario& scenario, const std::string& name, const std::string& wanted);
/// Where a formula uses the parameter or the part, it gets its value in place of the name. So the game stays the same.
void removeFromGame(Scenario& scenario, const std::string& name);

/// In the views, pins, sweep and steps too. With no name, it is called after its algorithm again.
void renameLearner(Scenario& scenario, std::size_t index, const std::string& wanted);

}  // namespace sodalab
