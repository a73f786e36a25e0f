#include "core/formula/steady_parts.h"

#include "core/formula/evaluation.h"

namespace sodalab {

NodeId foldSteadyParts(Formula& formula, int rounds, std::uint64_t seed, const Job& job) {
    Graph& graph = formula.graph;
    const std::vector<NodeId> order = graph.reachableFrom(formula.root);
    const auto inRoundAlone = [&](NodeId id) { return graph[id].dependence == depends::onRound; };
    std::vector<NodeId> steady;
    std::ranges::copy_if(order, std::back_inserter(steady), inRoundAlone);

    // Nearly always, the second round leaves no candidate.
    const std::vector<NodeId> needed = graph.reachableFrom(steady);
    std::vector<double> first;
    std::vector<double> values(graph.size());
    for (int t = 1; t <= rounds && !steady.empty(); ++t) {
        job.advance(0);
        evaluateInRound(formula, needed, t, seed, values);
        if (t == 1) first = values;
        std::erase_if(steady, [&](NodeId id) { return values[id] != first[id] || !std::isfinite(values[id]); });
    }
    if (steady.empty()) return formula.root;

    std::vector<NodeId> folded(graph.size());
    for (const NodeId id : order) {
        const Node node = graph[id];
        std::array<NodeId, 3> operands{};
        std::ranges::transform(node.inputs(), operands.begin(), [&](NodeId input) { return folded[input]; });
        if (std::ranges::binary_search(steady, id)) {
            folded[id] = graph.constant(first[id]);
        } else {
            folded[id] = node.inputs().empty() ? id : graph.make(node.op, operands[0], operands[1], operands[2]);
        }
    }
    return folded[formula.root];
}

}  // namespace sodalab
