#include "ui/figures/views.h"

#include <algorithm>

#include "ui/figures/axes.h"

namespace sodalab {
namespace {

ViewFunction* functionOf(const std::string& view) {
    static const std::map<std::string, ViewFunction*> functions = {
        {"plane", planeView},           {"envelope", envelopeView}, {"envelope-map", envelopeMapView},
        {"trajectory", trajectoryView}, {"stop", stopView},         {"regret", regretView},
        {"variation", variationView},   {"cost", costView}};
    return functions.at(view);
}

bool drawsNothing(const Figure& figure) {
    const auto hasPoint = [](const Curve& curve) { return std::ranges::any_of(curve.points, isFinite); };
    return !figure.field && std::ranges::none_of(figure.curves, hasPoint);
}

}  // namespace

ViewFigures buildView(const Run& run, const std::string& view, int round, FigureCache& cache, const Job& job) {
    const Scene scene(run, view, round, cache, job);
    const ViewSpec& spec = scene.spec;
    ViewFigures result{view, functionOf(view)(scene)};
    for (Figure& figure : result.figures) {
        const bool first = &figure == result.figures.data();
        if (first && !spec.title.empty()) figure.title = escapedHtml(spec.title);
        if (spec.xLimits && (first || figure.clock == Figure::Clock::Rounds)) figure.x.limits = spec.xLimits;
        if (spec.yLimits && first) figure.y.limits = spec.yLimits;
        if (figure.y.mayBeLog) figure.y.log = spec.log.value_or(figure.y.log);
        fitAxes(figure);
        if (figure.message.empty() && drawsNothing(figure)) {
            const auto diverged = [&](std::size_t learner) { return scene.path(learner).diverged(); };
            figure.message =
                std::ranges::all_of(scene.shown, diverged) ? "Every learner has diverged" : "f has no value here";
            if (scene.shown.empty()) figure.message = "Every learner is hidden";
        }
    }
    return result;
}

bool drawsVariation(const std::string& view) {
    return view == "variation" || view == "regret" || view == "cost";
}

std::vector<PageCell> dashboardCells(const Game& game) {
    constexpr double left = 0.42;
    constexpr double half = (1 - left) / 2;
    constexpr double row = 0.35;
    std::vector<PageCell> cells = {{"stop", left, 0, half, row},
                                   {"regret", left + half, 0, half, row},
                                   {"variation", left, row, half, row},
                                   {"cost", left + half, row, half, row},
                                   {"trajectory", left, 2 * row, 1 - left, 1 - 2 * row}};
    if (game.xDimensions() == 1 && game.yDimensions() < 2) {
        cells.insert(
            cells.begin(),
            {{"plane", 0, 0, left, 0.46}, {"envelope", 0, 0.46, left, 0.27}, {"envelope-map", 0, 0.73, left, 0.27}});
        return cells;
    }
    // Two planes side by side need the width, and the first of them is the envelope.
    constexpr double wide = 0.68;
    constexpr double third = 1.0 / 3;
    return {{"plane", 0, 0, wide, 0.46},
            {"stop", wide, 0, 1 - wide, third},
            {"regret", wide, third, 1 - wide, third},
            {"cost", wide, 2 * third, 1 - wide, third},
            {"trajectory", 0, 0.46, wide, 0.27},
            {"envelope-map", 0, 0.73, wide / 2, 0.27},
            {"variation", wide / 2, 0.73, wide / 2, 0.27}};
}

std::vector<PageCell> gridCells(const std::vector<std::string>& views) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(views.size())));
    const std::size_t rows = (views.size() + columns - 1) / columns;
    const double height = 1 / static_cast<double>(rows);
    std::vector<PageCell> cells;
    for (std::size_t i = 0; i < views.size(); ++i) {
        const std::size_t row = i / columns;
        const double width = 1 / static_cast<double>(std::min(columns, views.size() - row * columns));
        cells.push_back(
            {views[i], static_cast<double>(i % columns) * width, static_cast<double>(row) * height, width, height});
    }
    return cells;
}

}  // namespace sodalab
