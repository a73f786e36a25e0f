#pragma once

#include <functional>
#include "core/formula/graph.h"

namespace sodalab {

/// False only if no operation can leave its domain, as in log(1 + x²). Overflow is not counted.
bool mayBeUndefined(const Graph& graph, NodeId root);

/// Whether the node is a step or a corner (abs, min, if, floor…) that moves with the variables that `dependence` names.
bool isKink(const Graph& graph, NodeId id, unsigned dependence);
bool hasKinks(const Graph& graph, NodeId root, unsigned dependence);

bool hasArrays(const Graph& graph, NodeId root);

/// As a polynomial in these variables, by its form alone: 0, 1 or 2, or 3 for anything else.
int degreeIn(const Graph& graph, NodeId root, const std::function<bool(const Node& leaf)>& isVariable);
int degreeIn(const Graph& graph, NodeId root, unsigned dependence);

}  // namespace sodalab
