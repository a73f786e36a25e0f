#pragma once

#include <string_view>
#include <vector>

#include "core/formula/syntax.h"
#include "core/formula/vocabulary.h"

namespace sodalab {

/// Throws FormulaError, with the column and what to write instead. What has one reading by the grammar, but may have
/// been meant otherwise, is added to `doubts`.
Syntax parseFormula(std::string_view text, const Vocabulary& vocabulary, std::vector<FormulaError>& doubts);

}  // namespace sodalab
