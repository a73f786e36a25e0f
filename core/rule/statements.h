#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/formula/formula_error.h"

namespace sodalab {

/// One line of a rule, taken apart but for its formulas.
struct Statement {
    enum class Kind : std::uint8_t { Assignment, For, End };

    std::string at(Span span) const;
    /// The line with spaces for all before the span, and nothing after it, so that columns keep their numbers.
    std::string alone(Span span) const;

    Kind kind = Kind::Assignment;
    std::string_view block{};  // start, each_round or rule
    int line = 1;
    int depth = 0;  // of loops around it
    std::string text;
    std::vector<std::pair<std::string, Span>> names{};  // those assigned, or a loop's counter
    std::vector<Span> formulas{};                       // their values, or its first and last count
    std::string comment{};
};

/// A fault in a line of a rule. Its formula is that line.
class RuleError : public FormulaError {
public:
    RuleError(const Statement& statement, Span where, const std::string& cause)
        : RuleError(statement, FormulaError(where, cause)) {}
    /// `owner` is the place of the method's text, and `ownKey` its setting.
    RuleError(const Statement& statement, const FormulaError& error, const std::string& owner = "",
              const std::string& ownKey = "");

    Statement at;
};

/// Without empty lines. Every loop is closed. Throws RuleError.
std::vector<Statement> statementsOf(const std::string& text, std::string_view block);

}  // namespace sodalab
