#include "core/formula/analysis.h"

#include <algorithm>

#include "core/support/vec2.h"

namespace sodalab {
namespace {

constexpr Interval anything{-infinity, infinity};
constexpr double leastPositive = std::numeric_limits<double>::min();

/// An interval that holds the node's values, from those of its operands.
Interval rangeOf(const Node& node, Interval a, Interval b) {
    switch (node.op) {
        case Op::Constant: return {node.value, node.value};
        case Op::Negate: return {-a.high, -a.low};
        case Op::Add: return {a.low + b.low, a.high + b.high};
        case Op::Subtract: return {a.low - b.high, a.high - b.low};
        case Op::Multiply: return productOf(a, b);
        case Op::Divide: return b.contains(0) ? anything : productOf(a, {1 / b.high, 1 / b.low});
        case Op::Square:
        case Op::Abs:
        case Op::Sqrt: return {a.low > 0 ? leastPositive : 0, infinity};
        case Op::Sum: return {a.low >= 0 ? a.low : -infinity, infinity};
        case Op::Dot: return {node.operands[0] == node.operands[1] ? 0 : -infinity, infinity};
        case Op::Norm:
        case Op::Softmax:
        case Op::Exp:
        case Op::Softplus: return {0, infinity};
        case Op::LogAddExp: return {std::max(a.low, b.low), infinity};
        case Op::Cosh: return {1, infinity};
        case Op::Sigmoid: return {0, 1};
        case Op::Sin:
        case Op::Cos:
        case Op::Tanh: return {-1, 1};
        default: return anything;
    }
}

bool staysInDomain(Op op, Interval a, Interval b) {
    switch (op) {
        case Op::Sqrt: return a.low >= 0;
        case Op::Log:
        case Op::Log2:
        case Op::Log10:
        case Op::Power: return a.low > 0;
        case Op::Log1p: return a.low > -1;
        case Op::Asin:
        case Op::Acos: return a.low >= -1 && a.high <= 1;
        case Op::Divide:
        case Op::Mod: return b.low > 0 || b.high < 0;
        default: return true;
    }
}

}  // namespace

bool mayBeUndefined(const Graph& graph, NodeId root) {
    std::vector<Interval> ranges(graph.size());
    for (const NodeId id : graph.reachableFrom(root)) {
        const Node node = graph[id];
        const Interval a = ranges[node.operands[0]];
        const Interval b = ranges[node.operands[1]];
        if (!staysInDomain(node.op, a, b)) return true;
        ranges[id] = rangeOf(node, a, b);
    }
    return false;
}

bool isKink(const Graph& graph, NodeId id, unsigned dependence) {
    const Node node = graph[id];
    if (node.op == Op::If) return graph.dependsOn(node.operands[0], dependence);
    const bool stepped = (node.op >= Op::Abs && node.op <= Op::Not) || (node.op >= Op::Min && node.op <= Op::Or) ||
                         node.op == Op::Largest || node.op == Op::Norm;
    return stepped && graph.dependsOn(id, dependence);
}

bool hasKinks(const Graph& graph, NodeId root, unsigned dependence) {
    return std::ranges::any_of(graph.reachableFrom(root), [&](NodeId id) { return isKink(graph, id, dependence); });
}

bool hasArrays(const Graph& graph, NodeId root) {
    return std::ranges::any_of(graph.reachableFrom(root), [&](NodeId id) { return !graph.isNumber(id); });
}

int degreeIn(const Graph& graph, NodeId root, const std::function<bool(const Node& leaf)>& isVariable) {
    constexpr int higher = 3;
    std::vector<int> degrees(graph.size());
    for (const NodeId id : graph.reachableFrom(root)) {
        const Node node = graph[id];
        const int a = degrees[node.operands[0]];
        const int b = degrees[node.operands[1]];
        const int most = std::max({a, b, degrees[node.operands[2]]});
        int degree = most > 0 ? higher : 0;
        if (node.inputs().empty()) degree = isVariable(node) ? 1 : 0;
        if (isLinear(node.op) || (node.op == Op::Divide && b == 0) || (node.op == Op::If && a == 0)) degree = most;
        if (isProduct(node.op)) degree = graph.equals(node.operands[0], 0) ? 0 : a + b;
        if (node.op == Op::Square) degree = 2 * a;
        degrees[id] = std::min(degree, higher);
    }
    return degrees[root];
}

int degreeIn(const Graph& graph, NodeId root, unsigned dependence) {
    return degreeIn(graph, root, [dependence](const Node& leaf) { return (leaf.dependence & dependence) != 0; });
}

}  // namespace sodalab
