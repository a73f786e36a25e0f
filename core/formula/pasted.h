#pragma once

#include <string>
#include <vector>

#include "core/formula/lexer.h"

/// What comes along when a formula is copied from a paper or a program.
namespace sodalab {

/// Turns comments, a Markdown fence and LaTeX's delimiters, environments and labels into spaces, so columns stay true.
void blankSurroundings(std::u32string& text);

/// Drops a head such as "f(x, y) =" or "lambda x, y:" and the punctuation at the end, and respells other languages'
/// logic and choices. Throws FormulaError.
void translatePasted(std::vector<Token>& tokens);

}  // namespace sodalab
