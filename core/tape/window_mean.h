#pragma once

#include "core/formula/graph.h"

namespace sodalab {

/// (1/w) Σ_i root_i, with the mean pushed through sums and through factors that are free of the round.
/// A term a(t)·g(x, y) becomes Mean(a)·g, which costs the same for any w. So does the sine or cosine of a(t) + g(x, y).
NodeId windowMean(Graph& graph, NodeId root);

}  // namespace sodalab
