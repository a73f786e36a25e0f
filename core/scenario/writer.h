#pragma once

#include <string>

#include "core/scenario/scenario.h"

namespace sodalab {

/// Its keys as they stand. To save a scenario, use scenarioText, which also sees to its data.
std::string tomlOf(const Scenario& s);

/// A parameter or a learner as the file holds it.
Value valueOf(const Parameter& parameter);
Value valueOf(const LearnerSpec& learner);

}  // namespace sodalab
