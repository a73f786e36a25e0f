#include <algorithm>

#include "ui/figures/equilibrium_marks.h"
#include "ui/figures/landscape.h"
#include "ui/figures/paths.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

/// Places (x, y) of the joint plane, as points of each player's line.
struct OnBothLines {
    OnBothLines(const Scene& scene, int t, std::span<const Vec2> places)
        : xSlice(scene.slice(&Path::x, t)), ySlice(scene.slice(&Path::y, t)) {
        for (const Vec2& place : places) {
            xPoints.push_back({place[0], 0});
            yPoints.push_back({place[1], 0});
        }
    }
    SlicePoints x() const { return {xSlice, xPoints}; }
    SlicePoints y() const { return {ySlice, yPoints}; }

    Slice xSlice, ySlice;
    std::vector<Vec2> xPoints, yPoints;
};

/// Between a player's walls, or for a free one far beyond what is drawn.
Interval roomOf(const Arena& arena, Interval drawn) {
    return arena.set.confines() ? arena.set.bounds()[0] : Interval{drawn.at(-10), drawn.at(11)};
}

/// Short arrows along (−∇_x F, ∇_y F), the way that descent-ascent would go.
Curve flowOver(const Scene& scene, const Box& box, const Box& room) {
    std::vector<Vec2> points = gridOver({{box[0].at(0.04), box[0].at(0.96)}, {box[1].at(0.1), box[1].at(0.9)}}, 13);
    std::erase_if(points, [&](const Vec2& point) { return !contains(room, point); });
    const OnBothLines lines(scene, scene.round, points);
    const std::vector<Vec2> slopes = scene.landscape().slopes(scene.round, lines.x(), lines.y(), scene.job);
    // A step along a simplex of two is shared between its two probabilities.
    const auto pace = [&](Points Path::*player) {
        return scene.arena(player).kind == Arena::Kind::Probability ? 0.5 : 1;
    };
    Curve flow{"gradient flow", "flow", {Ink::Text, Dash::Solid, Marker::None, 1, 0.55}, {}, Curve::Kind::Strokes};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 way = {-slopes[i][0] * pace(&Path::x), slopes[i][1] * pace(&Path::y)};
        const double scale = 0.04 / std::hypot(way[0] / box[0].width(), way[1] / box[1].width());
        if (!std::isfinite(scale)) continue;
        flow.points.insert(flow.points.end(),
                           {points[i], {points[i][0] + scale * way[0], points[i][1] + scale * way[1]}});
    }
    return flow;
}

Figure jointPlane(const Scene& scene) {
    const Arena& ofX = scene.arena(&Path::x);
    const Arena& ofY = scene.arena(&Path::y);
    const Box box = {scene.spec.xLimits.value_or(ofX.box[0]), scene.spec.yLimits.value_or(ofY.box[0])};
    const Box room = {roomOf(ofX, box[0]), roomOf(ofY, box[1])};
    Figure figure;
    figure.title = "Plane: " + scene.subscripted("<i>F</i>") + "(<i>x</i>, <i>y</i>) and the paths";
    figure.x = {ofX.axes[0].name, ofX.axes[0].title, box[0]};
    figure.y = {ofY.axes[0].name, ofY.axes[0].title, box[1]};
    offerStart(figure, scene, Figure::Start::Both);
    const Relief relief = [&](int t, std::span<const Vec2> points) {
        const OnBothLines lines(scene, t, points);
        return scene.landscape().values(t, lines.x(), lines.y(), scene.job);
    };
    figure.field = fieldOver(scene, {"F", "<i>F</i>", {}, {}, {}, {}}, box, relief, 112);
    figure.boundary = rectangle(room[0], room[1]);
    if (scene.spec.show == "flow") figure.curves.push_back(flowOver(scene, box, room));

    const std::vector<Vec2> x =
        alongLine({std::max(box[0].low, room[0].low), std::min(box[0].high, room[0].high)}, 256);
    const std::vector<Vec2> y =
        scene.landscape().ridge(scene.round, {scene.slice(&Path::x, scene.round), x}, scene.job);
    Curve ridge{"best response",
                "ridge <i>y</i>*(<i>x</i>)",
                {Ink::Text, Dash::Long, Marker::None, 1.3},
                {},
                Curve::Kind::Aside};
    for (std::size_t i = 0; i < x.size(); ++i) {
        if (i > 0 && std::abs(y[i][0] - y[i - 1][0]) > 0.25 * ofY.set.bounds()[0].width())
            ridge.points.push_back({undefined, undefined});
        ridge.points.push_back({x[i][0], y[i][0]});
    }
    // Where f is flat in y the ridge only runs along the walls, which says nothing to a learner with no stop test.
    const bool isFlat = std::abs(scene.setup.constants().mu) < 1e-9;
    if (!isFlat || scene.setup.scenario.hasStopTest()) figure.curves.push_back(std::move(ridge));
    const Placement place = [](const Vec2& xs, const Vec2& ys) { return Vec2{xs[0], ys[0]}; };
    addPaths(figure, scene, place);
    addEquilibria(figure, scene, place);
    return figure;
}

/// The adversary's side: F at the focused learner's x.
Figure adversarySide(const Scene& scene) {
    const Arena& arena = scene.arena(&Path::y);
    const Relief relief = [&](int t, std::span<const Vec2> y) {
        const std::vector<Vec2> x(y.size(), scene.arena(&Path::x).locate(scene.anchor(&Path::x, t)));
        return scene.landscape().values(t, {scene.slice(&Path::x, t), x}, {scene.slice(&Path::y, t), y}, scene.job);
    };
    const std::string function = scene.subscripted("<i>F</i>") + "(<i>x<sub>t</sub></i>, <i>y</i>)";
    Figure figure;
    figure.title =
        arena.isSlice() ? "Slice of " + function + " through " + scene.legend(scene.focus) : "Adversary: " + function;
    offerStart(figure, scene, Figure::Start::Y);
    if (arena.box.size() == 1) {
        const Interval side = arena.set.bounds()[0];
        const std::vector<Vec2> y = alongLine(side, 128);
        figure.x = {arena.axes[0].name, arena.axes[0].title, side};
        figure.y = {"F", "<i>F</i>"};
        figure.curves.push_back(curveThrough(y, relief(scene.round, y)));
        figure.curves.back().name = "F";
        addRiders(figure, scene, &Path::y, [&](std::span<const Vec2> at) { return relief(scene.round, at); });
        return figure;
    }
    arena.frame(figure, arena.box);
    figure.field =
        fieldOver(scene, {"F", "<i>F</i>", {}, {}, {}, {}}, arena.box, relief, arena.isSlice() ? 36 : 64, &arena);
    const Placement place = [](const Vec2& /*x*/, const Vec2& y) { return y; };
    addPaths(figure, scene, place);
    addEquilibria(figure, scene, place);
    return figure;
}

std::vector<Figure> drawPlane(const Scene& scene) {
    std::vector<Figure> figures;
    if (hasJointPlane(*scene.setup.problem)) {
        figures = {jointPlane(scene)};
    } else {
        Scene minimiser = scene;
        minimiser.spec.show = "functions";
        figures = findView("envelope").draw(minimiser);
        if (scene.setup.traits().hasAdversary) figures.push_back(adversarySide(scene));
    }
    for (Figure& figure : figures) figure.round = scene.round;
    // The landscape is flat while most of the window is empty (ruling 1).
    if (scene.round < scene.window()) figures.front().tag = "window filling";
    return figures;
}

bool hasSecondPlane(const Setup& setup, const std::string& /*show*/) {
    return setup.traits().hasAdversary && !hasJointPlane(*setup.problem);
}

}  // namespace

View planeView() {
    return {.name = "plane",
            .label = "Plane",
            .summary = "contours of F, the ridge y*(x) and the paths",
            .needs = &Traits::hasLandscape,
            .choices = {{"contours", "Contours"}, {"flow", "Contours and gradient flow"}},
            .draw = drawPlane,
            .isWide = hasSecondPlane,
            .slices = true};
}

}  // namespace sodalab
