#pragma once

#include <filesystem>
#include <string>

#include "core/data/data_file.h"
#include "core/scenario/scenario.h"

/// Edits that take more than setting one key.
namespace sodalab {

/// After a formula has changed, gives x and y the dimensions that it uses: typing x2 adds one, typing y brings an
/// adversary.
void fitDimensions(Scenario& scenario);

/// Turns Y into a box, a ball or nothing, keeping its place and size.
void reshapeY(Scenario& scenario, Set::Shape shape);

void removeLearner(Scenario& scenario, std::size_t index);

/// Robust tracking of one column, scaled to its values, with one of each learner.
Scenario trackingScenario(const std::filesystem::path& file, const std::shared_ptr<const DataFile>& table,
                          const std::string& header, const TableOptions& options = {});

}  // namespace sodalab
