#include <fmt/core.h>
#include <algorithm>
#include "core/support/text.h"
#include "core/sweep/analysis.h"
#include "core/toml/parser.h"
#include "ui/figures/axes.h"
#include "ui/figures/landscape.h"
#include "ui/figures/sweep_scene.h"

namespace sodalab {
namespace {

std::string capitalised(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

Axis measureAxis(const SweepScene& scene) {
    return {.name = scene.measure.key,
            .title = scene.measureTitle(),
            .log = scene.isAmount(),
            .mayBeLog = scene.isAmount()};
}

std::string slopeText(double slope) {
    return replaced(fmt::format("{:.2f}", std::round(100 * slope) / 100 + 0.0), "-", "−");
}

/// Straight on log-log axes, and with points enough for any others.
Curve lineOf(const PowerLaw& law, std::string name, Style style) {
    Curve line{std::move(name), "", style, {}, Curve::Kind::Aside};
    for (const double share : evenlySpaced({0, 1}, 33)) {
        const double value = law.over.low * std::pow(law.over.high / law.over.low, share);
        line.points.push_back({value, law.at(value)});
    }
    return line;
}

/// Beside the fit, a little above it, so that the eye can compare the slopes. Returns whether there is one.
bool addTheory(Figure& figure, const SweepScene& scene, std::size_t learner, const PowerLaw& fit) {
    const auto theory = theorySlope(scene.plan.axes[0], scene.measure, scene.setup.scenario.learners[learner]);
    if (!theory) return false;
    const double middle = std::sqrt(fit.over.low * fit.over.high);
    const double lift = 0.2 + 0.07 * std::abs(fit.slope) * std::log(fit.over.high / fit.over.low);
    const PowerLaw law{theory->slope, std::log(fit.at(middle)) + lift - theory->slope * std::log(middle), fit.over};
    Curve& line = figure.curves.emplace_back(lineOf(law, "theory", {Ink::Muted, Dash::Long, Marker::None, 1.5}));
    line.legend = fmt::format("Theorem {}'s slope", theory->theorem);
    line.total = labelText(theory->slope);
    line.kind = Curve::Kind::Data;
    return true;
}

void addStepLines(Figure& figure, const SweepScene& scene) {
    const std::size_t learner = sweepFocus(scene.setup.scenario);
    const auto step = scene.stepOn(0, learner);
    for (const auto& [rule, name, steps] : scene.namedSteps(learner)) {
        if (step == nullptr || rule == StepSize::Rule::Fixed ||
            !figure.x.limits.value_or(Interval()).contains(steps.*step))
            continue;
        const Style style{Ink::Text, rule == StepSize::Rule::Auto ? Dash::Short : Dash::DashDot, Marker::None, 1.2};
        figure.curves.push_back({name + " step",
                                 scene.legend(learner) + "'s " + name + " step",
                                 style,
                                 {{steps.*step, 1e-290}, {steps.*step, 1e290}},
                                 Curve::Kind::Aside});
    }
}

/// Says what hollow marks and crosses mean, if there are any.
void explainMarks(Figure& figure, const SweepScene& scene) {
    for (const Fate fate : {Fate::Capped, Fate::Diverged, Fate::Invalid}) {
        const auto hasIt = [&](const Curve& curve) { return std::ranges::count(curve.spots, fate, &Spot::fate) > 0; };
        if (std::ranges::any_of(figure.curves, hasIt))
            figure.patches.push_back({std::string(nameOf(fate)), {0, 0, fate}});
    }
    const auto hasValue = [](const Curve& curve) {
        return !curve.spots.empty() && std::ranges::any_of(curve.points, isFinite);
    };
    if (std::ranges::any_of(figure.curves, hasValue)) return;
    const bool waiting =
        std::ranges::count(scene.pointsOf(scene.shown.front()), Fate::Pending, &PointSummary::fate) > 0;
    figure.message = waiting ? "Running…" : "No run has a value for this measure";
}

}  // namespace

Figure sweepCurves(const SweepScene& scene) {
    const SweepAxis& axis = scene.plan.axes[0];
    Figure figure;
    figure.x = scene.axisOf(0);
    figure.y = measureAxis(scene);
    figure.title = capitalised(scene.measureTitle()) + " against " + figure.x.title;
    if (scene.plan.seeds > 1) figure.title += fmt::format(", with the range of {} seeds", scene.plan.seeds);
    bool hasTheory = false;
    for (const std::size_t learner : scene.shown) {
        const std::vector<PointSummary>& points = scene.pointsOf(learner);
        Curve curve{scene.setup.names[learner], scene.legend(learner), scene.styles[learner], {}};
        for (const std::size_t i : scene.rising(0)) {
            if (points[i].fate == Fate::Pending) continue;
            curve.points.push_back({axis.values[i], points[i].mean});
            curve.spots.push_back(scene.spot(learner, i));
            if (scene.plan.seeds > 1)
                curve.band.push_back(std::isfinite(points[i].mean) ? points[i].range : Interval{undefined, undefined});
        }
        const bool onLogs = figure.x.log && scene.isAmount() && scene.spec.log.value_or(true);
        if (const auto fit = onLogs ? fitPowerLaw(axis, points) : std::nullopt) {
            curve.total = "slope " + slopeText(fit->slope) + (fit->isPoor ? ", a poor fit" : "");
            const Style faint{curve.style.ink, Dash::Solid, Marker::None, 1, 0.45};
            if (!fit->isPoor) figure.curves.insert(figure.curves.begin(), lineOf(*fit, curve.name + " fit", faint));
            hasTheory = hasTheory || addTheory(figure, scene, learner, *fit);
        }
        figure.curves.push_back(std::move(curve));
    }
    if (const std::optional<double> edge = scene.measure.edge; edge && figure.x.limits)
        figure.curves.push_back({"edge of stability",
                                 "edge of stability",
                                 {Ink::Text, Dash::Long, Marker::None, 1.5},
                                 {{figure.x.limits->low, *edge}, {figure.x.limits->high, *edge}},
                                 Curve::Kind::Level});
    addStepLines(figure, scene);
    explainMarks(figure, scene);
    return figure;
}

Figure sweepFront(const SweepScene& scene) {
    Figure figure;
    figure.x = {.name = "calls", .title = scene.plan.seeds > 1 ? "mean gradient calls" : "gradient calls", .log = true};
    figure.y = measureAxis(scene);
    figure.title = capitalised(scene.measureTitle()) + " against its cost, with the Pareto fronts";
    std::vector<Curve> fronts;
    for (const std::size_t learner : scene.shown) {
        const std::vector<PointSummary>& points = scene.pointsOf(learner);
        const auto add = [&](Curve& curve, std::size_t i) {
            curve.points.push_back({points[i].gradientCalls, points[i].mean});
            curve.spots.push_back(scene.spot(learner, i));
        };
        Curve& front = fronts.emplace_back(
            Curve{scene.setup.names[learner] + " front", scene.legend(learner), scene.styles[learner], {}});
        std::vector<bool> onFront(points.size());
        std::vector<PointSummary> costs = points;
        for (PointSummary& point : costs) {
            point.mean *= scene.measure.sign();
            if (scene.plan.counts(point.fate)) point.fate = Fate::Converged;
        }
        for (const std::size_t i : paretoFront(costs)) {
            add(front, i);
            onFront[i] = true;
        }
        Curve rest{scene.setup.names[learner], "", scene.styles[learner], {}, Curve::Kind::Scatter};
        rest.style.strength = 0.45;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (!onFront[i] && std::isfinite(points[i].gradientCalls + points[i].mean)) add(rest, i);
        }
        figure.curves.push_back(std::move(rest));
        const auto lost =
            std::ranges::count_if(points, [](const PointSummary& point) { return point.fate < Fate::Capped; });
        if (lost > 0) front.remark = fmt::format(" ({} diverged or invalid)", countText(static_cast<double>(lost)));
    }
    figure.curves.insert(figure.curves.end(), fronts.begin(), fronts.end());
    explainMarks(figure, scene);
    return figure;
}

}  // namespace sodalab
