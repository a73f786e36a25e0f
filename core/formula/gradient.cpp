#include "core/formula/gradient.h"

#include <algorithm>
#include <map>

#include "core/formula/algebra.h"
#include "core/formula/slope_rules.h"

namespace sodalab {
namespace {

class BackwardPass {
public:
    explicit BackwardPass(Graph& graph)
        : g_(graph),
          rules_(graph),
          zero_(graph.constant(0)),
          always_(graph.constant(1)),
          weights_(graph.size(), zero_),
          uses_(graph.size(), zero_) {}

    Gradient run(NodeId root, int xDimensions, int yDimensions) {
        weights_[root] = uses_[root] = always_;
        std::vector<NodeId> order = g_.reachableFrom(root);
        std::ranges::reverse(order);
        Pieces ofX;
        Pieces ofY;
        for (const NodeId id : order) {
            const Node node = g_[id];
            if (!g_.dependsOn(id, depends::onPoint)) continue;
            if (pieces_.contains(id)) weights_[id] = g_.make(Op::Add, weights_[id], assembled(pieces_[id], node.shape));
            if (weights_[id] == zero_) continue;
            if (node.op == Op::X || node.op == Op::Y) {
                (node.op == Op::X ? ofX : ofY).emplace(node.index(), wholeWeight(id));
                continue;
            }
            for (std::size_t k = 0; k < node.inputs().size(); ++k) {
                if (g_.dependsOn(node.operands[k], depends::onPoint)) passOn(id, k);
            }
        }
        const NodeId x = assembled(ofX, {xDimensions, 1});
        return {x, assembled(ofY, {std::max(yDimensions, 1), 1}), std::move(weights_)};
    }

private:
    /// Weights of parts of an array, by their first entries.
    using Pieces = std::multimap<std::size_t, NodeId>;

    NodeId wholeWeight(NodeId id) { return g_.spread(weights_[id], g_.shapeOf(id)); }

    /// Pieces that do not overlap are joined, so that a hundred coordinates do not each cost a whole vector.
    NodeId assembled(Pieces pieces, ArrayShape shape) {
        NodeId sum = zero_;
        while (!pieces.empty()) {
            std::vector<NodeId> parts;
            for (std::size_t end = 0; end < shape.size(); end += g_.shapeOf(parts.back()).size()) {
                const auto next = pieces.lower_bound(end);
                const std::size_t gap = (next == pieces.end() ? shape.size() : next->first) - end;
                parts.push_back(gap > 0 ? g_.spread(zero_, {static_cast<int>(gap), 1}) : next->second);
                if (gap == 0) pieces.erase(next);
            }
            sum = g_.make(Op::Add, sum, joined(g_, parts, shape));
        }
        return g_.spread(sum, shape);
    }

    void passOn(NodeId id, std::size_t k) {
        const Node node = g_[id];
        const NodeId operand = node.operands[k];
        NodeId share = isEntrywise(node.op) ? entrywiseShare(id, k) : shareOf(id, k);
        if (share == zero_) return;
        // A branch that is not taken may be undefined, so its shares are dropped and not multiplied by 0.
        const bool entrywise = isEntrywise(node.op) || node.op == Op::Spread;
        NodeId use = entrywise ? uses_[id] : sumOf(g_, uses_[id]);
        share = rules_.choose(use, share, zero_);
        if (node.op == Op::If) use = both(use, g_.make(k == 1 ? Op::NotEqual : Op::Equal, node.operands[0], zero_));
        if (entrywise && g_.isNumber(operand) && !node.shape.isNumber()) {
            share = g_.isNumber(share) ? rules_.times(share, g_.constant(static_cast<double>(node.shape.size())))
                                       : sumOf(g_, share);
            use = sumOf(g_, use);
        }
        uses_[operand] = either(uses_[operand], use);
        if (node.op == Op::Slice) {
            pieces_[operand].emplace(node.index(), share);
        } else {
            weights_[operand] = g_.make(Op::Add, weights_[operand], share);
        }
    }

    NodeId both(NodeId a, NodeId b) { return a == always_ ? b : g_.make(Op::And, a, b); }
    NodeId either(NodeId a, NodeId b) {
        if (a == always_ || b == always_) return always_;
        return a == zero_ || a == b ? b : g_.make(Op::Or, a, b);
    }

    /// The Jacobian is diagonal, so the forward rule serves backwards too.
    NodeId entrywiseShare(NodeId id, std::size_t k) {
        std::array slopes = {zero_, zero_, zero_};
        slopes[k] = weights_[id];
        return rules_.slopeOf(id, slopes);
    }

    NodeId shareOf(NodeId id, std::size_t k) {
        const Node node = g_[id];
        const NodeId a = node.operands[0];
        const NodeId b = node.operands[1];
        const NodeId weight = weights_[id];
        const NodeId whole = wholeWeight(id);
        const auto ofEntries = [&](Op op) { return g_.makeShaped(op, g_.shapeOf(a), a); };
        switch (node.op) {
            case Op::Sum:
            case Op::Spread: return weight;
            case Op::Slice: return whole;
            case Op::Transpose: return transposed(g_, whole);
            case Op::Largest: return rules_.choose(ofEntries(Op::Peak), weight, zero_);
            case Op::LogSumExp: return rules_.times(weight, ofEntries(Op::Softmax));
            case Op::Softmax: return g_.make(Op::Multiply, id, g_.make(Op::Subtract, weight, dotOf(g_, id, whole)));
            case Op::Norm: return rules_.choose(id, rules_.times(weight, g_.make(Op::Divide, a, id)), zero_);
            case Op::Join: return sliceOf(g_, whole, k == 0 ? 0 : g_.shapeOf(a).size(), g_.shapeOf(node.operands[k]));
            case Op::Dot:
                if (a != b && !isQuadraticForm(g_, id)) return rules_.times(weight, k == 0 ? b : a);
                return k == 0 ? zero_ : rules_.times(rules_.times(weight, g_.constant(2)), a);
            case Op::Apply: return k == 0 ? outerOf(g_, whole, b) : timesMatrix(g_, transposed(g_, a), whole);
            case Op::ApplyTransposed: return k == 0 ? outerOf(g_, b, whole) : timesMatrix(g_, a, whole);
            case Op::Outer: return k == 0 ? timesMatrix(g_, whole, b) : timesMatrix(g_, transposed(g_, whole), a);
            case Op::MatrixProduct:
                return k == 0 ? timesMatrix(g_, whole, transposed(g_, b)) : timesMatrix(g_, transposed(g_, a), whole);
            default: return zero_;  // a Peak is flat, and only what is free of the point is made Symmetric
        }
    }

    Graph& g_;
    SlopeRules rules_;
    NodeId zero_;
    NodeId always_;
    std::vector<NodeId> weights_;
    std::vector<NodeId> uses_;  // not 0 where a branch that is taken reads the node
    std::map<NodeId, Pieces> pieces_;
};

}  // namespace

Gradient gradientOf(Graph& graph, NodeId root, int xDimensions, int yDimensions) {
    return BackwardPass(graph).run(root, xDimensions, yDimensions);
}

}  // namespace sodalab
