#pragma once

#include "core/formula/graph.h"

namespace sodalab {

/// False only if no operation can leave its domain, as in log(1 + x²). Overflow is not counted.
bool mayBeUndefined(const Graph& graph, NodeId root);

/// Whether a step or a corner (abs, min, if, floor…) moves with the variables that `dependence` names.
bool hasKinks(const Graph& graph, NodeId root, unsigned dependence);

}  // namespace sodalab
