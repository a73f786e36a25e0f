#pragma once

#include "core/run/setup.h"
#include "core/scenario/scenario.h"

namespace sodalab {

/// The scenario as TOML, for a file in `folder`; with no folder, the data file's path is absolute.
/// A table that is built into the program has no path, so its columns are written out.
std::string scenarioText(const Scenario& scenario, const std::filesystem::path& folder = {});

/// The same in the order and with the comments of the file `model`, where that holds a scenario. If the changes cannot
/// be made in its text, the comments are gathered at the top.
std::string scenarioTextLike(const std::filesystem::path& model, const Scenario& scenario,
                             const std::filesystem::path& folder);

/// The scenario as it is written, with the data that it reads inside, unless that would pass the size limit.
std::string portableScenarioText(const Scenario& scenario, std::vector<std::string>& warnings);

/// The same with a record of the ℓ, μ and step sizes that were used, so that it gives the same run anywhere. If the
/// data would pass the size limit, it points at the file and adds a warning.
std::string resolvedScenarioText(const Setup& setup, std::vector<std::string>& warnings);

}  // namespace sodalab
