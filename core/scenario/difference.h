#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// The settings that lead from one valid scenario to another, as applySettings takes them. They cover the run alone:
/// no title, notes, views, pins or steps.
Value runDifference(const Scenario& from, const Scenario& to);

/// The same, with the views' settings too.
Value stepDifference(const Scenario& from, const Scenario& to);

}  // namespace sodalab
