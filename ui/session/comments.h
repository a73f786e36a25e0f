#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace sodalab {

/// The lines of a TOML text that have a comment. The first is line 1.
std::vector<int> commentLinesIn(std::string_view toml);
/// None if the file cannot be read.
std::vector<int> commentLinesOf(const std::filesystem::path& file);

}  // namespace sodalab
