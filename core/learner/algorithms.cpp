#include "core/learner/algorithms.h"

#include <array>

#include "core/support/text.h"

namespace sodalab {

std::span<const Algorithm> algorithms() {
    static constexpr auto all = std::to_array<Algorithm>({
        {"soda", "SODA", "one descent step and one ascent step, until the stop test passes", Soda(), false, false,
         false},
        {"soda-sfo", "SODA-SFO", "SODA on noisy samples of the gradients", SodaSfo(), true, false, false},
        {"online-gdmax", "onlineGDmax", "K ascent steps for each descent step", OnlineGdMax(), false, true, false},
        {"online-gda", "GDA", "baseline: plain descent-ascent, both players at once", OnlineGda(), false, false, true},
        {"extragradient", "Extragradient", "baseline: steps along the gradient found one step ahead", Extragradient(),
         false, false, true},
        {"optimistic-gda", "Optimistic GDA", "baseline: steps along twice the gradient less the last one",
         OptimisticGda(), false, false, true},
    });
    return all;
}

const Algorithm* findAlgorithm(std::string_view name) {
    const std::string folded = replaced(lowerCase(trimmed(name)), "_", "-");
    for (const Algorithm& algorithm : algorithms()) {
        if (folded == algorithm.key || folded == lowerCase(algorithm.label)) return &algorithm;
    }
    return nullptr;
}

}  // namespace sodalab
