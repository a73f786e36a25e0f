#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace sodalab {

/// Reads the keys of a scenario. `source` names it in messages, and its data file is looked for from `folder`.
/// bindScenario checks the keys against each other. Throws InputError.
Scenario parseScenario(std::string_view text, const std::string& source, const std::filesystem::path& folder = {});
Scenario readScenario(const std::filesystem::path& path);

}  // namespace sodalab
