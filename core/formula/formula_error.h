#pragma once

#include <string>
#include <utility>

#include "core/formula/formula_text.h"
#include "core/support/error.h"

namespace sodalab {

/// A stretch of a formula, in characters. The first is column 1.
struct Span {
    int column = 1;
    int length = 1;

    int end() const { return column + length; }
    Span through(Span last) const { return {column, last.end() - column}; }
    bool operator==(const Span&) const = default;
};

class FormulaError : public InputError {
public:
    FormulaError(Span where, std::string problem, std::string unknown = "")
        : InputError("column " + std::to_string(where.column), std::move(problem)),
          span(where),
          unknownName(std::move(unknown)) {}

    /// Of what can be read in several ways. A reading that rewrites a formula sets its key to the new text.
    FormulaError(Span where, std::string problem, std::vector<Interpretation> readings)
        : InputError("column " + std::to_string(where.column), std::move(problem), std::move(readings)), span(where) {}

    /// The same fault, placed in the formula that it stands in.
    FormulaError(const FormulaError& error, const FormulaText& where)
        : InputError(where.place + ", " + error.place(), error.problem(), error.interpretations()),
          span(error.span),
          unknownName(error.unknownName),
          formula(where.text.empty() ? " " : where.text),
          key(where.key) {}

    /// Two lines for a terminal: the formula around the fault, and marks under it.
    std::string excerpt() const;

    Span span;
    std::string unknownName;  // set if a parameter of this name would mend the fault
    std::string formula;
    std::string key;  // of the setting that holds the formula
};

}  // namespace sodalab
