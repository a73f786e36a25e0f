#pragma once

#include "core/measures/measure.h"
#include "core/sweep/sweep_results.h"

namespace sodalab {

/// What one learner's points say together. Only points at which all its runs were sound count.

/// mean ≈ e^intercept · value^slope
struct PowerLaw {
    double slope = 0;
    double intercept = 0;
    Interval over;        // the values that it was fitted to
    bool isPoor = false;  // the points stray from the line by more than 30%, as a root mean square

    double at(double value) const { return std::exp(intercept + slope * std::log(value)); }
};

/// Least squares on the logarithms. Empty with fewer than two points above zero.
std::optional<PowerLaw> fitPowerLaw(const SweepAxis& axis, std::span<const PointSummary> points);

struct TheorySlope {
    double slope;
    int theorem;
};

/// How the leading term of the paper's bound on the measure grows with the setting, where it has one.
std::optional<TheorySlope> theorySlope(const SweepAxis& axis, const Measure& measure, const LearnerSpec& learner);

/// The points that no other beats in both the measure and gradient calls, from the cheapest on.
std::vector<std::size_t> paretoFront(std::span<const PointSummary> points);

/// Runs that end near one another.
struct Basin {
    std::vector<double> end;  // the coordinates of x, then those of y
    std::vector<std::size_t> points;
};

/// The `most` largest, from left to right. Near means within 4% of each side of the players' sets.
std::vector<Basin> basinsOf(std::span<const PointSummary> points, const GameSpec& game, std::size_t most);

}  // namespace sodalab
