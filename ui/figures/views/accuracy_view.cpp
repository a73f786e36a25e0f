#include <fmt/core.h>
#include "core/problem/training_notes.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

std::vector<Figure> drawAccuracy(const Scene& scene) {
    const bool single = scene.spec.show == "terms";
    const bool againstCalls = scene.spec.show == "calls";
    Figure figure =
        single ? scene.againstRounds("Accuracy on each new batch", {"batch_accuracy", "accuracy", Interval{0, 1.02}})
               : scene.againstRounds("Average accuracy", {"accuracy", "accuracy", Interval{0, 1.02}});
    if (againstCalls) {
        figure.x = {.name = "gradient_calls_so_far", .title = "gradient calls", .mayBeLog = true, .whole = true};
        figure.clock = Figure::Clock::Points;
    }
    for (const std::size_t learner : scene.shown) {
        const Trace& trace = scene.run.traces[learner];
        Curve curve = scene.overRounds(learner, [path = trace.path, single](int t) {
            const TrainedRound& round = *trainingIn(*path).rounds[t - 1];
            return single ? round.accuracy : round.averageAccuracy;
        });
        if (againstCalls) {
            const auto calls = runningSums(trace.path->rounds(), [path = trace.path](int t) {
                return static_cast<double>(path->gradientCallsIn(t));
            });
            const auto at = [calls, path = trace.path](std::size_t row) {
                return Vec2{calls(static_cast<int>(row) + 1), trainingIn(*path).rounds[row]->averageAccuracy};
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

}  // namespace

View accuracyView() {
    return {.name = "accuracy",
            .label = "Accuracy",
            .summary = "a network's accuracy on each batch before it learns it",
            .needs = &Traits::hasSamples,
            .choices = {{"calls", "Average, against gradient calls"},
                        {"rounds", "Average, against the round"},
                        {"terms", "Single batches"}},
            .draw = drawAccuracy};
}

}  // namespace sodalab
