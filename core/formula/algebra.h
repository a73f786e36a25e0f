#pragma once

#include <span>

#include "core/formula/graph.h"

namespace sodalab {

/// Builds the operations on whole vectors and matrices. The operands' shapes must fit. Numbers that scale a factor move
/// out of a product, so that the matrix itself stays the same in every round and at every point.

NodeId sumOf(Graph& graph, NodeId a);
NodeId sliceOf(Graph& graph, NodeId a, std::size_t first, ArrayShape shape);
/// The parts' entries, one after the other.
NodeId joined(Graph& graph, std::span<const NodeId> parts, ArrayShape shape);
NodeId transposed(Graph& graph, NodeId matrix);
/// Σ a_i·b_i over two arrays of one shape. v'Mv becomes Dot(Apply(Symmetric(M), v), v), whose gradient is one product.
NodeId dotOf(Graph& graph, NodeId a, NodeId b);
/// A matrix times a vector or a matrix.
NodeId timesMatrix(Graph& graph, NodeId matrix, NodeId b);
NodeId outerOf(Graph& graph, NodeId a, NodeId b);
/// Whether the node is dotOf's form of v'Mv.
bool isQuadraticForm(const Graph& graph, NodeId id);
/// The node's operation on other operands of the same shapes.
NodeId remade(Graph& graph, const Node& node, const std::array<NodeId, 3>& operands);

}  // namespace sodalab
