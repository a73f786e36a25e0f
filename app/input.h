#pragma once

#include "app/commands.h"
#include "core/run/setup.h"
#include "ui/session/opening.h"

namespace sodalab {

/// Whether a lesson's minor faults, such as a step's round past the end, are warnings or errors.
enum class Faults : std::uint8_t { Warn, Refuse };

/// The scenario that a command names, or with --step that step of it. A waiting step's playhead becomes the moment, and
/// --set has the last word.
OpenedScenario openInput(const ScenarioArgument& argument, Faults faults = Faults::Warn);

/// Counted from 0. Throws InputError if the scenario has no such step.
std::size_t stepIndex(const Scenario& lesson, int number);

/// Says so before a training that will take minutes. While the result lives, the samples need not be read again.
std::shared_ptr<const Setup> warnOfLength(const Scenario& scenario, int threads);

/// Refuses, before a run that may be long, a file that cannot be written, is named twice, or is one of the run's
/// inputs. An empty path and "-" are passed over.
void checkTargets(const std::vector<std::filesystem::path>& targets, const OpenedScenario& input);

}  // namespace sodalab
