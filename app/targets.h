#pragma once

#include <filesystem>
#include <vector>

#include "ui/session/opening.h"

namespace sodalab {

/// Refuses, before a run that may be long, a file that cannot be written, is named twice, or is one of the run's
/// inputs. An empty path and "-" are passed over.
void checkTargets(const std::vector<std::filesystem::path>& targets, const OpenedScenario& input);

}  // namespace sodalab
