#pragma once

#include "core/scenario/scenario.h"

namespace sodalab::test {

/// thin-gap with the settings known to work, changed by KEY=VALUE assignments.
Scenario trainingOf(const std::vector<std::string>& assignments = {});

/// The bytes of an IDX file, whose values need not fit its sides.
std::string idxBytes(const std::vector<std::uint32_t>& sides, const std::string& values);

/// Writes so many noisy images of 28 × 28 and their labels: a bright bar in row 4, 13 or 22 by class.
void writeImageFolder(const std::filesystem::path& folder, std::uint32_t count);

}  // namespace sodalab::test
