#pragma once

#include <array>
#include <string_view>

#include "core/formula/graph.h"

namespace sodalab {

/// A function of Function::Kind::Composite, written out in the graph's own operations.
NodeId makeComposite(Graph& graph, std::string_view name, const std::array<NodeId, 3>& operands);

}  // namespace sodalab
