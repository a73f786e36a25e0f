#pragma once

#include "core/formula/graph.h"

namespace sodalab {

/// A node's operation, with all that is needed to compute it from plain numbers.
struct ArrayOperation {
    ArrayOperation(const Graph& graph, NodeId id);

    /// The meaning of every operation on arrays, in plain loops. An undefined entry spoils what it is reduced to.
    void apply(double* out, const double* a, const double* b, const double* c) const;

    Op op;
    ArrayShape shape;
    std::array<ArrayShape, 3> operands{};
    std::size_t first;  // of a Slice
};

}  // namespace sodalab
