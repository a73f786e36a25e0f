#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/run/run.h"

namespace sodalab {

/// What is most wrong with a run, its likely cause, and an edit that is likely to mend it.
struct Advice {
    std::string text;
    std::string remedy;  // the button's words; empty if there is no edit to offer
    std::function<void(Scenario&)> mend;
};

std::optional<Advice> adviceOn(const Run& run);

}  // namespace sodalab
