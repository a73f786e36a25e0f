#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/support/error.h"

namespace sodalab {

/// Mathematics that is written in LaTeX, as it was read.
struct Tex {
    enum class Kind : std::uint8_t {
        Row,
        Letter,    // in italics
        Word,      // upright: a number, text, or a sign that takes no room
        Function,  // sin, min or ∑
        Operator,
        Relation,
        Comma,
        Space,
        Fraction,  // its parts are above and below
        Root,
        Scripts,  // its parts are the base, the subscript and the superscript; one that is absent is an empty row
        Fence,    // its parts are the left bracket, the inside and the right bracket
        Accent,
        Table,  // its parts are rows of cells
    };

    Kind kind = Kind::Row;
    std::string text{};
    std::vector<Tex> parts{};
    bool bold = false;

    bool isEmpty() const { return kind == Kind::Row && parts.empty(); }
};

/// Throws an InputError with no place.
Tex parseTex(const std::string& source);

/// On one line, with i, sub and sup tags alone.
std::string linearHtml(const Tex& tex);
std::string mathMlOf(const Tex& tex);

}  // namespace sodalab
