#include "core/formula/graph.h"

#include <algorithm>
#include <bit>
#include <numbers>
#include <utility>

#include "core/formula/op_math.h"
#include "core/support/error.h"

namespace sodalab {
namespace {

bool hasExactReciprocal(double value) {
    int exponent = 0;
    return std::abs(std::frexp(value, &exponent)) == 0.5 && std::abs(exponent) < 1000;
}

}  // namespace

std::size_t Graph::Identity::operator()(const Node& node) const {
    auto hash = std::bit_cast<std::uint64_t>(node.value) + static_cast<std::uint64_t>(node.op);
    for (const NodeId operand : node.operands) hash = (std::rotl(hash, 23) ^ operand) * 0x9E3779B97F4A7C15U;
    return hash;
}

bool Graph::Identity::operator()(const Node& a, const Node& b) const {
    return a.op == b.op && a.operands == b.operands && a.shape == b.shape &&
           std::bit_cast<std::uint64_t>(a.value) == std::bit_cast<std::uint64_t>(b.value);
}

NodeId Graph::intern(const Node& node) {
    constexpr std::size_t mostNodes = 2'000'000;
    if (nodes_.size() >= mostNodes) {
        throw InputError("game.f",
                         "with its parts and derivatives it is past the limit of 2,000,000 operations; "
                         "simplify it");
    }
    const auto [entry, added] = known_.try_emplace(node, static_cast<NodeId>(nodes_.size()));
    if (added) nodes_.push_back(node);
    return entry->second;
}

NodeId Graph::constant(double value) {
    return intern({Op::Constant, {}, value, 0});
}

NodeId Graph::leaf(Op op, std::size_t index, ArrayShape shape) {
    const unsigned dependence = op == Op::X        ? depends::onX
                                : op == Op::Y      ? depends::onY
                                : op == Op::Source ? depends::onRound
                                                   : depends::onDirection;
    return intern({op, {}, static_cast<double>(index), dependence, shape});
}

NodeId Graph::array(Array values) {
    if (values.shape.isNumber()) return constant(values.entries[0]);
    arrays_.push_back(std::make_shared<const Array>(std::move(values)));
    return intern({Op::Array, {}, static_cast<double>(arrays_.size() - 1), 0, arrays_.back()->shape});
}

NodeId Graph::makeShaped(Op op, ArrayShape shape, NodeId a, NodeId b, std::size_t index) {
    Node node{op, {a, b, 0}, static_cast<double>(index), 0, shape};
    for (const NodeId input : node.inputs()) node.dependence |= nodes_[input].dependence;
    return intern(node);
}

NodeId Graph::external(std::size_t index, ArrayShape shape, const std::array<NodeId, 3>& operands) {
    return intern({Op::External, operands, static_cast<double>(index), depends::onX, shape});
}

NodeId Graph::spread(NodeId id, ArrayShape shape) {
    return isNumber(id) && !shape.isNumber() ? makeShaped(Op::Spread, shape, id) : id;
}

NodeId Graph::constantPower(NodeId base, double exponent) {
    if (exponent == 1) return base;
    if (exponent < 0) return make(Op::Divide, constant(1), constantPower(base, -exponent));
    if (std::fmod(exponent, 2) == 0) return make(Op::Square, constantPower(base, exponent / 2));
    return make(Op::Multiply, constantPower(base, exponent - 1), base);
}

NodeId Graph::make(Op op, NodeId a, NodeId b, NodeId c) {
    if ((op == Op::Add || op == Op::Multiply) && (isConstant(b) || (!isConstant(a) && b < a))) std::swap(a, b);
    Node node{op, {a, b, c}, 0, 0};
    for (const NodeId input : node.inputs()) {
        node.dependence |= nodes_[input].dependence;
        if (!isNumber(input)) node.shape = shapeOf(input);
    }
    if (op == Op::Mean) {
        node.dependence &= ~depends::onRound;
        return intern(node);
    }
    if (std::ranges::all_of(node.inputs(), [&](NodeId input) { return isConstant(input); })) {
        // What is undefined stays in the graph, so that a message can name the operation.
        const double value = applyOp(op, nodes_[a].value, nodes_[b].value, nodes_[c].value);
        return std::isfinite(value) ? constant(value) : intern(node);
    }
    const double right = nodes_[b].value;
    switch (op) {
        case Op::Negate:
            if (nodes_[a].op == Op::Negate) return nodes_[a].operands[0];
            break;
        case Op::Square: {  // the square of a size has no corner at 0
            const NodeId inner = nodes_[a].operands[0];
            if (nodes_[a].op == Op::Abs) return make(Op::Square, inner);
            if (nodes_[a].op == Op::Norm) return makeShaped(Op::Dot, {}, inner, inner);
            break;
        }
        case Op::Add:
            if (equals(a, 0)) return b;
            if (nodes_[b].op == Op::Negate) return make(Op::Subtract, a, nodes_[b].operands[0]);
            if (nodes_[a].op == Op::Negate) return make(Op::Subtract, b, nodes_[a].operands[0]);
            break;
        case Op::Subtract:
            if (equals(b, 0)) return a;
            if (nodes_[b].op == Op::Negate) return make(Op::Add, a, nodes_[b].operands[0]);
            break;
        case Op::Multiply:
            if (equals(a, 1)) return b;
            if (equals(a, -1)) return make(Op::Negate, b);
            if (a == b) return make(Op::Square, a);
            break;
        case Op::Divide:
            if (isConstant(b) && hasExactReciprocal(right)) return make(Op::Multiply, constant(1 / right), a);
            break;
        case Op::Power:
            if (equals(a, std::numbers::e)) return make(Op::Exp, b);
            if (equals(b, 0.5)) return make(Op::Sqrt, a);
            if (isConstant(b) && right != 0 && std::abs(right) <= 8 && right == std::floor(right)) {
                return constantPower(a, right);
            }
            break;
        case Op::If:
            if (isConstant(a)) return spread(equals(a, 0) ? c : b, node.shape);
            break;
        default: break;
    }
    return intern(node);
}

std::vector<NodeId> Graph::reachableFrom(std::span<const NodeId> roots) const {
    std::vector<bool> needed(nodes_.size());
    for (const NodeId root : roots) needed[root] = true;
    std::vector<NodeId> order;
    for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
        if (!needed[id]) continue;
        order.push_back(id);
        for (const NodeId input : nodes_[id].inputs()) needed[input] = true;
    }
    std::ranges::reverse(order);
    return order;
}

}  // namespace sodalab
