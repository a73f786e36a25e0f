#include "core/game/game.h"

#include <fmt/core.h>

#include "core/formula/analysis.h"
#include "core/formula/derivative.h"
#include "core/formula/evaluation.h"
#include "core/formula/steady_parts.h"
#include "core/support/limits.h"
#include "core/tape/window_mean.h"

namespace sodalab {

Game::Game(Formula formula, Box xRange, Set ySet, int rounds, std::uint64_t seed, const Job& job)
    : formula_(std::move(formula)), xRange_(std::move(xRange)), ySet_(std::move(ySet)), rounds_(rounds), seed_(seed) {
    Graph& graph = formula_.graph;
    const NodeId root = foldSteadyParts(formula_, rounds, seed, job);
    isStatic_ = !graph.dependsOn(root, depends::onRound);
    const std::array variables = {graph.leaf(Op::X, 0), graph.leaf(Op::X, 1), graph.leaf(Op::Y, 0),
                                  graph.leaf(Op::Y, 1)};
    hasKinksInY_ = hasKinks(graph, root, depends::onY);
    isQuadraticInY_ = !hasKinksInY_;

    const NodeId value = windowMean(graph, root);
    std::array<NodeId, 4> slope{};
    std::vector<NodeId> curvature = {value};
    for (std::size_t i = 0; i < variables.size(); ++i) {
        gradient_[i] = derivative(graph, root, variables[i]);
        slope[i] = windowMean(graph, gradient_[i]);
        for (std::size_t j = i; j < variables.size(); ++j) {
            const NodeId second = derivative(graph, gradient_[i], variables[j]);
            if (i >= 2 && graph.dependsOn(second, depends::onY)) isQuadraticInY_ = false;
            curvature.push_back(windowMean(graph, second));
        }
    }
    // The gradient of log(x) is finite at x < 0, so only F itself can tell a learner that it has left the domain.
    const NodeId guard = mayBeUndefined(graph, root) ? value : graph.constant(0);

    SeriesIndex index;
    const auto add = [&](const std::vector<std::vector<NodeId>>& passes) {
        tapes_.push_back(compileTape(graph, passes, index));
    };
    const auto [gx1, gx2, gy1, gy2] = slope;
    const auto [y1y1, y1y2, y2y2] = std::array{curvature[8], curvature[9], curvature[10]};
    add({{gy1, gy2}, {gx1, gx2, gy1, gy2, guard}});
    add({{value}});
    add({{gx1, gx2, gy1, gy2}});
    add({{yDimensions() == 2 ? value : guard, gy1, gy2, y1y1, y1y2, y2y2}});
    add({{value, gx1, gx2}});
    add({curvature});

    const double tableBytes = 2.0 * sizeof(double) * static_cast<double>(index.nodes.size()) * rounds;
    if (tableBytes > limits::traceBytes) {
        throw InputError("game.f", fmt::format("its {} parts in t, over {} rounds, would pass the limit of 4 GB for a "
                                               "run's trace; use fewer rounds",
                                               index.nodes.size(), rounds));
    }
    series_ = tabulateSeries(formula_, index, rounds, seed, job);
}

std::string Game::whyUndefined(int t, std::span<const double> x, std::span<const double> y) const {
    return whyUndefinedAt(formula_, gradient_,
                          {{x.begin(), x.end()}, {y.begin(), y.end()}, static_cast<double>(t), seed_});
}

WindowedGame::WindowedGame(std::shared_ptr<const Game> game, int window, const Job& job)
    : game_(std::move(game)), window_(window) {
    if (window == 1) return;
    for (const std::vector<double>& column : game_->series()) {
        job.advance(0);
        means_.push_back(slidingMeans(column, window));
    }
}

}  // namespace sodalab
