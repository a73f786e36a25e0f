#pragma once

#include <map>

#include "core/rule/algorithm.h"

namespace sodalab {

/// What a rule must know of a player's set.
struct RuleSide {
    int size = 1;  // 0: there is no adversary
    bool confines = false;
    double slack = 0;  // by which rounding may take a point outside

    bool operator==(const RuleSide&) const = default;
};

using NamedNumbers = std::map<std::string, double>;

/// All that a rule is compiled with.
struct RuleInputs {
    AlgorithmRef algorithm;
    NamedNumbers numbers{};  // its parameters, w, and where they are known ell, mu and kappa
    RuleSide x{};
    RuleSide y{};
    bool hasHessians = true;
    bool isNoisy = false;

    bool operator==(const RuleInputs&) const = default;
};

}  // namespace sodalab
