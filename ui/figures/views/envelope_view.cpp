#include <fmt/core.h>

#include <algorithm>

#include "ui/figures/equilibrium_marks.h"
#include "ui/figures/landscape.h"
#include "ui/figures/paths.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

Curve faint(Curve curve, std::string name, double strength) {
    curve.name = std::move(name);
    curve.style = {Ink::Muted, Dash::Solid, Marker::None, 1.2, strength};
    curve.kind = Curve::Kind::Aside;
    return curve;
}

void addEarlierRounds(Figure& figure, const Scene& scene, std::span<const Vec2> x) {
    constexpr int ghosts = 5;
    const int spacing = std::max(1, scene.window() / 4);
    for (int age = ghosts; age >= 1; --age) {
        const int t = scene.round - age * spacing;
        if (t < 1) continue;
        figure.curves.push_back(
            faint(curveThrough(x, sampleEnvelope(scene, t, x)), fmt::format("round {}", t), 0.62 - 0.09 * age));
    }
    if (!figure.curves.empty()) figure.curves.back().legend = "earlier";
}

/// Each f_i along the ridge: their mean is Φ.
void addSingleFunctions(Figure& figure, const Scene& scene, std::span<const Vec2> x) {
    constexpr int mostDrawn = 24;
    const int count = std::min(scene.round, scene.window());
    const int stride = (count + mostDrawn - 1) / mostDrawn;
    std::vector<int> rounds;
    for (int age = (count - 1) / stride * stride; age >= 0; age -= stride) rounds.push_back(scene.round - age);
    const auto heights =
        scene.landscape().alongRidge(scene.round, {scene.slice(&Path::x, scene.round), x}, rounds, scene.job);
    for (std::size_t i = 0; i < rounds.size(); ++i) {
        figure.curves.push_back(faint(curveThrough(x, heights[i]), fmt::format("f_{}", rounds[i]),
                                      0.6 - 0.4 * (scene.round - rounds[i]) / count));
    }
    figure.curves.back().legend = "single <i>f<sub>i</sub></i>";
}

Figure envelopeCurve(const Scene& scene, const Relief& relief) {
    const std::optional<Interval> planeLimits = scene.setup.scenario.specOf("plane").xLimits;
    const Interval range = scene.spec.xLimits.value_or(planeLimits.value_or(scene.arena(&Path::x).box[0]));
    const bool functions = scene.spec.show == "functions";
    const std::vector<Vec2> x = alongLine(range, 192);
    Figure figure;
    figure.title = (functions ? "Window mean: " : "Envelope: ") + scene.subscripted("Φ") + "(<i>x</i>)";
    figure.x = scene.arena(&Path::x).axes[0];
    figure.x.limits = range;
    figure.y = {"phi", "Φ",
                valleyLimits(*valuesOverRun(scene, "limits of phi", {range}, relief), scene.setup.constants().bound)};
    figure.linesUpWithField = plotDimensionsOf(scene.setup.problem->ySet) == 1;
    if (functions) addSingleFunctions(figure, scene, x);
    if (scene.spec.show == "history" && !scene.formula().standsStill) addEarlierRounds(figure, scene, x);
    Curve now = curveThrough(x, relief(scene.round, x));
    now.name = fmt::format("round {}", scene.round);
    now.legend = "Φ";

    // The first rounds are flattened towards zero, and a short window may stray: the valley floor must stay in sight.
    double lowest = infinity;
    for (const Vec2& point : now.points) {
        if (std::abs(point[1]) < 1e290) lowest = std::min(lowest, point[1]);
    }
    Interval& limits = *figure.y.limits;
    if (lowest < limits.low) limits.low = lowest - 0.04 * limits.width();
    if (lowest > limits.high && lowest < infinity) limits.high = lowest + limits.width();
    figure.curves.push_back(std::move(now));
    addRiders(figure, scene, &Path::x, [&](std::span<const Vec2> at) { return relief(scene.round, at); });
    return figure;
}

Figure envelopeContours(const Scene& scene, const Relief& relief) {
    const Arena& arena = scene.arena(&Path::x);
    const Box box = {scene.spec.xLimits.value_or(arena.box[0]), scene.spec.yLimits.value_or(arena.box[1])};
    Figure figure;
    figure.title = arena.isSlice()
                       ? "Slice of " + scene.subscripted("Φ") + "(<i>x</i>) through " + scene.legend(scene.focus)
                       : "Envelope: " + scene.subscripted("Φ") + "(<i>x</i>) and the paths";
    arena.frame(figure, box);
    figure.field =
        fieldOver(scene, {"phi", "Φ", {}, {}, {}, {}}, box, relief, scene.landscape().sideOfPictures(), &arena);
    const Placement place = [](const Vec2& x, const Vec2& /*y*/) { return x; };
    addPaths(figure, scene, place);
    addEquilibria(figure, scene, place);
    return figure;
}

std::vector<Figure> drawEnvelope(const Scene& scene) {
    const Relief relief = [&](int t, std::span<const Vec2> x) { return sampleEnvelope(scene, t, x); };
    Figure figure = plotDimensionsOf(scene.setup.problem->xSet) == 1 ? envelopeCurve(scene, relief)
                                                                     : envelopeContours(scene, relief);
    figure.round = scene.round;
    offerStart(figure, scene, Figure::Start::X);
    return {std::move(figure)};
}

}  // namespace

View envelopeView() {
    return {.name = "envelope",
            .label = "Envelope",
            .summary = "Φ in the present round",
            .needs = &Traits::hasLandscape,
            .choices = {{"history", "With earlier rounds"},
                        {"plain", "This round alone"},
                        {"functions", "With the window's single functions"}},
            .draw = drawEnvelope,
            .slices = true};
}

}  // namespace sodalab
