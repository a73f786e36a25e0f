#pragma once

#include <span>
#include <string_view>

#include <algorithm>
#include "core/learner/method.h"

namespace sodalab {

/// A method with its description, as scenarios choose it.
struct Algorithm : Description {
    Method method;

    bool takes(Knob knob) const { return std::ranges::count(knobs, knob) > 0; }
    bool isCoveredBy(int theorem) const { return std::ranges::count(theorems, theorem) > 0; }
    /// question(method), whatever the method's type.
    auto ask(auto question) const { return std::visit(question, method); }
};

/// One for each Method, in its order.
std::span<const Algorithm> algorithms();
/// By key or label, in any letter case. Null if there is none.
const Algorithm* findAlgorithm(std::string_view name);

}  // namespace sodalab
