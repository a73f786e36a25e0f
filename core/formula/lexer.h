#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/formula_error.h"

namespace sodalab {

struct Token {
    enum class Kind : std::uint8_t { Number, Name, Symbol, End };

    Kind kind = Kind::End;
    std::string text;  // in one spelling: "*" for × and \cdot, "omega" for ω, "x1" for x₁ and x_{1}
    Span span;
    bool afterSpace = false;
    double value = 0;
    bool isDotted = false;  // of * and ^: entry by entry

    bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
    bool isName() const { return kind == Kind::Name; }
    bool isNumber() const { return kind == Kind::Number; }
    bool isWhole() const { return isNumber() && text.find_first_not_of("0123456789") == std::string::npos; }
    bool opensBracket() const { return is("(") || is("[") || is("{"); }
    /// "ⁿ√" is LaTeX's root with an index.
    bool isRootSign() const { return is("√") || is("∛") || is("∜") || is("ⁿ√"); }
    /// A bar is left out, since it may also end one.
    bool startsOperand() const {
        return isName() || isNumber() || opensBracket() || isRootSign() || is("frac") || is("⟨");
    }
    bool isBar() const { return is("|") || is("‖"); }
};

/// Typed, Unicode, Python and LaTeX text as one kind of token. The last is End. Throws FormulaError.
std::vector<Token> tokenise(std::string_view formula);

/// The spelling under which formulas know this name, if it is one name.
std::optional<std::string> canonicalName(std::string_view name);

}  // namespace sodalab
