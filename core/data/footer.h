#pragma once

#include <string_view>

#include "core/data/layout.h"

namespace sodalab {

/// Ends the layout's rows above any totals and notes. `labelsAreData`: the first column is in use, so that a word in it
/// is more likely a fault than a note.
void cutFooter(std::string_view text, TableLayout& layout, bool labelsAreData);

}  // namespace sodalab
