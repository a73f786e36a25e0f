#include <fmt/core.h>

#include <algorithm>

#include "core/support/text.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/many_coordinates.h"
#include "ui/figures/markup.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

Figure playerFigure(const Scene& scene, const std::string& player, Points Path::*points, const PlayerSpec& spec) {
    const bool onSimplex = spec.given.shape() == Set::Shape::Simplex;  // of two, so the first probability says all
    const int dimensions = onSimplex ? 1 : spec.dimensions();
    const std::string symbol = fmt::format("<i>{}<sub>t</sub></i>", player);
    Figure figure =
        scene.againstRounds("Played " + symbol, {player, onSimplex ? coordinateTitle(player[0], spec, 0) : symbol});
    for (int k = 0; k < dimensions; ++k) {
        for (const std::size_t learner : scene.shown) {
            Curve curve = scene.played(learner, points, k);
            if (dimensions == 2) curve.name += fmt::format(" {}{}", player, k + 1);
            if (k == 1) {
                curve.legend = learner == scene.shown.front() ? coordinateTitle(player[0], spec, 1) + ", thin" : "";
                curve.style = {curve.style.ink, curve.style.dash, Marker::None, 1};
            }
            figure.curves.push_back(std::move(curve));
        }
    }
    return figure;
}

/// A data column on the scale of x is most likely what x tracks.
void addTrackedColumn(Figure& figure, const Scene& scene) {
    const Interval range = scene.setup.problem->xSet.bounds()[0];
    for (const auto& [name, column] : scene.formula().columns) {
        const auto [low, high] = std::ranges::minmax(*column);
        const bool recorded = scene.setup.scenario.data.ranges.contains(name);
        if (!range.contains(low) || !range.contains(high) || (!recorded && high - low < 0.1 * range.width())) continue;
        figure.title += ", with " + escapedHtml(abridged(name, 12)) + " in grey";
        Curve curve{name, "", {Ink::Muted, Dash::Solid, Marker::None, 1, 0.65}, {}};
        const auto at = [values = column](std::size_t row) {
            return Vec2{static_cast<double>(row + 1), (*values)[row]};
        };
        setPoints(curve, {static_cast<std::size_t>(scene.setup.rounds), at}, scene.job);
        figure.curves.insert(figure.curves.begin(), std::move(curve));
        return;
    }
}

/// A learner that runs away must not flatten the others.
void keepNearRange(Figure& figure, const Scene& scene) {
    const Box& box = scene.setup.problem->xSet.bounds();
    const Interval range{std::min(box.front().low, box.back().low), std::max(box.front().high, box.back().high)};
    const Interval near{range.at(-5), range.at(6)};
    const auto staysNear = [&](const Curve& curve) {
        return std::ranges::all_of(curve.points, [&](const Vec2& point) { return near.contains(point[1]); });
    };
    if (std::ranges::none_of(figure.curves, staysNear)) return;
    for (Curve& curve : figure.curves) {
        if (!staysNear(curve)) curve.kind = Curve::Kind::Aside;
    }
}

std::vector<Figure> drawTrajectory(const Scene& scene) {
    const GameSpec& game = scene.setup.scenario.game;
    const auto figureOf = [&](const char* name, Points Path::*player, const PlayerSpec& spec) {
        return spec.dimensions() > 2 ? manyCoordinates(scene, player, scene.spec.show == "lines")
                                     : playerFigure(scene, name, player, spec);
    };
    std::vector<Figure> figures = {figureOf("x", &Path::x, game.x)};
    if (game.x.dimensions() <= 2) keepNearRange(figures[0], scene);
    if (game.x.dimensions() == 1) addTrackedColumn(figures[0], scene);
    if (!scene.setup.traits().hasAdversary || scene.spec.show == "x") return figures;

    Figure& adversary = figures.emplace_back(figureOf("y", &Path::y, game.y));
    if (game.y.dimensions() > 2 || game.y.given.shape() == Set::Shape::Simplex) return figures;
    adversary.title += ", with <i>y</i>* in grey";
    for (int k = 0; k < game.y.dimensions(); ++k) {
        const auto& scores = scene.run.traces[scene.focus].scores;
        Curve best = scene.overRounds(scene.focus, [scores, k](int t) { return (*scores)[t - 1].bestResponse[k]; });
        best.name = game.y.dimensions() == 1 ? "best response" : fmt::format("best response y{}", k + 1);
        best.legend = "";
        best.style = {Ink::Muted, Dash::Solid, Marker::None, 1.1, 0.8};
        adversary.curves.insert(adversary.curves.begin(), std::move(best));
    }
    return figures;
}

bool showsAdversary(const Setup& setup, const std::string& show) {
    return setup.traits().hasAdversary && show != "x";
}

}  // namespace

View trajectoryView() {
    return {.name = "trajectory",
            .label = "Trajectory",
            .summary = "the played x and y against the round",
            .needs = &Traits::hasLandscape,
            .choices = {{"both", "Both players"},
                        {"x", "x alone"},
                        {"lines", "A line for each coordinate", &Traits::hasVectors}},
            .draw = drawTrajectory,
            .isWide = showsAdversary};
}

}  // namespace sodalab
