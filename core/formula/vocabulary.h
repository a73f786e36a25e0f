#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/formula/lexer.h"

namespace sodalab {

/// The names that a formula may use, besides the functions.
struct Vocabulary {
    std::set<std::string, std::less<>> names;
    std::string adviceOnUnknown;  // how to define a name, where this formula stands
};

/// Splits run-together names (xy is x·y) and refuses unknown ones. Throws FormulaError.
std::vector<Token> resolveNames(const std::vector<Token>& tokens, const Vocabulary& vocabulary);

}  // namespace sodalab
