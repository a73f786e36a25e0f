#pragma once

#include <array>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/formula/formula_text.h"
#include "core/formula/lexer.h"

namespace sodalab {

/// The names that a formula may use, besides the functions.
struct Vocabulary {
    std::set<std::string, std::less<>> names;
    std::string adviceOnUnknown;    // how to define a name, where this formula stands
    std::set<std::string> parts{};  // these two are among the names
    std::set<std::string> columns{};
    std::set<std::string> arrays{};   // the names that take an index
    std::array<int, 2> dimensions{};  // of x and y; both 0 in a rule, which names no coordinate
};

/// The tokens of the formula. Splits run-together names (xy is x·y) and refuses unknown ones. Throws FormulaError.
std::vector<Token> resolvedTokens(const FormulaText& formula, const Vocabulary& vocabulary);

}  // namespace sodalab
