#pragma once

#include <optional>
#include <string_view>

namespace sodalab {

/// A cell as a number whose decimal mark is `mark`, '.' or ','. The other mark, spaces and apostrophes may set off
/// thousands, but only in groups of three.
std::optional<double> cellValue(std::string_view cell, char mark);

bool isNumberCell(std::string_view cell);

/// Empty, or one of the words that programs write for a missing value: NA, NaN, #N/A…
bool isMissingCell(std::string_view cell);

}  // namespace sodalab
