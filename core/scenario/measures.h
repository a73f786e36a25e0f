#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include "core/learner/options.h"

namespace sodalab {

struct Scenario;

/// The columns of a sweep's table that a run fills, in their order.
enum class Measure : std::uint8_t {
    Regret,
    RAvg,
    VariationX,
    VariationY,
    RegretBound,
    Iterations,
    GradientCalls,
    CappedRounds,
    Status,
    X1,
    X2,
    Y1,
    Y2,
    Accuracy,
    TestAccuracy,
    AttackedAccuracy
};

struct MeasureInfo {
    Measure measure;
    std::string_view key;
    std::string_view label;  // with subscripts as in V_x

    bool needsVariation() const { return measure >= Measure::VariationX && measure <= Measure::RegretBound; }
    bool isAccuracy() const { return measure >= Measure::Accuracy; }
    /// The measure times this is better the less it is.
    double sign() const { return isAccuracy() ? -1 : 1; }
    /// Whether the scenario's sweep has the column, and whether its runs fill it.
    bool isColumnOf(const Scenario& scenario) const;
    bool isFilledBy(const Scenario& scenario) const;
};

std::span<const MeasureInfo> measures();
/// In any letter case; "" is the regret. Throws an InputError with no place.
const MeasureInfo& findMeasure(std::string_view key);
/// The one that the scenario names, or else the regret; for a network, R_avg.
const MeasureInfo& measureOf(const Scenario& scenario);

}  // namespace sodalab
