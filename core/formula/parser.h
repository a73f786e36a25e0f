#pragma once

#include <string_view>

#include "core/formula/syntax.h"
#include "core/formula/vocabulary.h"

namespace sodalab {

/// Throws FormulaError, with the column and what to write instead.
Syntax parseFormula(std::string_view text, const Vocabulary& vocabulary);

}  // namespace sodalab
