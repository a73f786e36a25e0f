#include "ui/figures/paths.h"

#include <algorithm>

namespace sodalab {
namespace {

Track trackOf(const Scene& scene, std::size_t learner, const Placement& place) {
    const LearnerPlan& plan = scene.setup.plans[learner];
    const bool atOnce = plan.options.simultaneous || plan.algorithm->stochastic;
    Track track{scene.setup.names[learner] + " in this round", scene.legend(learner), scene.styles[learner], {}};
    const Iterate* before = nullptr;
    const auto iterates = scene.iterates(learner);
    for (const Iterate& now : *iterates) {
        if (before != nullptr && before->k + 1 == now.k) {
            track.stops.push_back({2.0 * now.k - 1, place(now.x, atOnce ? now.y : before->y)});
        }
        track.stops.push_back({2.0 * now.k, place(now.x, now.y)});
        before = &now;
    }
    return track;
}

}  // namespace

void addPaths(Figure& figure, const Scene& scene, const Placement& place) {
    constexpr int longestTrail = 200;
    for (const std::size_t learner : scene.shown) {
        const Path& path = scene.path(learner);
        Curve trail{scene.setup.names[learner], "", scene.styles[learner], {}, Curve::Kind::Dots};
        const int last = std::min(scene.round, path.rounds());
        for (int row = std::max(0, last - longestTrail); row < last; ++row)
            trail.points.push_back(place(path.x[row], path.y[row]));
        figure.curves.push_back(std::move(trail));
        figure.tracks.push_back(trackOf(scene, learner, place));
        figure.starts.push_back(place(path.x[0], path.y[0]));
    }
}

void addRiders(Figure& figure, const Scene& scene, Vec2 Iterate::*player,
               const std::function<std::vector<double>(std::span<const Vec2>)>& height) {
    for (const std::size_t learner : scene.shown) {
        Track track =
            trackOf(scene, learner, [&](const Vec2& x, const Vec2& y) { return player == &Iterate::x ? x : y; });
        track.drawsLine = false;
        std::vector<Vec2> points;
        points.reserve(track.stops.size());
        for (const Track::Stop& stop : track.stops) points.push_back(stop.point);
        const std::vector<double> heights = height(points);
        for (std::size_t i = 0; i < points.size(); ++i) track.stops[i].point[1] = heights[i];
        figure.tracks.push_back(std::move(track));
    }
}

Curve curveThrough(std::span<const Vec2> points, std::span<const double> heights) {
    Curve curve;
    for (std::size_t i = 0; i < points.size(); ++i) curve.points.push_back({points[i][0], heights[i]});
    return curve;
}

}  // namespace sodalab
