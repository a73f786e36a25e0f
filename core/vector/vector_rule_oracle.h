#pragma once

#include "core/rule/rule_oracle.h"
#include "core/vector/vector_game.h"

namespace sodalab {

/// It refers to all three.
std::unique_ptr<RuleOracle> vectorRuleOracle(const VectorWindow& window, const Set& xSet, const Set& ySet,
                                             const Job& job);

}  // namespace sodalab
