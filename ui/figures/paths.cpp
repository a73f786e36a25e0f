#include "ui/figures/paths.h"
#include "ui/figures/ghosts.h"

namespace sodalab {
namespace {

Track trackOf(const Scene& scene, std::size_t learner, const Placement& place) {
    const bool atOnce = scene.setup.plans[learner].movesAtOnce();
    Track track{scene.setup.names[learner] + " in this round", scene.legend(learner), scene.styles[learner], {}};
    const Iterate* before = nullptr;
    const auto iterates = scene.iterates(learner);
    for (const Iterate& now : *iterates) {
        Track::Stop end{2.0 * now.k, place(now.x, now.y)};
        if (place(now.x, now.unprojectedY) != end.point) end.aim = place(now.x, now.unprojectedY);
        if (isFinite(now.trialX)) end.trial = place(now.trialX, now.trialY);
        if (before != nullptr && before->k + 1 == now.k) {
            track.stops.push_back(atOnce ? end : Track::Stop{0, place(now.x, before->y)});
            track.stops.back().halfStep = end.halfStep - 1;
        }
        track.stops.push_back(end);
        before = &now;
    }
    return track;
}

/// The points played up to the present round, at most so many.
Curve trailOf(const Scene& scene, std::size_t learner, const Placement& place, int most) {
    const Path& path = scene.path(learner);
    Curve trail{scene.setup.names[learner], "", scene.styles[learner], {}, Curve::Kind::Dots};
    const int last = std::min(scene.round, path.rounds());
    for (int row = std::max(0, last - most); row < last; ++row) trail.points.push_back(place(path.x[row], path.y[row]));
    return trail;
}

void addGhostPaths(Figure& figure, const Scene& scene, const Placement& place, int most) {
    for (std::size_t ghost = 0; ghost < scene.run.ghosts.size(); ++ghost) {
        const Scene pinned = scene.ofGhost(ghost);
        if (pinned.game().xDimensions() != scene.game().xDimensions() ||
            pinned.game().yDimensions() != scene.game().yDimensions())
            continue;
        Curve way = trailOf(pinned, pinned.focus, place, most);
        for (const Track::Stop& stop : trackOf(pinned, pinned.focus, place).stops) way.points.push_back(stop.point);
        way.kind = Curve::Kind::Aside;
        figure.curves.push_back(asGhost(std::move(way), scene, ghost, true));
    }
}

}  // namespace

void addPaths(Figure& figure, const Scene& scene, const Placement& place) {
    constexpr int mostDots = 200;
    constexpr int mostInLine = 2000;
    addGhostPaths(figure, scene, place, mostDots);
    for (const std::size_t learner : scene.shown) {
        // A baseline's played points are a step apart, so they make a line of their own.
        const LearnerOptions& options = scene.setup.plans[learner].options;
        const bool unbroken = options.steps > 0 || options.maxInner == 1;
        Curve& trail = figure.curves.emplace_back(trailOf(scene, learner, place, unbroken ? mostInLine : mostDots));
        if (unbroken) {
            trail.kind = Curve::Kind::Aside;
            trail.style.marker = Marker::None;
            trail.style.width = std::max(trail.style.width, 2.2);
        }
        figure.tracks.push_back(trackOf(scene, learner, place));
        figure.tracks.back().leads = learner == scene.focus;
        figure.starts.push_back(place(scene.path(learner).x[0], scene.path(learner).y[0]));
    }
}

void addRiders(Figure& figure, const Scene& scene, Vec2 Iterate::*player,
               const std::function<std::vector<double>(std::span<const Vec2>)>& height) {
    for (const std::size_t learner : scene.shown) {
        Track track =
            trackOf(scene, learner, [&](const Vec2& x, const Vec2& y) { return player == &Iterate::x ? x : y; });
        track.drawsLine = false;
        track.leads = learner == scene.focus;
        std::vector<Vec2> points;
        points.reserve(track.stops.size());
        for (const Track::Stop& stop : track.stops) points.push_back(stop.point);
        const std::vector<double> heights = height(points);
        for (std::size_t i = 0; i < points.size(); ++i)
            track.stops[i].point[1] = track.stops[i].aim[1] = track.stops[i].trial[1] = heights[i];
        figure.tracks.push_back(std::move(track));
    }
}

Curve curveThrough(std::span<const Vec2> points, std::span<const double> heights) {
    Curve curve;
    for (std::size_t i = 0; i < points.size(); ++i) curve.points.push_back({points[i][0], heights[i]});
    return curve;
}

}  // namespace sodalab
