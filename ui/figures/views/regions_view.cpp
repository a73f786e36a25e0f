#include <fmt/core.h>
#include "core/problem/training_notes.h"
#include "core/support/text.h"
#include "ui/figures/axes.h"
#include "ui/figures/landscape.h"
#include "ui/figures/markup.h"
#include "ui/figures/sample_plane.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

std::shared_ptr<const std::vector<Region>> regionsOf(const Scene& scene, const Figure& figure,
                                                     std::span<const float> weights) {
    constexpr int side = 81;
    const TrainingGame& game = scene.training();
    const Field grid{"",
                     "",
                     evenlySpaced(figure.x.limits.value_or(Interval()), side),
                     evenlySpaced(figure.y.limits.value_or(Interval()), side),
                     {},
                     {}};
    std::vector<float> points;
    for (const double y : grid.ys) {
        for (const double x : grid.xs) {
            for (const double value : {game.data.features[0].yAt(x), game.data.features[1].yAt(y)})
                points.push_back(static_cast<float>(std::clamp(value, -1e30, 1e30)));
        }
    }
    const std::vector<float> logits = NetworkCrew(game.network, scene.job).logits(weights, points);
    auto regions = std::make_shared<std::vector<Region>>();
    for (const std::string& name : game.data.classes) {
        regions->push_back({escapedHtml(abridged(name, 20)), inkOfClass(regions->size()), grid});
        regions->back().lead.name = name + " region";
    }
    std::vector<float> ranked(regions->size());
    for (std::size_t first = 0; first < logits.size(); first += regions->size()) {
        const auto own = std::span(logits).subspan(first, regions->size());
        std::ranges::copy(own, ranked.begin());
        std::ranges::nth_element(ranked, ranked.begin() + 1, std::greater());
        for (std::size_t k = 0; k < own.size(); ++k)
            (*regions)[k].lead.values.push_back(own[k] - ranked[own[k] == ranked[0] ? 1 : 0]);
    }
    return regions;
}

Figure regionsFigure(const Scene& scene, const Run& run) {
    const Path& path = *run.traces[scene.focus].path;
    const int round = std::min(scene.round, path.rounds() - (path.diverged() ? 1 : 0));
    const TrainingGame& game = *run.setup->problem->samples();
    Figure figure = samplePlane(scene, run, round);
    figure.title = game.hasAdversary() ? "Robust, <i>γ</i> = " + labelText(game.task.gamma) : "Plain";
    if (round == 0) return figure;
    const std::vector<float>& weights = trainingIn(*run.traces[scene.focus].path).rounds[round - 1]->weights;
    figure.regions = regionsOf(scene, figure, weights);
    const HeldOutAccuracy accuracy = testNetwork(game, weights, scene.setup.scenario.training.attackRadius, scene.job);
    if (std::isfinite(accuracy.clean)) figure.title += fmt::format(": {:.0f}% right", 100 * accuracy.clean);
    if (std::isfinite(accuracy.attacked))
        figure.title += fmt::format(", {:.0f}% under attack", 100 * accuracy.attacked);
    if (round < scene.round) figure.tag = path.diverged() ? "diverged" : fmt::format("round {}", round);
    return figure;
}

std::vector<Figure> drawRegions(const Scene& scene) {
    if (!scene.training().data.isPlanar()) {
        Figure figure;
        figure.title = "Decision regions";
        figure.message = "They need samples with two features; choose the twins view";
        return {figure};
    }
    std::vector<Figure> figures;
    if (scene.run.companion && scene.spec.show == "both") figures.push_back(regionsFigure(scene, *scene.run.companion));
    figures.push_back(regionsFigure(scene, scene.run));
    return figures;
}

bool standsBesidePlain(const Setup& setup, const std::string& show) {
    return setup.problem->samples()->data.isPlanar() && setup.traits().hasAdversary && show != "own";
}

}  // namespace

View regionsView() {
    return {.name = "regions",
            .label = "Decision regions",
            .summary = "a network's answers over the plane, plain beside robust",
            .needs = &Traits::hasSamples,
            .choices = {{"both", "Plain beside robust"}, {"own", "This training alone"}},
            .draw = drawRegions,
            .isWide = standsBesidePlain};
}

}  // namespace sodalab
