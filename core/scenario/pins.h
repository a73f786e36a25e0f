#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// The scenario of one of the pinned runs, with no views, pins or steps. Throws InputError.
Scenario pinnedScenario(const Scenario& scenario, std::size_t pin);

/// Pins the scenario's present run. Throws InputError if it is pinned already, or past the limit.
void pinRun(Scenario& scenario);
void unpinRun(Scenario& scenario, std::size_t pin);
void unpinAll(Scenario& scenario);

/// A pin is held as its difference from the scenario. After an edit, this rewrites them so that the ghosts stay put.
void holdPins(Scenario& edited, const Scenario& before);

}  // namespace sodalab
