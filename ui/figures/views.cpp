#include "ui/figures/views.h"

#include <algorithm>

#include "ui/figures/axes.h"
#include "ui/figures/ghosts.h"
#include "ui/figures/markup.h"
#include "ui/figures/page_layout.h"

namespace sodalab {
namespace {

ViewFunction* functionOf(const std::string& view) {
    static const std::map<std::string, ViewFunction*> functions = {
        {"plane", planeView},     {"envelope", envelopeView},     {"envelope-map", envelopeMapView},
        {"surface", surfaceView}, {"trajectory", trajectoryView}, {"stop", stopView},
        {"regret", regretView},   {"variation", variationView},   {"cost", costView},
        {"regions", regionsView}, {"twins", twinsView},           {"accuracy", accuracyView}};
    return functions.at(view);
}

bool drawsNothing(const Figure& figure) {
    const auto hasPoint = [](const Curve& curve) { return std::ranges::any_of(curve.points, isFinite); };
    if (figure.sheet) return figure.sheet->rows.empty();
    if (figure.field)
        return std::ranges::none_of(figure.field->values, [](double value) { return std::isfinite(value); });
    return std::ranges::none_of(figure.curves, hasPoint);
}

}  // namespace

ViewFigures buildView(const Run& run, const std::string& view, int round, FigureCache& cache, const Job& job) {
    const Scene scene(run, view, round, cache, job);
    const ViewSpec& spec = scene.spec;
    ViewFigures result{view, functionOf(view)(scene)};
    // Of a network's views, those of the samples show one run, and several saw-teeth would hide each other.
    const bool alone = view == "regions" || view == "twins" || (run.setup->training && spec.show == "run");
    if (!result.figures.front().field && !alone) addGhostCurves(result.figures, scene, functionOf(view));
    for (Figure& figure : result.figures) {
        const bool first = &figure == result.figures.data();
        if (first && !spec.title.empty()) figure.title = escapedHtml(spec.title);
        if (spec.xLimits && (first || figure.clock == Figure::Clock::Rounds)) figure.x.limits = spec.xLimits;
        if (spec.yLimits && first) figure.y.limits = spec.yLimits;
        if (figure.y.mayBeLog) figure.y.log = spec.log.value_or(figure.y.log);
        // The dashboard is crowded, and lines its envelope up under its plane.
        const bool roomy = !chosenViews(run.setup->scenario).empty();
        figure.showsTotals = roomy;
        figure.linesUpWithField = figure.linesUpWithField && !roomy;
        figure.keepsShape =
            figure.field && figure.start != Figure::Start::None && (roomy || figure.start != Figure::Start::Both);
        if (figure.round == 0 && run.isGrowing()) figure.tag = "unfinished";
        fitAxes(figure);
        if (figure.message.empty() && drawsNothing(figure)) {
            const auto diverged = [&](std::size_t learner) { return scene.path(learner).diverged(); };
            figure.message = run.setup->game ? "f has no value here" : "The first round is under way";
            if (std::ranges::all_of(scene.shown, diverged)) figure.message = "Every learner has diverged";
            if (scene.shown.empty()) figure.message = "Every learner is hidden";
            if (figure.field) figure.message = "f has no value here";
        }
    }
    return result;
}

bool drawsVariation(const std::string& view) {
    return view == "variation" || view == "regret" || view == "cost";
}

void showStep(ViewFigures& view, bool shown) {
    for (Figure& figure : view.figures) figure.showsStep = shown;
}

}  // namespace sodalab
