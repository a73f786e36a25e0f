#include <algorithm>
#include <numbers>

#include "core/metrics/best_response.h"
#include "ui/figures/landscape.h"
#include "ui/figures/paths.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

/// A little more than Y, so that its edge shows.
Interval aroundSide(Interval side) {
    return {side.at(-0.06), side.at(1.06)};
}

std::vector<Vec2> rectangle(Interval x, Interval y) {
    return {{x.low, y.low}, {x.high, y.low}, {x.high, y.high}, {x.low, y.high}};
}

std::vector<Vec2> outlineOf(const Set& set) {
    if (!set.isDisc()) return rectangle(set.bounds()[0], set.bounds()[1]);
    std::vector<Vec2> outline;
    for (const double angle : evenlySpaced({0, 2 * std::numbers::pi}, 129)) {
        outline.push_back(
            {set.centre()[0] + set.radius() * std::cos(angle), set.centre()[1] + set.radius() * std::sin(angle)});
    }
    return outline;
}

/// Short arrows along (−∇_x F, ∇_y F), the way that descent-ascent would go.
Curve flowOver(const Scene& scene, const Box& box) {
    const Interval ySide = scene.game().ySet().bounds()[0];
    const Box inner = {{box[0].at(0.04), box[0].at(0.96)}, {box[1].at(0.1), box[1].at(0.9)}};
    Curve flow{"gradient flow", "flow", {Ink::Text, Dash::Solid, Marker::None, 1, 0.55}, {}, Curve::Kind::Strokes};
    Sampler gradient(scene.game(), Game::Program::Gradient, scene.windowed().tables(scene.job));
    for (const Vec2& point : gridOver(inner, 13)) {
        const Vec2 x = {point[0], 0};
        gradient.place(scene.round, {&x, 1});
        gradient.run(Vec2{point[1], 0});
        const Vec2 way = {-gradient.output(0, 0), gradient.output(2, 0)};
        const double scale = 0.04 / std::hypot(way[0] / box[0].width(), way[1] / box[1].width());
        if (!std::isfinite(scale) || !ySide.contains(point[1])) continue;
        flow.points.insert(flow.points.end(), {point, {point[0] + scale * way[0], point[1] + scale * way[1]}});
    }
    return flow;
}

Figure jointPlane(const Scene& scene) {
    const Interval ySide = scene.game().ySet().bounds()[0];
    const Box box = {scene.spec.xLimits.value_or(scene.game().xRange()[0]),
                     scene.spec.yLimits.value_or(aroundSide(ySide))};
    Figure figure;
    figure.title = "Plane: " + scene.subscripted("<i>F</i>") + "(<i>x</i>, <i>y</i>) and the paths";
    figure.x = {"x", "<i>x</i>", box[0]};
    figure.y = {"y", "<i>y</i>", box[1]};
    figure.start = Figure::Start::Both;
    const Relief relief = [&](int t, std::span<const Vec2> points) {
        std::vector<Vec2> y;
        y.reserve(points.size());
        for (const Vec2& point : points) y.push_back({point[1], 0});
        return sampleGame(scene, t, points, y);  // x has one dimension, so its second coordinate is not read
    };
    figure.field = fieldOver(scene, {"F", "<i>F</i>", {}, {}, {}, {}}, box, relief, 112);
    figure.boundary = rectangle({box[0].at(-10), box[0].at(11)}, ySide);
    if (scene.spec.show == "flow") figure.curves.push_back(flowOver(scene, box));

    const std::vector<Vec2> x = alongLine(box[0], 256);
    const std::vector<Vec2> y =
        BestResponder(scene.windowed(), scene.setup.constants().survey.search, scene.job).respond(scene.round, x);
    Curve ridge{"best response",
                "ridge <i>y</i>*(<i>x</i>)",
                {Ink::Text, Dash::Long, Marker::None, 1.3},
                {},
                Curve::Kind::Aside};
    for (std::size_t i = 0; i < x.size(); ++i) {
        if (i > 0 && std::abs(y[i][0] - y[i - 1][0]) > 0.25 * ySide.width())
            ridge.points.push_back({undefined, undefined});
        ridge.points.push_back({x[i][0], y[i][0]});
    }
    figure.curves.push_back(std::move(ridge));
    addPaths(figure, scene, [](const Vec2& xs, const Vec2& ys) { return Vec2{xs[0], ys[0]}; });
    return figure;
}

/// The adversary's side: F at the focused learner's x.
Figure adversarySide(const Scene& scene) {
    const Set& set = scene.game().ySet();
    const Path& path = scene.path(scene.focus);
    const Relief relief = [&](int t, std::span<const Vec2> y) {
        const std::vector<Vec2> x(y.size(), path.x[static_cast<std::size_t>(std::min(t, path.rounds()) - 1)]);
        return sampleGame(scene, t, x, y);
    };
    Figure figure;
    figure.title = "Adversary: " + scene.subscripted("<i>F</i>") + "(<i>x<sub>t</sub></i>, <i>y</i>)";
    figure.start = Figure::Start::Y;
    if (set.dimensions() == 1) {
        const std::vector<Vec2> y = alongLine(set.bounds()[0], 128);
        figure.x = {"y", "<i>y</i>", set.bounds()[0]};
        figure.y = {"F", "<i>F</i>"};
        figure.curves.push_back(curveThrough(y, relief(scene.round, y)));
        figure.curves.back().name = "F";
        addRiders(figure, scene, &Iterate::y, [&](std::span<const Vec2> at) { return relief(scene.round, at); });
        return figure;
    }
    const Box box = {aroundSide(set.bounds()[0]), aroundSide(set.bounds()[1])};
    figure.x = {"y1", "<i>y</i><sub>1</sub>", box[0]};
    figure.y = {"y2", "<i>y</i><sub>2</sub>", box[1]};
    figure.field = fieldOver(scene, {"F", "<i>F</i>", {}, {}, {}, {}}, box, relief, 64);
    figure.boundary = outlineOf(set);
    addPaths(figure, scene, [](const Vec2& /*x*/, const Vec2& y) { return y; });
    return figure;
}

std::vector<Figure> drawPlane(const Scene& scene) {
    const Game& game = scene.game();
    std::vector<Figure> figures;
    if (game.xDimensions() == 1 && game.yDimensions() == 1) {
        figures = {jointPlane(scene)};
    } else {
        Scene minimiser = scene;
        minimiser.spec.show = "functions";
        figures = findView("envelope").draw(minimiser);
        if (game.hasAdversary()) figures.push_back(adversarySide(scene));
    }
    for (Figure& figure : figures) figure.round = scene.round;
    // The landscape is flat while most of the window is empty (ruling 1).
    if (scene.round < scene.windowed().window()) figures.front().tag = "window filling";
    return figures;
}

bool hasSecondPlane(const Setup& setup, const std::string& /*show*/) {
    return setup.traits().hasAdversary && setup.traits().xCoordinates + setup.traits().yCoordinates > 2;
}

}  // namespace

View planeView() {
    return {.name = "plane",
            .label = "Plane",
            .summary = "contours of F, the ridge y*(x) and the paths",
            .needs = &Traits::hasLandscape,
            .choices = {{"contours", "Contours"}, {"flow", "Contours and gradient flow"}},
            .draw = drawPlane,
            .isWide = hasSecondPlane};
}

}  // namespace sodalab
