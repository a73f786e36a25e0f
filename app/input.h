#pragma once

#include "app/commands.h"
#include "ui/session/opening.h"

namespace sodalab {

/// The scenario that a command names, or with --step that step of it. A waiting step's playhead becomes the moment, and
/// --set has the last word. Warns of a lesson's faults.
OpenedScenario openInput(const ScenarioArgument& argument);

/// Counted from 0. Throws InputError if the scenario has no such step.
std::size_t stepIndex(const Scenario& lesson, int number);

}  // namespace sodalab
