#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include "core/learner/options.h"

namespace sodalab {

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
    Y2
};

struct MeasureInfo {
    Measure measure;
    std::string_view key;
    std::string_view label;  // with subscripts as in V_x

    bool needsVariation() const { return measure >= Measure::VariationX && measure <= Measure::RegretBound; }
    /// Whether a game of these dimensions has the column.
    bool isIn(std::size_t xDimensions, std::size_t yDimensions) const {
        return (measure != Measure::X2 || xDimensions == 2) && (measure != Measure::Y2 || yDimensions == 2);
    }
};

std::span<const MeasureInfo> measures();
/// In any letter case; "" is the regret. Throws an InputError with no place.
const MeasureInfo& findMeasure(std::string_view key);

}  // namespace sodalab
