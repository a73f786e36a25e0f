#include "ui/figures/axes.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

std::vector<Figure> drawCost(const Scene& scene) {
    const bool calls = scene.spec.show == "calls";
    const bool eachRound = scene.spec.show == "iterations";
    Figure figure = calls ? scene.againstRounds("Gradient calls", amountAxis("gradient_calls_so_far", "calls so far"))
                    : eachRound
                        ? scene.againstRounds("Iterations per round", amountAxis("iterations", "iterations"))
                        : scene.againstRounds("Work", amountAxis("iterations_so_far", "iterations so far", true));
    figure.y.whole = true;
    for (const std::size_t learner : scene.shown) {
        const auto spent = [path = scene.run.traces[learner].path, calls](int t) {
            return static_cast<double>(calls ? path->gradientCallsIn(t) : path->ends[t - 1].iterations);
        };
        const Path& path = scene.path(learner);
        const auto total = static_cast<double>(calls ? path.gradientCalls : path.iterations);
        figure.curves.push_back(scene.overRounds(learner, eachRound ? spent : runningSums(path.rounds(), spent)));
        if (!scene.path(learner).diverged())
            figure.curves.back().total = countText(total) + (eachRound ? " in all" : "");
    }
    if (!calls && !eachRound) scene.addBound(figure, Bounded::Iterations);
    return {std::move(figure)};
}

}  // namespace

View costView() {
    return {.name = "cost",
            .label = "Cost",
            .summary = "gradient calls and iterations",
            .choices = {{"calls", "Gradient calls in total"},
                        {"iterations", "Iterations per round"},
                        {"bound", "Iterations in total, and their bound", &Traits::hasConstants}},
            .draw = drawCost,
            .drawsVariation = true};
}

}  // namespace sodalab
