#include "core/vector/vector_game.h"

#include "core/formula/algebra.h"
#include "core/formula/analysis.h"
#include "core/formula/evaluation.h"
#include "core/formula/gradient.h"
#include "core/tape/array_mean.h"

namespace sodalab {

VectorGame::VectorGame(Formula formula, Set xSet, Set ySet, int rounds, std::uint64_t seed, bool forSurvey,
                       const Job& job)
    : formula_(std::move(formula)),
      form_(formula_),
      xSet_(std::move(xSet)),
      ySet_(std::move(ySet)),
      rounds_(rounds),
      seed_(seed) {
    Graph& graph = formula_.graph;
    const NodeId root = formula_.root;
    const int m = xSet_.dimensions();
    const int n = ySet_.dimensions();
    const Gradient slope = gradientOf(graph, root, m, n);
    gradient_ = {slope.x, slope.y};
    // The gradient of log(x) is finite at x < 0, so only F itself can tell a learner that it has left the domain.
    const NodeId guard = mayBeUndefined(graph, root) ? root : graph.constant(0);
    std::vector<std::vector<NodeId>> passes = {{root}, {slope.x}, {slope.y}, {slope.x, slope.y, guard}};

    if (forSurvey) {
        const NodeId direction = graph.leaf(Op::Direction, 0, {m + std::max(n, 1), 1});
        const NodeId inX = dotOf(graph, slope.x, sliceOf(graph, direction, 0, graph.shapeOf(slope.x)));
        const NodeId inY = dotOf(graph, slope.y, sliceOf(graph, direction, m, graph.shapeOf(slope.y)));
        const Gradient bend = gradientOf(graph, graph.make(Op::Add, inX, inY), m, n);
        hessianChanges_ = graph.dependsOn(bend.x, depends::onRound) || graph.dependsOn(bend.y, depends::onRound);
        passes.push_back({bend.x, bend.y});
        passes.emplace_back();
        for (const NodeId id : graph.reachableFrom(root)) {
            const Op op = graph[id].op;
            if (!isKink(graph, id, depends::onPoint)) continue;
            const unsigned dependence = graph[op == Op::If ? graph[id].operands[0] : id].dependence;
            if (op != Op::Abs && op != Op::Norm && op != Op::Max && op != Op::Largest && op != Op::Min) {
                jumpsWith_ |= dependence;
                continue;
            }
            corners_.push_back({op != Op::Min, dependence});
            passes.back().push_back(slope.weights[id]);
        }
    }
    ArrayMeans means(graph);
    for (std::vector<NodeId>& outputs : passes) {
        for (NodeId& output : outputs) output = means.of(output);
    }
    program_.emplace(formula_, passes, std::array{m, n}, rounds, seed, job);
}

std::string VectorGame::whyUndefined(int t, std::span<const double> x, std::span<const double> y) const {
    return whyUndefinedAt(formula_, gradient_,
                          {{x.begin(), x.end()}, {y.begin(), y.end()}, static_cast<double>(t), seed_});
}

}  // namespace sodalab
