#include "ui/figures/page_layout.h"
#include "core/training/training_game.h"

#include <bit>
#include "ui/figures/views.h"

namespace sodalab {
namespace {

constexpr double mainShare = 0.59;  // of the page in Present, which is then half of the screen

/// The panel takes the trajectory's place: the envelope map still shows the played x.
std::vector<PageCell> planarCells(const Problem& problem, bool withPanel) {
    if (plotDimensionsOf(problem.xSet) == 1 && plotDimensionsOf(problem.ySet) < 2) {
        constexpr double left = 0.42;
        constexpr double half = (1 - left) / 2;
        const double row = withPanel ? 0.335 : 0.35;
        return {{"plane", 0, 0, left, 0.46},
                {"envelope", 0, 0.46, left, 0.27},
                {"envelope-map", 0, 0.73, left, 0.27},
                {"stop", left, 0, half, row},
                {"regret", left + half, 0, half, row},
                {"variation", left, row, half, row},
                {"cost", left + half, row, half, row},
                {withPanel ? panelCell : "trajectory", left, 2 * row, 1 - left, 1 - 2 * row}};
    }
    // Two planes side by side need the width, and the first of them is the envelope.
    constexpr double wide = 0.68;
    constexpr double third = 1.0 / 3;
    if (withPanel) {
        return {{"plane", 0, 0, wide, 0.38},         {"stop", wide, 0, 1 - wide, 0.38},
                {"regret", 0, 0.38, wide / 2, 0.3},  {"variation", wide / 2, 0.38, wide / 2, 0.3},
                {"cost", wide, 0.38, 1 - wide, 0.3}, {"envelope-map", 0, 0.68, 0.42, 0.32},
                {panelCell, 0.42, 0.68, 0.58, 0.32}};
    }
    return {{"plane", 0, 0, wide, 0.46},
            {"stop", wide, 0, 1 - wide, third},
            {"regret", wide, third, 1 - wide, third},
            {"cost", wide, 2 * third, 1 - wide, third},
            {"trajectory", 0, 0.46, wide, 0.27},
            {"envelope-map", 0, 0.73, wide / 2, 0.27},
            {"variation", wide / 2, 0.73, wide / 2, 0.27}};
}

/// Beside the plane, what bears on the game. Where it stands still, that is how near the learners come to rest. Where
/// y* ties, the classical regrets say more than the variation.
std::vector<PageCell> columnCells(const Setup& setup, bool withPanel) {
    const double wide = plotsIn(setup, "plane") == 2 ? 0.66 : 0.54;
    const bool classical = responsesMayTie(setup) && setup.problem->referee()->whyNot().empty();
    const bool hasStopTest = setup.scenario.hasStopTest();
    std::vector<std::string> column = {"regret", classical ? "classical" : "variation"};
    if (standsStill(setup) && !classical) column = {"distance", hasStopTest ? "cost" : "eigenvalues"};
    if (hasStopTest) column.emplace_back("stop");
    std::vector<PageCell> cells = {{"plane", 0, 0, wide, 0.62},
                                   {withPanel ? panelCell : "trajectory", 0, 0.62, wide, 0.38}};
    const double height = 1.0 / static_cast<double>(column.size());
    for (double top = 0; const std::string& view : column)
        cells.push_back({view, wide, std::exchange(top, top + height), 1 - wide, height});
    return cells;
}

/// What the adversary does on top, and the paper's two figures below.
std::vector<PageCell> trainingCells(const Dataset& data, bool withPanel) {
    constexpr double wide = 0.7;
    constexpr double top = 0.52;
    const double half = withPanel ? 0.28 : 0.5;
    std::vector<PageCell> cells = {{data.isPlanar() ? "regions" : "twins", 0, 0, wide, top},
                                   {"stop", wide, 0, 1 - wide, top},
                                   {"regret", 0, top, half, 1 - top},
                                   {"accuracy", half, top, half, 1 - top}};
    if (withPanel) cells.push_back({panelCell, 2 * half, top, 1 - 2 * half, 1 - top});
    return cells;
}

/// In plots.
double widthOf(const Setup& setup, const std::string& view) {
    return view == panelCell ? 1.15 : plotsIn(setup, view);
}

/// Bit i of `breaks` starts a new row after view i. Also gives how far the worst plot is from a good shape.
std::pair<std::vector<PageCell>, double> inRows(const Setup& setup, const std::vector<std::string>& views,
                                                unsigned breaks, double aspect) {
    constexpr double goodShape = 1.4;
    const double height = 1.0 / (std::popcount(breaks) + 1);
    std::vector<PageCell> cells;
    double worst = 0;
    double top = 0;
    for (std::size_t first = 0, end = 0; first < views.size(); first = end) {
        double total = 0;
        do {
            total += widthOf(setup, views[end++]);
        } while (end < views.size() && (breaks >> (end - 1) & 1U) == 0);
        double left = 0;
        for (std::size_t i = first; i < end; ++i)
            left += cells.emplace_back(PageCell{views[i], left, top, widthOf(setup, views[i]) / total, height}).width;
        worst = std::max(worst, std::abs(std::log(aspect / total / height / goodShape)));
        top += height;
    }
    return {cells, worst};
}

}  // namespace

bool standsStill(const Setup& setup) {
    return setup.traits().hasLandscape && setup.problem->formula()->standsStill;
}

int plotsIn(const Setup& setup, const std::string& view) {
    const auto isWide = findView(view).isWide;
    return isWide != nullptr && isWide(setup, setup.scenario.specOf(view).show) ? 2 : 1;
}

std::vector<std::string> chosenViews(const Scenario& scenario) {
    std::vector<std::string> views;
    for (const std::string& view : scenario.layout.views) {
        if (view == dashboardView) return {};
        if (std::ranges::count(views, view) == 0) views.push_back(view);
    }
    return views;
}

std::vector<std::string> viewsOnPage(const Setup& setup) {
    std::vector<std::string> views;
    for (const PageCell& cell : pageCells(setup, 1)) views.push_back(cell.view);
    return views;
}

std::vector<PageCell> pageCells(const Setup& setup, double aspect, bool withPanel) {
    std::vector<std::string> views = chosenViews(setup.scenario);
    if (views.empty() && setup.traits().hasLandscape &&
        (setup.traits().hasVectors || standsStill(setup) || !setup.scenario.hasStopTest()))
        return columnCells(setup, withPanel);
    if (views.empty() && setup.traits().hasLandscape) return planarCells(*setup.problem, withPanel);
    if (views.empty() && setup.traits().hasSamples) return trainingCells(setup.problem->samples()->data, withPanel);
    if (views.empty()) views = viewsFor(setup.traits());
    if (withPanel) views.emplace_back(panelCell);
    return flowCells(setup, views, aspect);
}

std::vector<std::string> viewsForRoom(const Setup& setup, bool withPanel) {
    const std::string first = viewsOnPage(setup).front();
    if (withPanel) return {first, panelCell};
    if (setup.traits().hasSamples) return {first, "regret", "accuracy"};
    return {first, standsStill(setup) && !responsesMayTie(setup) ? "distance" : "regret"};
}

PageCell wordsInRoom(const Setup& setup, const std::vector<std::string>& views) {
    const double left = views.size() == 1 ? 0.66 : mainShare;
    if (plotsIn(setup, views.front()) == 1) return {wordsCell, left, 0, 1 - left, views.size() == 1 ? 1 : 0.52};
    return {wordsCell, 0, 0, views.size() == 1 ? 1 : 0.56, 1 - mainShare};
}

std::vector<PageCell> roomCells(const Setup& setup, const std::vector<std::string>& views, const PageCell& words,
                                double aspect) {
    const bool isWide = words.left == 0;
    const double top = isWide && views.size() > 1 ? 1 - mainShare : words.height;
    std::vector<PageCell> cells = {isWide ? PageCell{views.front(), 0, top, 1, 1 - top}
                                          : PageCell{views.front(), 0, 0, words.left, 1}};
    if (views.size() == 1) return cells;
    const PageCell rest = isWide ? PageCell{"", words.width, 0, 1 - words.width, top}
                                 : PageCell{"", words.left, top, words.width, 1 - top};
    for (const PageCell& cell : flowCells(setup, {views.begin() + 1, views.end()}, aspect * rest.width / rest.height))
        cells.push_back({cell.view, rest.left + cell.left * rest.width, rest.top + cell.top * rest.height,
                         cell.width * rest.width, cell.height * rest.height});
    return cells;
}

std::vector<PageCell> flowCells(const Setup& setup, const std::vector<std::string>& views, double aspect) {
    auto best = inRows(setup, views, 0, aspect);
    for (unsigned breaks = 1; 2 * breaks < 1U << views.size(); ++breaks) {
        auto tried = inRows(setup, views, breaks, aspect);
        if (tried.second < best.second + 1e-9) best = std::move(tried);  // on a tie, the fuller rows come first
    }
    return best.first;
}

}  // namespace sodalab
