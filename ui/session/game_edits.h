#pragma once

#include <filesystem>
#include <string>

#include "core/data/data_file.h"
#include "core/scenario/scenario.h"

/// Edits that take more than setting one key.
namespace sodalab {

void removeLearner(Scenario& scenario, std::size_t index);

/// Robust tracking of one column, scaled to its values, with one of each learner.
Scenario trackingScenario(const std::filesystem::path& file, const std::shared_ptr<const DataFile>& table,
                          const std::string& header, const TableOptions& options = {});

}  // namespace sodalab
