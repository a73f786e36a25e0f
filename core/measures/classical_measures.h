#pragma once

#include "core/measures/measure.h"
#include "core/vector/classical.h"

namespace sodalab {

struct ClassicalColumn {
    const char* key;
    const char* label;
    double Classical::*part;
};

inline constexpr auto classicalColumns = std::to_array<ClassicalColumn>({
    {"duality_gap", "duality gap", &Classical::dualityGap},
    {"regret_x", "regret of x", &Classical::regretX},
    {"regret_y", "regret of y", &Classical::regretY},
    {"ne_regret", "NE-regret", &Classical::neRegret},
    {"dynamic_ne_regret", "dynamic NE-regret", &Classical::dynamicNeRegret},
});

}  // namespace sodalab
