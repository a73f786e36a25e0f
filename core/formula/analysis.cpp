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

bool hasKinks(const Graph& graph, NodeId root, unsigned dependence) {
    return std::ranges::any_of(graph.reachableFrom(root), [&](NodeId id) {
        const Node node = graph[id];
        if (node.op == Op::If) return graph.dependsOn(node.operands[0], dependence);
        const bool stepped = (node.op >= Op::Abs && node.op <= Op::Not) || node.op >= Op::Min;
        return stepped && graph.dependsOn(id, dependence);
    });
}

}  // namespace sodalab
