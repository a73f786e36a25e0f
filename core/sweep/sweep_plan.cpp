#include "core/sweep/sweep_plan.h"

#include <bit>
#include <numeric>
#include "core/problem/kinds.h"
#include "core/scenario/edit.h"
#include "core/support/numbers.h"

namespace sodalab {

namespace {

void keepLearners(Scenario& scenario, const std::vector<std::size_t>& kept) {
    const std::vector<LearnerSpec> all = std::exchange(scenario.learners, {});
    for (const std::size_t learner : kept) scenario.learners.push_back(all[learner]);
}

}  // namespace

SweepPlan::SweepPlan(const Scenario& source)
    : axes(readAxes(source, sweepOf(source))),
      seeds(static_cast<std::size_t>(source.sweep.seeds.value_or(1))),
      traits(traitsOf(source)),
      measure(measureOf(source)) {
    traits.measuresClassical = traits.measuresClassical || measure.isClassical;
    traits.measuresStability = measure.isOfStability;
    columns = totalsFor(traits);
    scenario.game = source.game;
    scenario.training = source.training;
    scenario.stated = source.stated;
    scenario.parameters = source.parameters;
    scenario.data = source.data;
    scenario.run = source.run;
    scenario.run.variation = measure.needsVariation;
    scenario.run.classical = traits.measuresClassical;
    scenario.methods = source.methods;
    scenario.learners = source.learners;
    const std::vector<std::string> names = learnerNames(source);

    for (std::size_t i = 0; i < names.size(); ++i) {
        scenario.learners[i].name = names[i];
        scenario.learners[i].hidden = false;
        learners.push_back(i);
    }
}

std::size_t SweepPlan::points() const {
    std::size_t count = 1;
    for (const SweepAxis& axis : axes) count *= axis.values.size();
    return count;
}

std::vector<std::size_t> SweepPlan::placeOf(std::size_t point) const {
    std::vector<std::size_t> place(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0; point /= axes[axis].values.size())
        place[axis] = point % axes[axis].values.size();
    return place;
}

double SweepPlan::seedOf(std::size_t run) const {
    const auto varied = static_cast<std::size_t>(
        std::ranges::find(axes, "run.seed", [](const SweepAxis& axis) { return axis.key.text; }) - axes.begin());
    const double first = varied < axes.size() ? valueAt(run / seeds, varied) : static_cast<double>(scenario.run.seed);
    return first + static_cast<double>(run % seeds);
}

std::string SweepPlan::labelOf(std::size_t run) const {
    std::string text;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        text += (axis > 0 ? " " : "") + axes[axis].key.text + "=" +
                roundedText(valueAt(run / seeds, axis), axes[axis].whole ? 16 : 4);
    return seeds > 1 ? text + " seed=" + exactText(seedOf(run)) : text;
}

void SweepPlan::applyPoint(Scenario& target, std::size_t point) const {
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        applySetting(target, axes[axis].key, Value::ofNumber(valueAt(point, axis)));
}

Scenario SweepPlan::scenarioOf(std::size_t run) const {
    Scenario result = scenario;
    applyPoint(result, run / seeds);
    applySetting(result, "run.seed", Value::ofNumber(seedOf(run)));
    keepLearners(result, learners);
    return result;
}

bool SweepPlan::isAnsweredBy(const SweepPlan& other) const {
    const auto sameAxis = [](const SweepAxis& a, const SweepAxis& b) {
        return a.key.text == b.key.text && a.values == b.values;
    };
    if (!std::ranges::equal(axes, other.axes, sameAxis) || seeds != other.seeds || learners != other.learners ||
        (traits.measuresStability && !other.traits.measuresStability))
        return false;
    // Every setting that can be swept takes the value 1.
    const auto settled = [this](Scenario plain) {
        for (const SweepAxis& axis : axes) applySetting(plain, axis.key, Value::ofNumber(1));
        keepLearners(plain, learners);
        plain.run.variation = plain.run.variation && scenario.run.variation;
        return plain;
    };
    return settled(scenario) == settled(other.scenario);
}

std::vector<std::size_t> SweepPlan::coarseToFine() const {
    std::vector<int> coarseness(points());
    for (std::size_t point = 0; point < coarseness.size(); ++point) {
        std::size_t bits = 0;
        for (const std::size_t index : placeOf(point)) bits |= index;
        coarseness[point] = std::countr_zero(bits);
    }
    std::vector<std::size_t> ordered(points());
    std::iota(ordered.begin(), ordered.end(), 0);
    std::ranges::stable_sort(ordered, std::greater(), [&](std::size_t point) { return coarseness[point]; });
    std::vector<std::size_t> order;
    order.reserve(runs());
    for (std::size_t seed = 0; seed < seeds; ++seed) {
        for (const std::size_t point : ordered) order.push_back(point * seeds + seed);
    }
    return order;
}

}  // namespace sodalab
