#pragma once

#include <filesystem>
#include <string>

#include "core/scenario/scenario.h"

namespace sodalab {

/// The scenario as TOML, for a file in `folder`; with no folder, the data file's path is absolute.
/// A table that is built into the program has no path, so its columns are written out.
std::string scenarioText(const Scenario& scenario, const std::filesystem::path& folder = {});

/// A parameter or a learner as the file holds it.
Value valueOf(const Parameter& parameter);
Value valueOf(const LearnerSpec& learner);

/// The scenario with the columns that its formulas read held as values, so that it needs no other file.
Scenario withDataInside(const Scenario& scenario);

}  // namespace sodalab
