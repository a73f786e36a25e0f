#pragma once

#include <vector>

#include "core/scenario/scenario.h"
#include "ui/figures/figure.h"

namespace sodalab {

/// A colour, a dash and a marker for each learner, so that all stay visible where they coincide, and in grey print.
/// The first learner of each algorithm always looks the same.
std::vector<Style> learnerStyles(const Scenario& scenario);

}  // namespace sodalab
