#include <fmt/core.h>

#include <algorithm>

#include "ui/figures/ghosts.h"
#include "ui/figures/landscape.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

constexpr int rows = 64;
constexpr int mostColumns = 400;

/// Where x's arena has two directions, each round is the line through the focused learner along the first.
Field mapOver(const Scene& scene, Interval roundRange, Interval xRange) {
    const double rounds = scene.setup.rounds;
    const double first = std::clamp(std::floor(roundRange.low), 1.0, rounds);
    const double last = std::clamp(std::ceil(roundRange.high), first, rounds);
    Field field{"phi", "Φ", {first - 1, first + 1}, evenlySpaced(xRange, rows), {}, {}};
    if (last > first) field.xs = evenlySpaced({first, last}, std::min(mostColumns, static_cast<int>(last - first) + 1));
    for (double& t : field.xs) t = std::round(t);
    field.values.resize(field.xs.size() * rows);

    const Arena& arena = scene.arena(&Path::x);
    parallelRanges(static_cast<int>(field.xs.size()), 32, scene.job, [&](int firstColumn, int lastColumn) {
        std::vector<Vec2> x = alongLine(xRange, rows);
        for (int column = firstColumn; column <= lastColumn; ++column) {
            const auto t = static_cast<int>(std::clamp(field.xs[column], first, last));
            const double across = arena.locate(scene.anchor(&Path::x, t))[1];
            for (Vec2& point : x) point[1] = across;
            const std::vector<double> phi = sampleEnvelope(scene, t, x);
            for (std::size_t row = 0; row < rows; ++row) field.values[row * field.xs.size() + column] = phi[row];
            scene.job.advance(0);
        }
    });

    std::vector<double> sample;
    for (std::size_t i = 0; i < field.values.size(); i += 7) {
        if (std::abs(field.values[i]) < 1e300) sample.push_back(field.values[i]);
    }
    std::ranges::sort(sample);
    field.levels = contourLevels(sample);
    return field;
}

Curve playedOn(const Arena& arena, const Scene& scene, std::size_t learner) {
    if (arena.kind == Arena::Kind::Own) return scene.played(learner, &Path::x, 0);
    return scene.overRounds(
        learner,
        [arena, path = scene.run.traces[learner].path](int t) { return arena.locate(path->x.whole(t - 1))[0]; }, true);
}

std::vector<Figure> drawEnvelopeMap(const Scene& scene) {
    const Arena& arena = scene.arena(&Path::x);
    const bool sliced = arena.box.size() == 2;
    const Interval xRange = scene.spec.yLimits.value_or(arena.box[0]);
    const Interval roundRange = scene.spec.xLimits.value_or(Interval{1, static_cast<double>(scene.setup.rounds)});
    Figure figure = scene.againstRounds(
        fmt::format("Φ<sub><i>t</i>,{}</sub>{}", scene.window(),
                    sliced ? (arena.kind == Arena::Kind::Own ? " along the learner's " + arena.axes[1].title
                                                             : " on a line through the learner")
                           : "(<i>x</i>) over all rounds"),
        {arena.axes[0].name, arena.axes[0].title, xRange});
    std::shared_ptr<const void> source = scene.setup.plans[scene.focus].landscape();
    if (sliced) source = scene.run.traces[scene.focus].path;
    std::vector<double> details = scene.slice(&Path::x, 1).axes[0];
    details.insert(details.end(), {roundRange.low, roundRange.high, xRange.low, xRange.high});
    figure.field =
        scene.cache.get<Field>("envelope map", source, details, [&] { return mapOver(scene, roundRange, xRange); });
    for (std::size_t ghost = 0; ghost < scene.run.ghosts.size(); ++ghost) {
        const Scene pinned = scene.ofGhost(ghost);
        if (arena.kind != Arena::Kind::Own && pinned.setup.traits().xCoordinates != arena.set.dimensions()) continue;
        figure.curves.push_back(asGhost(playedOn(arena, pinned, pinned.focus), scene, ghost, true));
    }
    for (const std::size_t learner : scene.shown) figure.curves.push_back(playedOn(arena, scene, learner));
    return {std::move(figure)};
}

}  // namespace

View envelopeMapView() {
    return {.name = "envelope-map",
            .label = "Envelope map",
            .summary = "contours of Φ over all rounds, with the played x",
            .needs = &Traits::hasLandscape,
            .draw = drawEnvelopeMap,
            .isDear = true,
            .slices = true};
}

}  // namespace sodalab
