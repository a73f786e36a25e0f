#pragma once

#include "core/measures/measure.h"
#include "core/scenario/key.h"
#include "core/sweep/sweep_results.h"
#include "ui/figures/figure.h"

namespace sodalab {

enum class SweepPicture : std::uint8_t { Curves, Map, Basins, Front };

/// What view.sweep.show asks for, if the axes allow it.
SweepPicture sweepPictureOf(const Scenario& scenario, std::span<const SweepAxis> axes);
/// The learner of a map: view.sweep.learner, or else the first that is shown.
std::size_t sweepFocus(const Scenario& scenario);
/// Only the learners that the scenario's picture shows. Throws InputError.
SweepPlan planForPicture(const Scenario& scenario);

/// "window <i>w</i>"
std::string axisTitle(const Scenario& scenario, const Key& key);

/// A learner's steps by one rule. Fixed stands for its present ones.
struct NamedSteps {
    StepSize::Rule rule;
    std::string name;
    StepSizes steps;
};

/// What a sweep's figure is drawn from, with the helpers that all its kinds need.
struct SweepScene {
    /// The measure and the looks are the setup's scenario's, and may have changed since the results were planned.
    SweepScene(const Setup& shownSetup, const SweepResults& results);

    /// One of the plan's learners, by its number in the scenario.
    const std::vector<PointSummary>& pointsOf(std::size_t learner) const;
    Spot spot(std::size_t learner, std::size_t point) const { return {point, learner, pointsOf(learner)[point].fate}; }
    std::string legend(std::size_t learner) const;
    /// With room for a tile around each value.
    Axis axisOf(std::size_t axis) const;
    /// The indices of the axis's values, from the least to the greatest.
    std::vector<std::size_t> rising(std::size_t axis) const;
    /// "mean regret"
    std::string measureTitle() const;
    /// Whether the measure is an amount, which a log scale suits.
    bool isAmount() const { return measure.form <= Measure::Form::Count; }
    /// The learner's auto and theory steps and its present ones; none if the sweep changes them.
    std::vector<NamedSteps> namedSteps(std::size_t learner) const;
    /// The step that the axis gives this learner, if it is η_x or η_y.
    double StepSizes::*stepOn(std::size_t axis, std::size_t learner) const;

    const Setup& setup;
    const SweepPlan& plan;
    Measure measure;
    ViewSpec spec;
    std::shared_ptr<const SweepSummary> summary;
    std::vector<std::size_t> shown;
    std::vector<Style> styles;
};

Figure sweepCurves(const SweepScene& scene);
Figure sweepFront(const SweepScene& scene);
Figure sweepMap(const SweepScene& scene, bool ofBasins);

/// The figure of the results so far, for the setup of the scenario that they were planned from.
ViewFigures buildSweepView(const Setup& setup, const SweepResults& results);

}  // namespace sodalab
