#include "ui/figures/views.h"

#include "ui/figures/axes.h"
#include "ui/figures/ghosts.h"
#include "ui/figures/page_layout.h"
#include "ui/figures/passages.h"
#include "ui/figures/run_legend.h"

namespace sodalab {
namespace {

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
    const auto draw = findView(view).draw;
    ViewFigures result{view, draw(scene)};
    if (!result.figures.front().field && result.figures.front().takesGhosts)
        addGhostCurves(result.figures, scene, draw);
    const auto runs = cache.get<RunLegend>("legend", run.setup, {static_cast<double>(run.ghosts.size())},
                                           [&] { return runLegendOf(scene); });
    for (Figure& figure : result.figures) {
        const bool first = &figure == result.figures.data();
        figure.runs = runs;
        if (first && !spec.title.empty()) figure.title = titleHtml(spec.title);
        if (spec.xLimits && (first || figure.clock == Figure::Clock::Rounds)) figure.x.limits = spec.xLimits;
        if (spec.yLimits && first) figure.y.limits = spec.yLimits;
        if (figure.y.mayBeLog) figure.y.log = spec.log.value_or(figure.y.log);
        // The dashboard is crowded, and lines its envelope up under its plane.
        const bool roomy = !chosenViews(run.setup->scenario).empty();
        figure.showsTotals = roomy;
        figure.linesUpWithField = figure.linesUpWithField && !roomy;
        figure.keepsShape |=
            figure.field && figure.start != Figure::Start::None && (roomy || figure.start != Figure::Start::Both);
        if (figure.round == 0 && run.isGrowing()) figure.tag = "unfinished";
        fitAxes(figure);
        if (figure.message.empty() && drawsNothing(figure)) {
            const auto diverged = [&](std::size_t learner) { return scene.path(learner).diverged(); };
            figure.message = run.isGrowing() ? "The first round is under way" : "f has no value here";
            if (std::ranges::all_of(scene.shown, diverged)) figure.message = "Every learner has diverged";
            if (scene.shown.empty()) figure.message = "Every learner is hidden";
            if (figure.field) figure.message = "f has no value here";
        }
    }
    return result;
}

void showStep(ViewFigures& view, bool shown) {
    for (Figure& figure : view.figures) figure.showsStep = shown;
}

}  // namespace sodalab
