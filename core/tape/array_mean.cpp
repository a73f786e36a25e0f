#include "core/tape/array_mean.h"

#include "core/formula/algebra.h"

namespace sodalab {

NodeId ArrayMeans::weighted(NodeId id, NodeId weight, int depth) {
    constexpr int deepest = 1000;  // bounds the stack
    if (g_.equals(id, 0)) return id;
    // Mean(1) is min(t, w)/w, since rounds before the first count as zero.
    if (!moves(id)) return g_.make(Op::Multiply, g_.make(Op::Mean, weight), id);
    if (const auto found = known_.find({id, weight}); found != known_.end()) return found->second;
    const bool isSeries = isInRoundAlone(id) && g_.isNumber(id);
    const std::optional<NodeId> pushed =
        isSeries || depth > deepest || known_.size() > mostKnown_ ? std::nullopt : pushedInto(id, weight, depth + 1);
    return known_[{id, weight}] = pushed ? *pushed : g_.make(Op::Mean, g_.make(Op::Multiply, weight, id));
}

std::optional<NodeId> ArrayMeans::pushedInto(NodeId id, NodeId weight, int depth) {
    const Node node = g_[id];
    std::array<NodeId, 3> operands = node.operands;
    const auto through = [&](std::size_t first, std::size_t end) {
        for (std::size_t k = first; k < end; ++k) operands[k] = weighted(operands[k], weight, depth);
        return remade(g_, node, operands);
    };
    if (isLinear(node.op)) return through(0, node.inputs().size());
    if (node.op == Op::If && !moves(operands[0])) return through(1, 3);
    if (!isProduct(node.op) && node.op != Op::Divide) return std::nullopt;
    for (std::size_t k = 0; k < (node.op == Op::Divide ? 1U : 2U); ++k) {
        const NodeId own = operands[k];
        const NodeId other = operands[1 - k];
        if (!moves(other)) return through(k, k + 1);
        if (!isInRoundAlone(other)) continue;
        if (g_.isNumber(other)) return weighted(own, g_.make(node.op, weight, other), depth);
        // (Mu)'r = u'(M'r), which brings the parts in t together.
        const Node image = g_[own];
        const auto [matrix, vector, unused] = image.operands;
        if (node.op != Op::Dot || (image.op != Op::Apply && image.op != Op::ApplyTransposed) || moves(vector)) continue;
        const NodeId back = timesMatrix(g_, image.op == Op::Apply ? transposed(g_, matrix) : matrix, other);
        return dotOf(g_, vector, weighted(back, weight, depth));
    }
    return std::nullopt;
}

}  // namespace sodalab
