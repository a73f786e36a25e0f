#include "ui/figures/paths.h"
#include "ui/figures/ghosts.h"

namespace sodalab {
namespace {

/// The arenas of the figure, on which a pinned run is drawn too.
struct Arenas {
    explicit Arenas(const Scene& scene) : x(scene.arena(&Path::x)), y(scene.arena(&Path::y)) {}

    template <class Point>
    IteratePoints<Vec2> locate(const IteratePoints<Point>& points) const {
        IteratePoints<Vec2> places{x.locate(points.x), y.locate(points.y), x.locate(points.unprojectedX),
                                   y.locate(points.unprojectedY)};
        if (points.trial) places.trial = {x.locate(points.trial->first), y.locate(points.trial->second)};
        return places;
    }

    Vec2 placeOf(const Path& path, std::size_t row, const Placement& place) const {
        const auto on = [row](const Arena& arena, const Points& points) {
            return arena.kind == Arena::Kind::Own ? points[row] : arena.locate(points.whole(row));
        };
        return place(on(x, path.x), on(y, path.y));
    }

    const Arena& x;
    const Arena& y;
};

Track trackOf(const Scene& scene, const Arenas& arenas, std::size_t learner, const Placement& place) {
    const bool atOnce = scene.setup.plans[learner].movesAtOnce();
    Track track{scene.setup.names[learner] + " in this round", scene.legend(learner), scene.styles[learner], {}};
    const auto stopAt = [](double halfStep, Vec2 point, Vec2 aim) {
        return squaredDistance(aim, point) > 1e-26 * squaredNorm(point) ? Track::Stop{halfStep, point, aim}
                                                                        : Track::Stop{halfStep, point};
    };
    int lastK = -2;
    Vec2 lastY{};
    for (const auto iterates = scene.iterates(learner); const Iterate& iterate : *iterates) {
        const IteratePoints<Vec2> now = iterate.whole ? arenas.locate(*iterate.whole) : arenas.locate<Vec2>(iterate);
        Track::Stop end =
            stopAt(2.0 * iterate.k, place(now.x, now.y), place(atOnce ? now.unprojectedX : now.x, now.unprojectedY));
        if (now.trial) end.trial = place(now.trial->first, now.trial->second);
        if (std::exchange(lastK, iterate.k) + 1 == iterate.k) {
            track.stops.push_back(atOnce ? end : stopAt(0, place(now.x, lastY), place(now.unprojectedX, lastY)));
            track.stops.back().halfStep = end.halfStep - 1;
        }
        track.stops.push_back(end);
        lastY = now.y;
    }
    return track;
}

/// The points played up to the present round. Of very many, the older ones are sampled.
Curve trailOf(const Scene& scene, const Arenas& arenas, std::size_t learner, const Placement& place) {
    constexpr int mostInFull = 2000;
    constexpr int recentInMotion = 40;  // a game that moves would bury them under the older ones
    const Path& path = scene.path(learner);
    Curve trail{scene.setup.names[learner], "", scene.styles[learner], {}, Curve::Kind::Trail};
    const int last = std::min(scene.round, path.rounds());
    const int whole = std::max(0, last - mostInFull);
    for (int row = 0; row < last; row = row < whole ? std::min(whole, row + 1 + whole / mostInFull) : row + 1)
        trail.points.push_back(arenas.placeOf(path, row, place));
    trail.faded = trail.points.size() - std::min(last, scene.formula().standsStill ? mostInFull : recentInMotion);
    return trail;
}

void addGhostPaths(Figure& figure, const Scene& scene, const Placement& place) {
    for (std::size_t ghost = 0; ghost < scene.run.ghosts.size(); ++ghost) {
        const Scene pinned = scene.ofGhost(ghost);
        const Traits& traits = scene.setup.traits();
        if (pinned.setup.traits().xCoordinates != traits.xCoordinates ||
            pinned.setup.traits().yCoordinates != traits.yCoordinates)
            continue;
        Curve way = trailOf(pinned, Arenas(scene), pinned.focus, place);
        for (const Track::Stop& stop : trackOf(pinned, Arenas(scene), pinned.focus, place).stops)
            way.points.push_back(stop.point);

        figure.curves.push_back(asGhost(std::move(way), scene, ghost, true));
    }
}

/// A line from where the scenario put the start to where the projection took it.
void addProjectedStart(Figure& figure, const Scene& scene, const Placement& place) {
    const Arenas arenas(scene);
    const LearnerSpec& own = scene.setup.scenario.learners[scene.focus];
    const RunSpec& run = scene.setup.scenario.run;
    const Vec2 asked = place(arenas.x.locate(wholeStart(arenas.x.set, own.x0.empty() ? run.x0 : own.x0)),
                             arenas.y.locate(wholeStart(arenas.y.set, own.y0.empty() ? run.y0 : own.y0)));
    const Vec2 taken = arenas.placeOf(scene.path(scene.focus), 0, place);
    if (squaredDistance(asked, taken) <= 1e-18 * (1 + squaredNorm(taken))) return;
    figure.curves.push_back({"projected start",
                             "start projected",
                             {Ink::Text, Dash::Short, Marker::None, 1.3},
                             {asked, taken},
                             Curve::Kind::Aside});
}

}  // namespace

void addPaths(Figure& figure, const Scene& scene, const Placement& place) {
    addGhostPaths(figure, scene, place);
    addProjectedStart(figure, scene, place);
    const Arenas arenas(scene);
    for (const std::size_t learner : scene.shown) {
        figure.curves.push_back(trailOf(scene, arenas, learner, place));
        figure.tracks.push_back(trackOf(scene, arenas, learner, place));
        figure.tracks.back().leads = learner == scene.focus;
        figure.starts.push_back(arenas.placeOf(scene.path(learner), 0, place));
    }
}

void addRiders(Figure& figure, const Scene& scene, Points Path::*player,
               const std::function<std::vector<double>(std::span<const Vec2>)>& height) {
    for (const std::size_t learner : scene.shown) {
        Track track = trackOf(scene, Arenas(scene), learner,
                              [&](const Vec2& x, const Vec2& y) { return player == &Path::x ? x : y; });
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

void offerStart(Figure& figure, const Scene& scene, Figure::Start start) {
    figure.start = start;
    const auto setter = [&](Points Path::*player) {
        return [arena = scene.arena(player), anchor = scene.anchor(player, 1)](const Vec2& place) {
            return arena.pointAt(place, anchor);
        };
    };
    figure.startAt = [start, x = setter(&Path::x),
                      y = setter(&Path::y)](const Vec2& place) -> std::array<std::vector<double>, 2> {
        if (start == Figure::Start::Both) return {x({place[0], 0}), y({place[1], 0})};
        if (start == Figure::Start::X) return {x(place), {}};
        return {std::vector<double>(), y(place)};
    };
}

}  // namespace sodalab
