#pragma once

#include "core/measures/measure.h"
#include "core/sweep/outcome.h"
#include "core/sweep/sweep_axis.h"

namespace sodalab {

/// The runs of a sweep. Points count through the axes' values with the last axis fastest, and run r is seed r mod seeds
/// of point r div seeds.
struct SweepPlan {
    /// For all the scenario's learners; `learners` may be narrowed afterwards. Throws InputError.
    explicit SweepPlan(const Scenario& source);

    std::size_t points() const;
    std::size_t runs() const { return points() * seeds; }
    /// For each axis, the index of the point's value.
    std::vector<std::size_t> placeOf(std::size_t point) const;
    double valueAt(std::size_t point, std::size_t axis) const { return axes[axis].values[placeOf(point)[axis]]; }
    /// The number of columns, if there is none with this key.
    std::size_t columnOf(std::string_view key) const {
        return std::ranges::find(columns, key, &Measure::key) - columns.begin();
    }
    double seedOf(std::size_t run) const;
    /// "run.window=4 seed=2"
    std::string labelOf(std::size_t run) const;

    /// Whether such a run's measure can be compared. A slow problem's cap is a budget, so using it up is no failure.
    bool counts(Fate fate) const { return isSound(fate) || (fate == Fate::Capped && traits.isSlow); }

    /// Gives a scenario the point's settings. Throws InputError if one does not take its value.
    void applyPoint(Scenario& target, std::size_t point) const;
    /// With the chosen learners alone. Throws InputError.
    Scenario scenarioOf(std::size_t run) const;
    /// Whether the other plan's results are this one's too: the two differ only in what the axes set, or in looks.
    bool isAnsweredBy(const SweepPlan& other) const;

    /// All runs in an order that gives a whole picture early: every 2^k-th point first, and further seeds last.
    std::vector<std::size_t> coarseToFine() const;

    Scenario scenario;  // without what no run depends on
    std::vector<SweepAxis> axes;
    std::size_t seeds;
    Traits traits;
    Measures columns;
    Measure measure;
    std::vector<std::size_t> learners;
};

}  // namespace sodalab
