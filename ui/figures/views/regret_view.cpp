#include "ui/figures/axes.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

std::vector<Figure> drawRegret(const Scene& scene) {
    const auto figureOf = [&](const char* title, const char* name, const char* symbol,
                              double (*value)(const Score&, int)) {
        Figure figure = scene.againstRounds(title, amountAxis(name, symbol, true));
        for (const std::size_t learner : scene.shown) {
            const auto& scores = scene.run.traces[learner].scores;
            figure.curves.push_back(
                scene.overRounds(learner, [scores, value](int t) { return value((*scores)[t - 1], t); }));
            Curve& curve = figure.curves.back();
            if (scene.spec.show != "terms" && curve.remark.empty() && !curve.points.empty())
                curve.total = labelText(curve.points.back()[1]);
        }
        return figure;
    };
    const std::string& show = scene.spec.show;
    if (show == "average") {
        return {figureOf("Regret per round", "regret_per_round", "<i>R</i>(<i>t</i>)/<i>t</i>",
                         [](const Score& score, int t) { return score.regret / t; })};
    }
    if (show == "proxy") {
        const bool besideRegret = scene.setup.traits().hasLandscape;
        Figure figure =
            figureOf(besideRegret ? "Regret's proxy" : "Average regret", "r_avg", "<i>R</i><sub>avg</sub>(<i>t</i>)",
                     [](const Score& score, int) { return score.rAvg; });
        figure.y.log = besideRegret;
        return {std::move(figure)};
    }
    if (show == "terms") {
        return {figureOf("Regret in each round", "grad_phi_sq", "∥∇Φ(<i>x<sub>t</sub></i>)∥²",
                         [](const Score& score, int) { return score.gradPhiSquared; })};
    }
    Figure figure =
        figureOf("Regret", "regret", "<i>R</i>(<i>t</i>)", [](const Score& score, int) { return score.regret; });
    if (show != "plain") scene.addBound(figure, Bounded::Regret);
    return {std::move(figure)};
}

}  // namespace

View regretView() {
    return {.name = "regret",
            .label = "Regret",
            .summary = "the local regret and its bound; for a network, R_avg",
            .choices = {{"total", "Regret and its bound", &Traits::hasConstants},
                        {"plain", "Regret alone", &Traits::hasLandscape},
                        {"average", "Regret per round", &Traits::hasLandscape},
                        {"proxy", "The paper's cheap proxy"},
                        {"terms", "Single terms", &Traits::hasLandscape}},
            .draw = drawRegret,
            .drawsVariation = true};
}

}  // namespace sodalab
