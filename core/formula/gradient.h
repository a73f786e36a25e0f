#pragma once

#include "core/formula/graph.h"

namespace sodalab {

struct Gradient {
    NodeId x = 0;
    NodeId y = 0;
    /// The root's derivative in each node that depends on the point, by its id. A number stands for all the entries.
    std::vector<NodeId> weights;
};

/// The exact gradient of a number, worked out backwards from it, so that it costs a few times the formula in any
/// number of dimensions. With no adversary, that in y is the number 0. Steps count as flat, and abs and norm as flat at
/// 0.
Gradient gradientOf(Graph& graph, NodeId root, int xDimensions, int yDimensions);

}  // namespace sodalab
