#include <fmt/core.h>
#include "core/run/training_trace.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/views.h"

namespace sodalab {

std::vector<Figure> accuracyView(const Scene& scene) {
    const bool single = scene.spec.show == "terms";
    const bool againstCalls = scene.spec.show == "calls";
    Figure figure =
        single ? scene.againstRounds("Accuracy on each new batch", {"batch_accuracy", "accuracy", Interval{0, 1.02}})
               : scene.againstRounds("Average accuracy", {"accuracy", "accuracy", Interval{0, 1.02}});
    if (againstCalls) {
        figure.x = {"gradient_calls_so_far", "gradient calls", {}, false, true, true};
        figure.clock = Figure::Clock::Points;
    }
    for (const std::size_t learner : scene.shown) {
        const Trace& trace = scene.run.traces[learner];
        Curve curve = scene.overRounds(learner, [training = trace.training, single](int t) {
            return single ? training->rounds[t - 1]->accuracy : training->rounds[t - 1]->averageAccuracy;
        });
        if (againstCalls) {
            const auto calls = runningSums(trace.path->rounds(), [path = trace.path](int t) {
                return static_cast<double>(path->gradientCallsIn(t));
            });
            const auto at = [calls, training = trace.training](std::size_t row) {
                return Vec2{calls(static_cast<int>(row) + 1), training->rounds[row]->averageAccuracy};
            };
            const std::size_t count = curve.everyPoint().count;
            curve.points.clear();
            setPoints(curve, {count, at}, scene.job);
        }
        if (!single && curve.remark.empty() && !curve.points.empty())
            curve.total = fmt::format("{:.2f}", curve.points.back()[1]);
        figure.curves.push_back(std::move(curve));
    }
    return {std::move(figure)};
}

}  // namespace sodalab
