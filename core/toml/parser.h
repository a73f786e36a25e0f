#pragma once

#include <string>
#include <string_view>

#include "core/toml/scanner.h"
#include "core/toml/value.h"

namespace sodalab {

/// A TOML document as a Table, with each value's line. Throws InputError, placed in `source`.
Value parseToml(const ScannedToml& scanned, const std::string& source);
Value parseToml(std::string_view text, const std::string& source);

/// The first is line 1.
std::string_view lineOf(std::string_view text, std::size_t number);

}  // namespace sodalab
