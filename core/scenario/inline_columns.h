#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/formula/source.h"

namespace sodalab {

struct InlineColumns {
    std::string rest;  // the text, in which each of these lists is now [0] and every line has kept its number
    std::map<int, Column> byLine;
};

/// Takes the lists of plain numbers under [data.values] out of a scenario's text. As nodes of a TOML document, each
/// number would cost 200 bytes and a microsecond. Any other list stays, for the TOML parser to read or refuse.
InlineColumns takeInlineColumns(std::string_view text);

}  // namespace sodalab
