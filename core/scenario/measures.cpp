#include "core/scenario/measures.h"

#include <fmt/core.h>
#include <array>
#include "core/scenario/scenario.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab {

std::span<const MeasureInfo> measures() {
    static constexpr auto all = std::to_array<MeasureInfo>({
        {Measure::Regret, "regret", "regret"},
        {Measure::RAvg, "r_avg", "proxy R_avg"},
        {Measure::VariationX, "v_x", "variation V_x"},
        {Measure::VariationY, "v_y", "variation V_y"},
        {Measure::RegretBound, "regret_bound", "bound on the regret"},
        {Measure::Iterations, "iterations", "iterations"},
        {Measure::GradientCalls, "gradient_calls", "gradient calls"},
        {Measure::CappedRounds, "capped_rounds", "capped rounds"},
        {Measure::Status, "status", "share not capped or diverged"},
        {Measure::X1, "x1", "last x_1"},
        {Measure::X2, "x2", "last x_2"},
        {Measure::Y1, "y1", "last y_1"},
        {Measure::Y2, "y2", "last y_2"},
        {Measure::Accuracy, "accuracy", "accuracy"},
        {Measure::TestAccuracy, "test_accuracy", "test accuracy"},
        {Measure::AttackedAccuracy, "attacked_accuracy", "attacked accuracy"},
    });
    return all;
}

const MeasureInfo& findMeasure(std::string_view key) {
    std::vector<std::string> keys;
    for (const MeasureInfo& info : measures()) {
        if (key.empty() || lowerCase(trimmed(key)) == info.key) return info;
        keys.emplace_back(info.key);
    }
    throw InputError("", fmt::format("'{}' is no measure; write {}", abridged(key), listOf(keys)));
}

const MeasureInfo& measureOf(const Scenario& scenario) {
    return findMeasure(scenario.trains() && scenario.sweep.measure.empty() ? "r_avg" : scenario.sweep.measure);
}

bool MeasureInfo::isColumnOf(const Scenario& scenario) const {
    if (measure == Measure::X2) return scenario.game.xRange.size() == 2;
    if (measure == Measure::Y2) return scenario.game.ySet.dimensions() == 2;
    return scenario.trains() || !isAccuracy();
}

bool MeasureInfo::isFilledBy(const Scenario& scenario) const {
    if (!scenario.trains()) return isColumnOf(scenario);
    if (measure == Measure::AttackedAccuracy) return scenario.training.attackRadius.has_value();
    return isAccuracy() || measure == Measure::RAvg || (measure >= Measure::Iterations && measure <= Measure::Status);
}

}  // namespace sodalab
