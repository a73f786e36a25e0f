#include "core/formula/slope_rules.h"

#include <numbers>

namespace sodalab {

/// Constant factors move to the front and merge.
NodeId SlopeRules::multiply(NodeId a, NodeId b) {
    double scale = 1;
    for (NodeId* factor : {&a, &b}) {
        const Node node = g_[*factor];
        if (node.op == Op::Multiply && g_.isConstant(node.operands[0])) {
            scale *= g_[node.operands[0]].value;
            *factor = node.operands[1];
        } else if (node.op == Op::Constant) {
            scale *= node.value;
            *factor = one_;
        }
    }
    return g_.make(Op::Multiply, g_.constant(scale), g_.make(Op::Multiply, a, b));
}

/// slope·factor or slope/factor. It goes inside a choice with a zero branch, so sqrt(max(x, 0)) is flat for x < 0.
NodeId SlopeRules::chain(Op op, NodeId slope, NodeId factor, int depth) {
    constexpr int deepestChoice = 8;
    if (isZero(slope)) return zero_;
    const Node node = g_[slope];
    const auto [condition, yes, no] = node.operands;
    if (node.op == Op::If && (isZero(yes) || isZero(no)) && depth < deepestChoice) {
        return choose(condition, chain(op, yes, factor, depth + 1), chain(op, no, factor, depth + 1));
    }
    return op == Op::Multiply ? multiply(slope, factor) : g_.make(Op::Divide, slope, factor);
}

NodeId SlopeRules::slopeOfPower(NodeId id, NodeId ofBase, NodeId ofExponent) {
    const NodeId base = g_[id].operands[0];
    const NodeId exponent = g_[id].operands[1];
    const NodeId lowered = g_.make(Op::Power, base, g_.make(Op::Subtract, exponent, one_));
    // The choices give the limits at base 0, where the plain products would be 0·∞.
    const NodeId byBase = choose(exponent, multiply(exponent, lowered), zero_);
    const NodeId byExponent = choose(id, multiply(id, g_.make(Op::Log, base)), zero_);
    return add(times(ofBase, byBase), times(ofExponent, byExponent));
}

NodeId SlopeRules::slopeOf(NodeId id, const std::array<NodeId, 3>& slopes) {
    const Node node = g_[id];
    const auto [a, b, c] = node.operands;
    const auto [da, db, dc] = slopes;
    const auto scaled = [&](double factor, NodeId value) { return multiply(g_.constant(factor), value); };
    switch (node.op) {
        case Op::Negate: return negate(da);
        case Op::Square: return times(da, scaled(2, a));
        case Op::Sqrt: return over(da, scaled(2, id));
        case Op::Abs: return times(da, g_.make(Op::Sign, a));
        case Op::Sin: return times(da, g_.make(Op::Cos, a));
        case Op::Cos: return times(da, scaled(-1, g_.make(Op::Sin, a)));
        case Op::Tan: return times(da, add(one_, square(id)));
        case Op::Asin: return over(da, g_.make(Op::Sqrt, subtract(one_, square(a))));
        case Op::Acos: return negate(over(da, g_.make(Op::Sqrt, subtract(one_, square(a)))));
        case Op::Atan: return over(da, add(one_, square(a)));
        case Op::Sinh: return times(da, g_.make(Op::Cosh, a));
        case Op::Cosh: return times(da, g_.make(Op::Sinh, a));
        case Op::Tanh: return times(da, subtract(one_, square(id)));
        case Op::Exp: return times(da, id);
        case Op::Log: return over(da, a);
        case Op::Log2: return over(da, scaled(std::numbers::ln2, a));
        case Op::Log10: return over(da, scaled(std::numbers::ln10, a));
        case Op::Log1p: return over(da, add(one_, a));
        case Op::Sigmoid: return times(da, multiply(id, subtract(one_, id)));
        case Op::Softplus: return times(da, g_.make(Op::Sigmoid, a));
        case Op::Add: return add(da, db);
        case Op::Subtract: return subtract(da, db);
        case Op::Multiply: return add(times(da, b), times(db, a));
        case Op::Divide:
            if (g_.isConstant(b) && !isZero(b)) return times(da, g_.constant(1 / g_[b].value));
            return over(subtract(da, times(db, id)), b);
        case Op::Power: return slopeOfPower(id, da, db);
        case Op::Atan2: return over(subtract(times(da, b), times(db, a)), add(square(a), square(b)));
        case Op::OddRoot: return over(da, multiply(b, g_.make(Op::Power, id, subtract(b, one_))));
        case Op::LogAddExp: {
            const NodeId lead = subtract(a, b);
            const NodeId byA = times(da, g_.make(Op::Sigmoid, lead));
            return add(byA, times(db, g_.make(Op::Sigmoid, negate(lead))));
        }
        case Op::Min: return choose(g_.make(Op::LessEqual, a, b), da, db);
        case Op::Max: return choose(g_.make(Op::LessEqual, b, a), da, db);
        case Op::Mod: return subtract(da, times(db, g_.make(Op::Floor, g_.make(Op::Divide, a, b))));
        case Op::If: return choose(a, db, dc);
        default: return zero_;
    }
}

}  // namespace sodalab
