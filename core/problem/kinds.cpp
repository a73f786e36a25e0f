#include "core/problem/kinds.h"

namespace sodalab {

extern const ProblemKind networkKind, formulaKind;

const ProblemKind& kindOf(const Scenario& scenario) {
    static constexpr std::array kinds = {&networkKind, &formulaKind};  // the last claims any scenario
    return **std::ranges::find_if(kinds, [&](const ProblemKind* kind) { return kind->claims(scenario); });
}

}  // namespace sodalab
