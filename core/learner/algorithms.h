#pragma once

#include <span>
#include <string_view>

#include "core/learner/method.h"

namespace sodalab {

struct Algorithm {
    std::string_view key;    // as scenario files write it
    std::string_view label;  // as the paper writes it
    std::string_view summary;
    Method method;
    bool stochastic;  // it sees noisy samples, so Theorems 13, 14 and 16 are its own
    bool equalSteps;  // its "auto" steps have η_x = η_y
    bool baseline;    // it is not in the paper, and takes a fixed number of steps in each round
};

std::span<const Algorithm> algorithms();
/// By key or label, in any letter case. Null if there is none.
const Algorithm* findAlgorithm(std::string_view name);

}  // namespace sodalab
