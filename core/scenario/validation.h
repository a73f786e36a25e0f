#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// Checks the keys against each other: dimensions, names, and the learners that views refer to. Throws InputError.
void validate(const Scenario& scenario);

}  // namespace sodalab
