#pragma once

#include "core/formula/graph.h"

namespace sodalab {

/// The derivatives of the operations that work entry by entry. In this arithmetic a zero slope is exact: it wipes out
/// its factor even where that is infinite or undefined.
class SlopeRules {
public:
    explicit SlopeRules(Graph& graph) : g_(graph), zero_(graph.constant(0)), one_(graph.constant(1)) {}

    /// The node's slope, from those of its operands.
    NodeId slopeOf(NodeId id, const std::array<NodeId, 3>& slopes);
    NodeId times(NodeId slope, NodeId factor) { return chain(Op::Multiply, slope, factor); }
    NodeId choose(NodeId condition, NodeId a, NodeId b) { return a == b ? a : g_.make(Op::If, condition, a, b); }

private:
    bool isZero(NodeId id) const { return g_.equals(id, 0); }
    NodeId add(NodeId a, NodeId b) { return g_.make(Op::Add, a, b); }
    NodeId negate(NodeId a) { return isZero(a) ? zero_ : g_.make(Op::Negate, a); }
    NodeId subtract(NodeId a, NodeId b) { return isZero(a) ? negate(b) : g_.make(Op::Subtract, a, b); }
    NodeId square(NodeId a) { return g_.make(Op::Square, a); }
    NodeId over(NodeId slope, NodeId divisor) { return chain(Op::Divide, slope, divisor); }
    NodeId multiply(NodeId a, NodeId b);
    NodeId chain(Op op, NodeId slope, NodeId factor, int depth = 0);
    NodeId slopeOfPower(NodeId id, NodeId ofBase, NodeId ofExponent);

    Graph& g_;
    NodeId zero_;
    NodeId one_;
};

}  // namespace sodalab
