#include <fmt/core.h>
#include "ui/figures/axes.h"
#include "ui/figures/classical_figure.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

bool opensOnGap(const Setup& setup, const std::string& show) {
    return show == "gap" || (show == "auto" && responsesMayTie(setup) && setup.problem->referee()->whyNot().empty());
}

/// A learner plays before it sees the draw s_t, and ∇Φ holds a·s_t/w. So no learner's mean regret is below a²t/w².
void addLowerBound(Figure& figure, const Scene& scene) {
    const Set& xSet = scene.setup.problem->xSet;
    const double slope =
        xSet.dimensions() == 1 && !xSet.confines() ? surpriseOf(scene.formula()) / std::pow(scene.window(), 2) : 0;
    figure.y.log = false;
    if (slope == 0) {
        figure.tag = "no lower bound: it needs a free x, and a term a·randsign(1)·x";
        return;
    }
    Curve line = scene.overRounds(scene.focus, [slope](int t) { return slope * t; });
    line.name = "lower bound";
    line.legend = "lower bound <i>a</i>²<i>t</i>/<i>w</i>²";
    line.remark.clear();
    line.total = labelText(slope * scene.setup.rounds);
    line.style = {Ink::Text, Dash::Long, Marker::None, 1.7};
    figure.curves.push_back(std::move(line));
    figure.title += " and its lower bound";
}

Figure localRegret(const Scene& scene) {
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
        return figureOf("Regret per round", "regret_per_round", "<i>R</i>(<i>t</i>)/<i>t</i>",
                        [](const Score& score, int t) { return score.regret / t; });
    }
    if (show == "proxy") {
        const bool besideRegret = scene.setup.traits().hasLandscape;
        Figure figure =
            figureOf(besideRegret ? "Regret's proxy" : "Average regret", "r_avg", "<i>R</i><sub>avg</sub>(<i>t</i>)",
                     [](const Score& score, int) { return score.rAvg; });
        figure.y.log = besideRegret;
        return figure;
    }
    if (show == "terms") {
        return figureOf("Regret in each round", "grad_phi_sq", "∥∇Φ(<i>x<sub>t</sub></i>)∥²",
                        [](const Score& score, int) { return score.gradPhiSquared; });
    }
    Figure figure =
        figureOf("Regret", "regret", "<i>R</i>(<i>t</i>)", [](const Score& score, int) { return score.regret; });
    if (show == "floor") addLowerBound(figure, scene);
    if (show == "total" || show == "auto") scene.addBound(figure, Bounded::Regret);
    return figure;
}

std::vector<Figure> drawRegret(const Scene& scene) {
    const bool ofGap = opensOnGap(scene.setup, scene.spec.show);
    Figure figure = ofGap ? classicalFigure(scene, classicalColumns[0]) : localRegret(scene);
    if (scene.spec.show == "proxy" || scene.spec.show == "gap" || !figure.tag.empty()) return {std::move(figure)};
    if (!ofGap && !std::ranges::all_of(*scene.run.traces[scene.focus].scores, &Score::isSure)) figure.tag = "estimate";
    if (responsesMayTie(scene.setup))
        figure.tag = std::string(ofGap ? "since there is " : "") + "no ∇Φ where <i>y</i>* ties";
    return {std::move(figure)};
}

}  // namespace

View regretView() {
    return {.name = "regret",
            .label = "Regret",
            .summary = "the local regret and its bound; for a network, R_avg",
            .choices = {{"auto", "As suits the game", &Traits::hasVectors},
                        {"total", "Regret and its bound", &Traits::hasConstants},
                        {"plain", "Regret alone", &Traits::hasLandscape},
                        {"average", "Regret per round", &Traits::hasLandscape},
                        {"proxy", "The paper's cheap proxy"},
                        {"terms", "Single terms", &Traits::hasLandscape},
                        {"floor", "Regret and its lower bound", &Traits::hasLandscape},
                        {"gap", "The duality gap", &Traits::hasLandscape}},
            .draw = drawRegret,
            .depth = [](const Setup& setup,
                        const std::string& show) { return opensOnGap(setup, show) ? Depth::Gap : Depth::None; },
            .drawsVariation = true};
}

}  // namespace sodalab
