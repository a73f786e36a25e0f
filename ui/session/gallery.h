#pragma once

#include <string>
#include <vector>

#include "core/scenario/scenario.h"

namespace sodalab {

/// The scenarios built into the program. The first is the one that the window opens with.
const std::vector<std::string>& galleryNames();
/// With its data loaded.
Scenario galleryScenario(const std::string& name);

}  // namespace sodalab
