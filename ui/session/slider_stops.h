#pragma once

#include <vector>

#include "core/scenario/settings.h"

namespace sodalab {

/// The round values that a slider rests on, rising. A logarithmic slider starts with 0 if the setting allows it.
std::vector<double> sliderStops(SliderRange range, const codec::Allowed& allowed);

/// A parameter's own min and max, or else a range that suits its value.
SliderRange sliderRangeOf(const Parameter& parameter);

/// The position of the stop that is closest to the value.
int nearestStop(const std::vector<double>& stops, double value);

}  // namespace sodalab
