#include "ui/figures/axes.h"
#include "ui/figures/bound_curve.h"
#include "ui/figures/views.h"

namespace sodalab {

std::vector<Figure> regretView(const Scene& scene) {
    const auto figureOf = [&](const char* title, const char* name, const char* symbol,
                              double (*value)(const Score&, int)) {
        Figure figure = scene.againstRounds(title, {name, symbol, {}, true, true});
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
    if (scene.setup.training) {
        Figure figure = figureOf("Average regret", "r_avg", "<i>R</i><sub>avg</sub>(<i>t</i>)",
                                 [](const Score& score, int) { return score.rAvg; });
        figure.y.log = false;
        return {std::move(figure)};
    }
    if (show == "proxy") {
        return {figureOf("Regret's proxy", "r_avg", "<i>R</i><sub>avg</sub>(<i>t</i>)",
                         [](const Score& score, int) { return score.rAvg; })};
    }
    if (show == "terms") {
        return {figureOf("Regret in each round", "grad_phi_sq", "∥∇Φ(<i>x<sub>t</sub></i>)∥²",
                         [](const Score& score, int) { return score.gradPhiSquared; })};
    }
    Figure figure =
        figureOf("Regret", "regret", "<i>R</i>(<i>t</i>)", [](const Score& score, int) { return score.regret; });
    if (show != "plain") addBound(figure, scene, regretTheorem(scene.run, scene.focus), regretFormula);
    return {std::move(figure)};
}

}  // namespace sodalab
