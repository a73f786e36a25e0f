#include "ui/session/slider_stops.h"

#include "core/support/numbers.h"

namespace sodalab {
namespace {

/// 0.30000000000000004 back to 0.3.
double tidy(double value) {
    return roundedTo(value, 12);
}

/// The least of 1, 2 or 5 times a power of ten that reaches the value.
double roundUp(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)));
    return tidy(unit * (value <= unit ? 1 : (value <= 2 * unit ? 2 : (value <= 5 * unit ? 5 : 10))));
}

}  // namespace

std::vector<double> sliderStops(SliderRange range, const codec::Allowed& allowed) {
    std::vector<double> stops = {range.low, range.high};
    const auto add = [&](double value) {
        value = allowed.whole ? std::round(value) : tidy(value);
        if (value > range.low && value < range.high) stops.push_back(value);
    };
    const double width = range.high - range.low;
    if (range.logarithmic || (allowed.whole && range.low >= 1 && width > 200)) {
        for (auto decade = static_cast<int>(std::floor(std::log10(range.low))); decade <= std::log10(range.high);
             ++decade) {
            for (const double tenths :
                 {10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 27, 30, 33, 36, 40, 45, 50, 55, 60, 65, 70, 80, 90}) {
                add(tenths * std::pow(10, decade - 1));
            }
        }
        if (allowed.least == 0 && !allowed.aboveLeast) stops.push_back(0);
    } else if (width > 0 && std::isfinite(width)) {
        const double step = allowed.whole ? std::max(1.0, roundUp(width / 200)) : roundUp(width / 200);
        for (int i = 0; i <= 200; ++i) add((std::ceil(range.low / step) + i) * step);
    }
    std::ranges::sort(stops);
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    return stops;
}

SliderRange sliderRangeOf(const Parameter& parameter) {
    const double reach = parameter.value == 0 ? 1 : roundUp(std::min(1e300, 2 * std::abs(parameter.value)));
    const double low =
        parameter.min.value_or(std::min(parameter.value > 0 ? 0 : -reach, parameter.max.value_or(infinity) - reach));
    return {low, parameter.max.value_or(std::max(reach, low + reach))};
}

int nearestStop(const std::vector<double>& stops, double value) {
    const auto nearest = std::ranges::min_element(stops, {}, [value](double stop) { return std::abs(stop - value); });
    return static_cast<int>(nearest - stops.begin());
}

}  // namespace sodalab
