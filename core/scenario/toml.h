#pragma once

#include <string>
#include <string_view>

#include "core/scenario/value.h"

namespace sodalab {

constexpr std::size_t mostKeys = 20'000;  // with tables and lists, in one document

/// A TOML document as a Table, with each value's line. It is read as mendedToml leaves it. Throws InputError, placed in
/// `source`.
Value parseToml(std::string_view text, const std::string& source);

/// Of the string or the comment that the text starts with; 0 if it starts with neither.
std::size_t lengthOfStringOrComment(std::string_view text);

/// The first is line 1.
std::string_view lineOf(std::string_view text, std::size_t number);

}  // namespace sodalab
