#pragma once

#include "core/formula/graph.h"

namespace sodalab {

/// The exact derivative of `root` in `variable`, a leaf of the graph, for a formula with no arrays. Steps count as
/// flat, and abs as flat at 0.
NodeId derivative(Graph& graph, NodeId root, NodeId variable);

}  // namespace sodalab
