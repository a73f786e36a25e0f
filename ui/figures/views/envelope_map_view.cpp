#include <fmt/core.h>

#include <algorithm>

#include "core/metrics/best_response.h"
#include "ui/figures/ghosts.h"
#include "ui/figures/landscape.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

constexpr int rows = 64;
constexpr int mostColumns = 400;

/// In two dimensions, each round is the slice through the focused learner's x2.
Field mapOver(const Scene& scene, Interval roundRange, Interval xRange) {
    const double rounds = scene.game().rounds();
    const double first = std::clamp(std::floor(roundRange.low), 1.0, rounds);
    const double last = std::clamp(std::ceil(roundRange.high), first, rounds);
    Field field{"phi", "Φ", {first - 1, first + 1}, evenlySpaced(xRange, rows), {}, {}};
    if (last > first) field.xs = evenlySpaced({first, last}, std::min(mostColumns, static_cast<int>(last - first) + 1));
    for (double& t : field.xs) t = std::round(t);
    field.values.resize(field.xs.size() * rows);

    const Path& path = scene.path(scene.focus);
    parallelRanges(static_cast<int>(field.xs.size()), 32, scene.job, [&](int firstColumn, int lastColumn) {
        BestResponder responder(scene.windowed(), scene.setup.constants().survey.search, scene.job);
        std::vector<Vec2> x = alongLine(xRange, rows);
        for (int column = firstColumn; column <= lastColumn; ++column) {
            const auto t = static_cast<int>(std::clamp(field.xs[column], first, last));
            for (Vec2& point : x) point[1] = path.x[std::min(t, path.rounds()) - 1][1];
            const std::vector<double> phi = responder.envelope(t, x);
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

std::vector<Figure> drawEnvelopeMap(const Scene& scene) {
    const bool sliced = scene.game().xDimensions() == 2;
    const Interval xRange = scene.spec.yLimits.value_or(scene.game().xRange()[0]);
    const Interval roundRange = scene.spec.xLimits.value_or(Interval{1, static_cast<double>(scene.game().rounds())});
    Figure figure = scene.againstRounds(
        fmt::format("Φ<sub><i>t</i>,{}</sub>{}", scene.windowed().window(),
                    sliced ? " along the learner's <i>x</i><sub>2</sub>" : "(<i>x</i>) over all rounds"),
        {sliced ? "x1" : "x", sliced ? "<i>x</i><sub>1</sub>" : "<i>x</i>", xRange});
    std::shared_ptr<const void> source = scene.setup.plans[scene.focus].landscape();
    if (sliced) source = scene.run.traces[scene.focus].path;
    figure.field =
        scene.cache.get<Field>("envelope map", source, {roundRange.low, roundRange.high, xRange.low, xRange.high},
                               [&] { return mapOver(scene, roundRange, xRange); });
    for (std::size_t ghost = 0; ghost < scene.run.ghosts.size(); ++ghost) {
        const Scene pinned = scene.ofGhost(ghost);
        figure.curves.push_back(asGhost(pinned.played(pinned.focus, &Path::x, 0), scene, ghost, true));
    }
    for (const std::size_t learner : scene.shown) figure.curves.push_back(scene.played(learner, &Path::x, 0));
    return {std::move(figure)};
}

}  // namespace

View envelopeMapView() {
    return {.name = "envelope-map",
            .label = "Envelope map",
            .summary = "contours of Φ over all rounds, with the played x",
            .needs = &Traits::hasLandscape,
            .draw = drawEnvelopeMap,
            .isDear = true};
}

}  // namespace sodalab
