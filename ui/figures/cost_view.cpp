#include "ui/figures/axes.h"
#include "ui/figures/bound_curve.h"
#include "ui/figures/views.h"

namespace sodalab {

std::vector<Figure> costView(const Scene& scene) {
    const bool calls = scene.spec.show == "calls";
    const bool eachRound = scene.spec.show == "iterations";
    Figure figure =
        calls       ? scene.againstRounds("Gradient calls", {"gradient_calls_so_far", "calls so far", {}, false, true})
        : eachRound ? scene.againstRounds("Iterations per round", {"iterations", "iterations", {}, false, true})
                    : scene.againstRounds("Work", {"iterations_so_far", "iterations so far", {}, true, true});
    figure.y.whole = true;
    for (const std::size_t learner : scene.shown) {
        double total = 0;
        figure.curves.push_back(scene.overRounds(learner, [&](int t) {
            const RoundEnd& end = scene.path(learner).ends[t - 1];
            const auto spent = static_cast<double>(calls ? end.gradientCalls : end.iterations);
            total += spent;
            return eachRound ? spent : total;
        }));
        if (!scene.path(learner).diverged())
            figure.curves.back().total = countText(total) + (eachRound ? " in all" : "");
    }
    if (!calls && !eachRound) addBound(figure, scene, iterationTheorem(scene.run, scene.focus), iterationBound);
    return {std::move(figure)};
}

}  // namespace sodalab
