#pragma once

#include <map>
#include <optional>

#include "core/formula/graph.h"

namespace sodalab {

/// (1/w) Σ_i of nodes of any shape, with the mean pushed through sums and through factors that are free of the round.
/// x'(B + a(t)·C)y becomes x'(B + Mean(a)·C)y, which costs the same for any w.
class ArrayMeans {
public:
    explicit ArrayMeans(Graph& graph) : g_(graph) {}

    NodeId of(NodeId root) { return weighted(root, g_.constant(1), 0); }

private:
    /// The mean of weight·node, for a weight that is a number in t alone.
    NodeId weighted(NodeId id, NodeId weight, int depth);
    std::optional<NodeId> pushedInto(NodeId id, NodeId weight, int depth);
    bool moves(NodeId id) const { return g_.dependsOn(id, depends::onRound); }
    bool isInRoundAlone(NodeId id) const { return g_[id].dependence == depends::onRound; }

    Graph& g_;
    std::map<std::pair<NodeId, NodeId>, NodeId> known_;
    std::size_t mostKnown_ = 8 * g_.size() + 1000;  // keeps the work linear in the formula's length
};

}  // namespace sodalab
