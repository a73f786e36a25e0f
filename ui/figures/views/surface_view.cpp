#include <algorithm>
#include "ui/figures/page_layout.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

/// With one x and no single y there is no plane to raise, so the rounds are the second direction.
Figure overRounds(const Scene& scene) {
    Figure figure = std::move(findView("envelope-map").draw(scene).front());
    figure.clock = Figure::Clock::None;
    for (Curve& curve : figure.curves) {
        std::erase_if(curve.points, [&](const Vec2& point) { return point[0] > scene.round; });
        curve.whole.count = std::min(curve.whole.count, static_cast<std::size_t>(scene.round));
        curve.kind = Curve::Kind::Aside;
        if (curve.style.marker == Marker::None || curve.points.empty()) continue;
        figure.tracks.push_back(
            {curve.name + " in this round", std::exchange(curve.legend, ""), curve.style, {{0, curve.points.back()}}});
    }
    return figure;
}

/// Contour levels stand still over the run, so heights drawn from them do too. The outer bands are open, and get as
/// much room as a few of their neighbours.
Interval heightsFor(const Field& field) {
    const std::vector<double>& levels = field.levels;
    if (levels.size() < 3) return {levels.front() - 1, levels.back() + 1};
    const double span = levels.back() - levels.front();
    return {levels.front() - std::max(1.5 * (levels[1] - levels[0]), 0.1 * span),
            levels.back() + std::max(2 * (levels.back() - levels[levels.size() - 2]), 0.1 * span)};
}

std::vector<Figure> drawSurface(const Scene& scene) {
    const Problem& problem = *scene.setup.problem;
    const bool joint = hasJointPlane(problem);
    const bool hasPlane = joint || plotDimensionsOf(problem.xSet) == 2;
    Scene flat = scene;
    if (joint && !flat.spec.yLimits) flat.spec.yLimits = problem.ySet.bounds()[0];  // the surface ends where Y does
    if (joint && !flat.spec.xLimits) flat.spec.xLimits = problem.xSet.bounds()[0];
    Figure figure = hasPlane ? std::move(findView(joint ? "plane" : "envelope").draw(flat).front()) : overRounds(scene);
    figure.boundary.clear();
    if (!std::exchange(figure.corners, {}).empty()) {
        Field field = *figure.field;
        for (std::size_t i = 0; i < field.values.size(); ++i) {
            if (!scene.arena(&Path::x).shows({field.xs[i % field.xs.size()], field.ys[i / field.xs.size()]}))
                field.values[i] = undefined;
        }
        figure.field = std::make_shared<const Field>(std::move(field));
    }
    if (hasPlane)
        figure.title =
            (scene.arena(&Path::x).isSlice() ? "Surface of a slice: " : "Surface: ") +
            (joint ? scene.subscripted("<i>F</i>") + "(<i>x</i>, <i>y</i>)" : scene.subscripted("Φ") + "(<i>x</i>)");
    figure.camera = {scene.spec.azimuth.value_or(Camera().azimuth), scene.spec.elevation.value_or(Camera().elevation)};
    figure.z = {figure.field->name, joint && standsStill(scene.setup) ? "<i>f</i>" : figure.field->symbol,
                heightsFor(*figure.field)};
    figure.start = Figure::Start::None;
    figure.round = scene.round;
    return {std::move(figure)};
}

}  // namespace

View surfaceView() {
    return {.name = "surface",
            .label = "Surface",
            .summary = "F, or Φ in two dimensions, as a surface with the paths on it",
            .needs = &Traits::hasLandscape,
            .draw = drawSurface,
            .turns = true,
            .slices = true};
}

}  // namespace sodalab
