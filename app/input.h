#pragma once

#include "app/commands.h"
#include "core/run/setup.h"
#include "ui/session/opening.h"

namespace sodalab {

/// What becomes of the faults of a lesson that can be played all the same.
enum class Faults : std::uint8_t { Warn, Refuse };

/// The scenario that a command names, or with --step that step of it. A waiting step's playhead becomes the moment, and
/// --set has the last word.
OpenedScenario openInput(const ScenarioArgument& argument, Faults faults = Faults::Warn);

/// Counted from 0. Throws InputError if the scenario has no such step.
std::size_t stepIndex(const Scenario& lesson, int number);

/// Says so before a training that will take minutes. While the result lives, the samples need not be read again.
std::shared_ptr<const Setup> warnOfLength(const Scenario& scenario, int threads);

}  // namespace sodalab
