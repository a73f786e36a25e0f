#include <fmt/core.h>

#include <algorithm>

#include "core/support/text.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/markup.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

Figure playerFigure(const Scene& scene, const std::string& player, Points Path::*points, int dimensions) {
    const std::string symbol = fmt::format("<i>{}<sub>t</sub></i>", player);
    Figure figure = scene.againstRounds("Played " + symbol, {player, symbol});
    for (int k = 0; k < dimensions; ++k) {
        for (const std::size_t learner : scene.shown) {
            Curve curve = scene.played(learner, points, k);
            if (dimensions == 2) curve.name += fmt::format(" {}{}", player, k + 1);
            if (k == 1) {
                curve.legend = learner == scene.shown.front() ? fmt::format("<i>{}</i><sub>2</sub>, thin", player) : "";
                curve.style = {curve.style.ink, curve.style.dash, Marker::None, 1};
            }
            figure.curves.push_back(std::move(curve));
        }
    }
    return figure;
}

/// A data column on the scale of x is most likely what x tracks.
void addTrackedColumn(Figure& figure, const Scene& scene) {
    const Interval range = scene.game().xRange()[0];
    for (const auto& [name, column] : scene.game().formula().columns) {
        const auto [low, high] = std::ranges::minmax(*column);
        const bool recorded = scene.setup.scenario.data.ranges.contains(name);
        if (!range.contains(low) || !range.contains(high) || (!recorded && high - low < 0.1 * range.width())) continue;
        figure.title += ", with " + escapedHtml(abridged(name, 12)) + " in grey";
        Curve curve{name, "", {Ink::Muted, Dash::Solid, Marker::None, 1, 0.65}, {}};
        const auto at = [values = column](std::size_t row) {
            return Vec2{static_cast<double>(row + 1), (*values)[row]};
        };
        setPoints(curve, {static_cast<std::size_t>(scene.game().rounds()), at}, scene.job);
        figure.curves.insert(figure.curves.begin(), std::move(curve));
        return;
    }
}

/// A learner that runs away must not flatten the others.
void keepNearRange(Figure& figure, const Scene& scene) {
    const Box& box = scene.game().xRange();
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
    const Game& game = scene.game();
    std::vector<Figure> figures = {playerFigure(scene, "x", &Path::x, game.xDimensions())};
    keepNearRange(figures[0], scene);
    if (game.xDimensions() == 1) addTrackedColumn(figures[0], scene);
    if (!game.hasAdversary() || scene.spec.show == "x") return figures;

    Figure& adversary = figures.emplace_back(playerFigure(scene, "y", &Path::y, game.yDimensions()));
    adversary.title += ", with <i>y</i>* in grey";
    for (int k = 0; k < game.yDimensions(); ++k) {
        const auto& scores = scene.run.traces[scene.focus].scores;
        Curve best = scene.overRounds(scene.focus, [scores, k](int t) { return (*scores)[t - 1].bestResponse[k]; });
        best.name = game.yDimensions() == 1 ? "best response" : fmt::format("best response y{}", k + 1);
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
            .choices = {{"both", "Both players"}, {"x", "x alone"}},
            .draw = drawTrajectory,
            .isWide = showsAdversary};
}

}  // namespace sodalab
