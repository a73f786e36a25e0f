#pragma once

#include "core/rule/algorithm.h"

namespace sodalab {

/// The shipped ones: first those with a fast path, in the order of Method, and then the others by family.
std::span<const AlgorithmRef> algorithms();
/// By key or label, in any letter case, and among `own` first. Null if there is none.
const AlgorithmRef* findAlgorithm(std::string_view name, std::span<const AlgorithmRef> own = {});

}  // namespace sodalab
