#include <fmt/core.h>

#include "core/run/stability.h"
#include "ui/figures/axes.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

/// A game that changes is searched in evenly spaced rounds, and one that does not, once.
using EquilibriaByRound = std::map<int, std::shared_ptr<const Equilibria>>;

std::shared_ptr<const EquilibriaByRound> equilibriaOverRounds(const Scene& scene, const LearnerPlan& plan) {
    const Problem& problem = *plan.problem;
    const int most = problem.xSet.dimensions() + problem.ySet.dimensions() <= 10 ? 500 : 60;
    const int stride = changesWithRound(problem) ? (problem.rounds + most - 1) / most : problem.rounds;
    return scene.cache.get<EquilibriaByRound>(
        fmt::format("equilibria {}", plan.options.window), plan.landscape(), {}, [&] {
            EquilibriaByRound found;
            for (int t = problem.rounds; t > 0; t -= stride)
                found[t] = equilibriaOf(problem, plan.options.window, t, Thoroughness::ForPictures, scene.job);
            return found;
        });
}

Curve distanceCurve(const Scene& scene, std::size_t learner) {
    const auto found = equilibriaOverRounds(scene, scene.setup.plans[learner]);
    const auto distanceIn = [found, path = scene.run.traces[learner].path](int t) {
        return distanceToNearest(*found->lower_bound(t)->second, path->x.whole(t - 1), path->y.whole(t - 1));
    };
    if (!changesWithRound(*scene.setup.problem)) return scene.overRounds(learner, distanceIn);
    Curve curve{scene.setup.names[learner], scene.legend(learner), scene.styles[learner], {}};
    for (const auto& round : *found) {
        if (round.first <= scene.path(learner).rounds())
            curve.points.push_back({1.0 * round.first, distanceIn(round.first)});
    }
    return curve;
}

Curve gradientCurve(const Scene& scene, std::size_t learner) {
    const Path& path = scene.path(learner);
    const auto norms = scene.cache.get<std::vector<double>>(
        fmt::format("gradient norms {}", learner), scene.run.traces[learner].path, {}, [&] {
            const GradientNorm normAt(scene.setup.plans[learner], scene.job);
            std::vector<double> all;
            for (int t = 1; t <= path.rounds(); ++t, scene.job.advance(0))
                all.push_back(normAt(t, path.x.whole(t - 1), path.y.whole(t - 1)));
            return all;
        });
    return scene.overRounds(learner, [norms](int t) { return (*norms)[t - 1]; });
}

std::vector<Figure> drawDistance(const Scene& scene) {
    const bool ofGradient = scene.spec.show == "gradient";
    Figure figure =
        ofGradient
            ? scene.againstRounds("Gradient's norm", amountAxis("gradient_norm", "∥∇<i>F</i>∥", true))
            : scene.againstRounds("Distance to the nearest equilibrium", amountAxis("distance", "distance", true));
    bool isEmpty = true;
    for (const std::size_t learner : scene.shown) {
        Curve& curve =
            figure.curves.emplace_back(ofGradient ? gradientCurve(scene, learner) : distanceCurve(scene, learner));
        if (std::ranges::any_of(curve.points, isFinite)) isEmpty = false;
        if (!curve.points.empty() && isFinite(curve.points.back()) && curve.remark.empty())
            curve.total = labelText(curve.points.back()[1], 2);
    }
    if (isEmpty && !ofGradient && !scene.shown.empty())
        figure.message =
            "No stationary point was found inside the ranges. The gradient's norm, in this view's menu, also sees one "
            "on a wall.";
    return {std::move(figure)};
}

}  // namespace

View distanceView() {
    return {.name = "distance",
            .label = "Distance",
            .summary = "the distance to the nearest equilibrium, or the gradient's norm",
            .needs = &Traits::hasLandscape,
            .choices = {{"distance", "To the nearest equilibrium"}, {"gradient", "The gradient's norm"}},
            .draw = drawDistance,
            .isDear = true};
}

}  // namespace sodalab
