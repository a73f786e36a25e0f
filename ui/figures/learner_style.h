#pragma once

#include <vector>

#include "core/run/setup.h"
#include "ui/figures/figure.h"

namespace sodalab {

/// A colour, a dash and a marker for each learner, so that all stay visible where they coincide, and in grey print.
/// Hiding a learner changes no look.
std::vector<Style> learnerStyles(const Scenario& scenario);

/// The learner's name as a legend shows it, in HTML.
std::string learnerLegend(const Setup& setup, std::size_t learner);

}  // namespace sodalab
