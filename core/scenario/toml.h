#pragma once

#include <string>
#include <string_view>

#include "core/scenario/value.h"

namespace sodalab {

/// A TOML document as a Table, with each value's line. Throws InputError, placed in `source`.
Value parseToml(std::string_view text, const std::string& source);

}  // namespace sodalab
