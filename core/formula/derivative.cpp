#include "core/formula/derivative.h"

#include "core/formula/slope_rules.h"

namespace sodalab {

NodeId derivative(Graph& graph, NodeId root, NodeId variable) {
    SlopeRules rules(graph);
    std::vector<NodeId> slopes(graph.size(), graph.constant(0));
    slopes[variable] = graph.constant(1);
    for (const NodeId id : graph.reachableFrom(root)) {
        const auto [a, b, c] = graph[id].operands;
        if (id != variable && graph.dependsOn(id, graph[variable].dependence))
            slopes[id] = rules.slopeOf(id, {slopes[a], slopes[b], slopes[c]});
    }
    return slopes[root];
}

}  // namespace sodalab
