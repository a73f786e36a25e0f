#include "core/formula/algebra.h"

namespace sodalab {
namespace {

/// Returns the array without the numbers that scale it, and multiplies `scale` by those.
NodeId unscaled(Graph& graph, NodeId id, NodeId& scale) {
    // A divisor such as sum(exp(v)) stays with its numerator, since only the two together can be kept from overflowing.
    const auto mayOverflow = [&](NodeId divisor) {
        return graph.dependsOn(divisor, depends::onPoint) || graph[divisor].op == Op::Sum;
    };
    while (true) {
        const Node node = graph[id];
        const auto [a, b, unused] = node.operands;
        if (node.op == Op::Negate) {
            scale = graph.make(Op::Negate, scale);
            id = a;
        } else if (graph.isNumber(b) && (node.op == Op::Multiply || (node.op == Op::Divide && !mayOverflow(b)))) {
            scale = graph.make(node.op, scale, b);
            id = a;
        } else if (node.op == Op::Multiply && graph.isNumber(a)) {
            scale = graph.make(Op::Multiply, scale, a);
            id = b;
        } else {
            return id;
        }
    }
}

/// product(a, b), with the numbers that scale a and b moved out.
NodeId scaledProduct(Graph& graph, NodeId a, NodeId b, const auto& product) {
    NodeId scale = graph.constant(1);
    a = unscaled(graph, a, scale);
    b = unscaled(graph, b, scale);
    return graph.make(Op::Multiply, scale, product(a, b));
}

/// Whether `image` is M·vector or M'·vector, for a matrix that is the same at every point.
bool isImageOf(const Graph& graph, NodeId image, NodeId vector) {
    const Node node = graph[image];
    return (node.op == Op::Apply || node.op == Op::ApplyTransposed) && node.operands[1] == vector &&
           !graph.dependsOn(node.operands[0], ~depends::onRound);
}

}  // namespace

NodeId sumOf(Graph& graph, NodeId a) {
    return graph.isNumber(a) ? a : graph.makeShaped(Op::Sum, {}, a);
}

NodeId sliceOf(Graph& graph, NodeId a, std::size_t first, ArrayShape shape) {
    while (graph.shapeOf(a) != shape) {
        const Node node = graph[a];
        const std::size_t head = graph.shapeOf(node.operands[0]).size();
        if (node.op == Op::Slice) {
            first += node.index();
            a = node.operands[0];
        } else if (node.op == Op::Join && (first >= head || first + shape.size() <= head)) {
            a = node.operands[first >= head ? 1 : 0];
            if (first >= head) first -= head;
        } else if (node.op == Op::Array && shape.isNumber()) {
            return graph.constant(graph.entriesOf(a)[first]);
        } else {
            return graph.makeShaped(Op::Slice, shape, a, 0, first);
        }
    }
    return a;
}

NodeId joined(Graph& graph, std::span<const NodeId> parts, ArrayShape shape) {
    if (parts.size() == 1) return sliceOf(graph, parts[0], 0, shape);
    // In halves, so that an entry is copied log n times.
    const auto half = [&](std::span<const NodeId> some) {
        std::size_t size = 0;
        for (const NodeId part : some) size += graph.shapeOf(part).size();
        return some.size() == 1 ? some[0] : joined(graph, some, {static_cast<int>(size), 1});
    };
    const NodeId head = half(parts.first(parts.size() / 2));
    return graph.makeShaped(Op::Join, shape, head, half(parts.subspan(parts.size() / 2)));
}

NodeId transposed(Graph& graph, NodeId matrix) {
    NodeId scale = graph.constant(1);
    NodeId bare = unscaled(graph, matrix, scale);
    const Node node = graph[bare];
    if (node.op == Op::Transpose) {
        bare = node.operands[0];
    } else if (node.op != Op::Symmetric) {
        bare = graph.makeShaped(Op::Transpose, node.shape.flipped(), bare);
    }
    return graph.make(Op::Multiply, scale, bare);
}

NodeId dotOf(Graph& graph, NodeId a, NodeId b) {
    if (graph.isNumber(a)) return graph.make(Op::Multiply, a, b);
    return scaledProduct(graph, a, b, [&](NodeId u, NodeId v) {
        if (isImageOf(graph, v, u)) std::swap(u, v);
        if (isImageOf(graph, u, v)) {
            NodeId matrix = graph[u].operands[0];
            if (graph[matrix].op != Op::Symmetric)
                matrix = graph.makeShaped(Op::Symmetric, graph.shapeOf(matrix), matrix);
            u = graph.makeShaped(Op::Apply, graph.shapeOf(v), matrix, v);
        }
        return graph.makeShaped(Op::Dot, {}, u, v);
    });
}

NodeId timesMatrix(Graph& graph, NodeId matrix, NodeId b) {
    const ArrayShape shape{graph.shapeOf(matrix).rows, graph.shapeOf(b).columns};
    return scaledProduct(graph, matrix, b, [&](NodeId left, NodeId right) {
        if (shape.isMatrix()) return graph.makeShaped(Op::MatrixProduct, shape, left, right);
        if (graph[left].op != Op::Transpose) return graph.makeShaped(Op::Apply, shape, left, right);
        return graph.makeShaped(Op::ApplyTransposed, shape, graph[left].operands[0], right);
    });
}

NodeId outerOf(Graph& graph, NodeId a, NodeId b) {
    const ArrayShape shape{graph.shapeOf(a).rows, graph.shapeOf(b).rows};
    return scaledProduct(graph, a, b, [&](NodeId u, NodeId v) { return graph.makeShaped(Op::Outer, shape, u, v); });
}

bool isQuadraticForm(const Graph& graph, NodeId id) {
    const auto [image, vector, unused] = graph[id].operands;
    return graph[id].op == Op::Dot && isImageOf(graph, image, vector) &&
           graph[graph[image].operands[0]].op == Op::Symmetric;
}

NodeId remade(Graph& graph, const Node& node, const std::array<NodeId, 3>& operands) {
    const auto [a, b, c] = operands;
    switch (node.op) {
        case Op::Dot: return dotOf(graph, a, b);
        case Op::Apply: return timesMatrix(graph, a, b);
        case Op::ApplyTransposed: return timesMatrix(graph, transposed(graph, a), b);
        default: break;
    }
    return node.op <= Op::If ? graph.make(node.op, a, b, c) : graph.makeShaped(node.op, node.shape, a, b, node.index());
}

}  // namespace sodalab
