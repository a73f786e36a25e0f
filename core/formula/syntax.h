#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/formula/formula_error.h"

namespace sodalab {

/// A formula as it was read, before any simplification. Runs like a + b − c are one node, so depth stays small.
struct Syntax {
    /// From the loosest binding to the tightest.
    enum class Kind : std::uint8_t {
        Or,
        And,
        Not,
        Comparison,
        Sum,
        Product,
        Negate,
        Power,
        Transpose,
        Index,
        Call,
        List,
        Name,
        Number
    };

    Kind kind = Kind::Number;
    Span span;
    std::string name;  // of a Name or a Call
    double value = 0;
    std::vector<Syntax> operands;    // of an Index: the array, then the indices
    std::vector<std::string> links;  // the operator between each operand of a run and the next
    bool isArray = false;            // of a Name, once it is bound

    bool operator==(const Syntax&) const = default;
};

/// Plain text with every product written out. It reads back as the same formula.
std::string plainText(const Syntax& syntax);

/// Whether operand `index` must stand in brackets when the parent is written on one line.
bool needsBrackets(const Syntax& parent, std::size_t index);

}  // namespace sodalab
