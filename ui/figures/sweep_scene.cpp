#include "ui/figures/sweep_scene.h"

#include <fmt/core.h>
#include <numeric>
#include "core/scenario/edit.h"
#include "core/support/numbers.h"
#include "ui/figures/axes.h"
#include "ui/figures/learner_style.h"
#include "ui/figures/markup.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

using Lines = std::vector<std::pair<std::string, std::string>>;

/// A front has the calls on its other axis already.
Measure measureShown(Scenario scenario, const SweepPlan& plan) {
    if (scenario.sweep.measure == gradientCallsKey && sweepPictureOf(scenario, plan.axes) == SweepPicture::Front)
        scenario.sweep.measure.clear();
    return measureOf(scenario);
}

/// Finer than the powers of ten, where the range is short enough for that.
std::vector<double> logTicks(Interval range) {
    const double decades = std::log10(range.high / range.low);
    std::vector<double> ticks;
    for (auto power = static_cast<int>(std::floor(std::log10(range.low)));
         decades > 0.8 && decades < 4 && power <= std::log10(range.high); ++power) {
        for (const double mantissa : decades < 2.5 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0, 3.0})
            ticks.push_back(mantissa * std::pow(10, power));
    }
    return ticks;
}

/// It owns all that it reads, since a figure outlives its scene.
std::function<Lines(const Spot&)> describer(const SweepScene& scene) {
    std::vector<std::string> legends;
    legends.reserve(scene.setup.plans.size());
    for (std::size_t learner = 0; learner < scene.setup.plans.size(); ++learner)
        legends.push_back(scene.legend(learner));
    return [plan = std::make_shared<const SweepPlan>(scene.plan), summary = scene.summary, legends,
            measure = scene.measure, title = scene.measureTitle()](const Spot& spot) {
        const PointSummary& point =
            (*summary)[std::ranges::find(plan->learners, spot.learner) - plan->learners.begin()][spot.point];
        Lines lines = {
            {legends[spot.learner], point.fate == Fate::Pending ? "not run yet" : std::string(nameOf(point.fate))}};
        for (std::size_t axis = 0; axis < plan->axes.size(); ++axis)
            lines.emplace_back(axisTitle(plan->scenario, plan->axes[axis].key),
                               labelText(plan->valueAt(spot.point, axis), plan->axes[axis].whole ? 10 : 4));
        if (point.note) lines.emplace_back(escapedHtml(abridged(*point.note, 80)), "");
        if (!std::isfinite(point.gradientCalls)) return lines;
        if (measure.key != gradientCallsKey) lines.emplace_back(title, labelText(point.mean, 4));
        if (point.seeds > 1)
            lines.emplace_back(fmt::format("over {} seeds", point.seeds),
                               labelText(point.range.low) + " to " + labelText(point.range.high));
        lines.emplace_back("gradient calls", countText(point.gradientCalls));
        if (plan->traits.hasPoints && plan->traits.xCoordinates <= 2)
            lines.emplace_back("last <i>x</i>", pointText(point.x, plan->traits.xCoordinates, 4));
        return lines;
    };
}

}  // namespace

SweepPicture sweepPictureOf(const Scenario& scenario, std::span<const SweepAxis> axes) {
    const std::string show = scenario.specOf(sweepView).show;
    if (show == "front" || axes.size() > 2) return SweepPicture::Front;
    if (axes.size() == 1) return SweepPicture::Curves;
    const bool suitsBasins =
        std::ranges::all_of(axes, &Key::isStart, &SweepAxis::key) && scenario.sweep.measure.empty();
    return choiceShown(scenario, sweepView) == "basins" || (show != "measure" && suitsBasins) ? SweepPicture::Basins
                                                                                              : SweepPicture::Map;
}

std::size_t sweepFocus(const Scenario& scenario) {
    const std::vector<std::string> names = learnerNames(scenario);
    const auto indexOf = [&](const std::string& name) {
        return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    };
    if (const std::size_t named = indexOf(scenario.specOf(sweepView).learner); named < names.size()) return named;
    // A learner that an axis leaves alone would make a map of stripes.
    const auto rank = [&](std::size_t learner) {
        int missed = 0;
        for (const std::string& axis : scenario.sweep.vary) {
            try {
                const Key key = keyOfAxis(axis);
                if (key.group == Group::Learner && std::ranges::count(learnersReachedBy(scenario, key), learner) == 0)
                    ++missed;
            } catch (const InputError&) {
                continue;  // planning the sweep reports it
            }
        }
        return std::pair(missed, scenario.learners[learner].hidden);
    };
    std::size_t focus = 0;
    for (std::size_t learner = 1; learner < names.size(); ++learner) {
        if (rank(learner) < rank(focus)) focus = learner;
    }
    return focus;
}

SweepPlan planForPicture(const Scenario& scenario) {
    SweepPlan plan(scenario);
    const SweepPicture picture = sweepPictureOf(scenario, plan.axes);
    std::erase_if(plan.learners, [&](std::size_t learner) { return scenario.learners[learner].hidden; });
    if (picture == SweepPicture::Map || picture == SweepPicture::Basins || plan.learners.empty())
        plan.learners = {sweepFocus(scenario)};
    return plan;
}

std::string axisTitle(const Scenario& scenario, const Key& key) {
    const std::string symbol = "<i>" + mathHtml(symbolOf(key)) + "</i>";
    std::string title = key.group == Group::Parameter ? symbol : sweptSetting(scenario, key).label;
    if (key.isStart()) title = "start " + (key.coordinate.empty() ? "<i>" + key.name.substr(0, 1) + "</i>" : symbol);
    if (title.empty()) title = "stated " + symbol;
    if (key.owner.empty()) return title;
    const std::size_t learner = learnersReachedBy(scenario, key).front();
    return title + " of " + escapedHtml(abridged(learnerLabel(scenario, learner), 20));
}

SweepScene::SweepScene(const Setup& shownSetup, const SweepResults& results)
    : setup(shownSetup),
      plan(results.plan()),
      measure(measureShown(setup.scenario, plan)),
      spec(setup.scenario.specOf(sweepView)),
      summary(std::make_shared<const SweepSummary>(results.summary(measure))),
      shown(planForPicture(setup.scenario).learners),
      styles(learnerStyles(setup.scenario)) {}

const std::vector<PointSummary>& SweepScene::pointsOf(std::size_t learner) const {
    return summary->at(static_cast<std::size_t>(std::ranges::find(plan.learners, learner) - plan.learners.begin()));
}

std::string SweepScene::legend(std::size_t learner) const {
    return learnerLegend(setup, learner);
}

std::vector<std::size_t> SweepScene::rising(std::size_t axis) const {
    const std::vector<double>& values = plan.axes[axis].values;
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return values[i]; });
    return order;
}

Axis SweepScene::axisOf(std::size_t axis) const {
    const SweepAxis& swept = plan.axes[axis];
    std::vector<double> values = swept.values;
    std::ranges::sort(values);
    Axis result{swept.key.text, axisTitle(setup.scenario, swept.key)};
    result.log = swept.logarithmic;
    result.whole = swept.whole;
    const auto isRound = [](double value) { return roundedTo(value, 3) == value; };
    if (swept.logarithmic) result.ticks = logTicks({values.front(), values.back()});
    if (values.size() <= 11 && std::ranges::all_of(values, isRound)) result.ticks = values;
    const auto beyond = [&](double end, double next) {
        return swept.logarithmic ? end * std::sqrt(end / next) : end + (end - next) / 2;
    };
    result.limits = {values.front(), values.back()};
    if (values.size() > 1)
        result.limits = {beyond(values[0], values[1]), beyond(values.back(), values[values.size() - 2])};
    return result;
}

std::string SweepScene::measureTitle() const {
    return (plan.seeds > 1 && measure.form != Measure::Form::Fate ? "mean " : "") + mathHtml(measure.label);
}

std::vector<NamedSteps> SweepScene::namedSteps(std::size_t learner) const {
    const auto movesConstants = [](const SweepAxis& axis) {
        return axis.key.group == Group::Parameter || axis.key.group == Group::Game;
    };
    if (std::ranges::any_of(plan.axes, movesConstants)) return {};
    const LearnerPlan& own = setup.plans[learner];
    const NamedSteps present{StepSize::Rule::Fixed, "present", {own.options.etaX, own.options.etaY}};
    if (!setup.traits().hasConstants) return {present};
    return {present,
            {StepSize::Rule::Auto, "auto", setup.problem->autoSteps(*own.algorithm)},
            {StepSize::Rule::Theory, "theory", theorySteps(setup.constants(), *own.algorithm)}};
}

double StepSizes::*SweepScene::stepOn(std::size_t axis, std::size_t learner) const {
    const SweepAxis& swept = plan.axes[axis];
    if (!(swept.key.is("eta_x") || swept.key.is("eta_y")) ||
        std::ranges::count(learnersReachedBy(setup.scenario, swept.key), learner) == 0)
        return nullptr;
    return swept.key.is("eta_x") ? &StepSizes::x : &StepSizes::y;
}

ViewFigures buildSweepView(const Setup& setup, const SweepResults& results) {
    const std::size_t finished = results.finished();  // read first, so that the tag never claims more than is drawn
    const SweepScene scene(setup, results);
    const SweepPicture picture = sweepPictureOf(setup.scenario, scene.plan.axes);
    Figure figure =
        picture == SweepPicture::Curves
            ? sweepCurves(scene)
            : (picture == SweepPicture::Front ? sweepFront(scene) : sweepMap(scene, picture == SweepPicture::Basins));
    const ViewSpec& spec = scene.spec;
    if (!spec.title.empty()) figure.title = escapedHtml(spec.title);
    if (spec.xLimits) figure.x.limits = spec.xLimits;
    if (spec.yLimits) figure.y.limits = spec.yLimits;
    if (figure.y.mayBeLog) figure.y.log = spec.log.value_or(figure.y.log);
    if (finished < scene.plan.runs()) figure.tag = "unfinished";
    figure.showsTotals = true;
    figure.describe = describer(scene);
    fitAxes(figure);
    return {sweepView, {std::move(figure)}};
}

}  // namespace sodalab
