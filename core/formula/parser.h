#pragma once

#include "core/formula/syntax.h"
#include "core/formula/vocabulary.h"

namespace sodalab {

/// Throws FormulaError, with the column and what to write instead.
Syntax parseFormula(const FormulaText& formula, std::vector<Token> resolved, const Vocabulary& vocabulary);

}  // namespace sodalab
