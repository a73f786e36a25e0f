#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/support/error.h"

namespace sodalab::fuzz {

/// Each harness defines it. An InputError is a right answer to bad input; any other exception is a finding.
void tryInput(std::string_view bytes);

inline void require(bool holds, const char* claim) {
    if (holds) return;
    std::fprintf(stderr, "it does not hold that %s\n", claim);
    std::abort();
}

/// For the steps that must work once the input has been accepted.
template <class Step>
auto withoutRefusal(Step step) {
    try {
        return step();
    } catch (const InputError& error) {
        std::fprintf(stderr, "refused after it was accepted: %s\n", error.what());
        std::abort();
    }
}

}  // namespace sodalab::fuzz
