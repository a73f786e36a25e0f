#include "core/learner/algorithms.h"

#include <array>

#include "core/support/text.h"

namespace sodalab {

std::span<const Algorithm> algorithms() {
    static const auto all = []<class... Each>(const std::variant<Each...>&) {
        return std::array{Algorithm{Each::describe(), Each()}...};
    }(Method());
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
