#pragma once

#include "core/formula/graph.h"

namespace sodalab {

/// The same function, with each quotient by a sum of exponentials and each logarithm of one put in terms of Sigmoid,
/// Softplus, LogAddExp and LogSumExp. So 1/(1 + exp(-x)) and its derivatives are finite even where exp(-x) overflows.
NodeId withoutOverflow(Graph& graph, NodeId root);

}  // namespace sodalab
