#include "core/formula/formula_error.h"

#include <algorithm>

#include "core/support/text.h"

namespace sodalab {

std::string FormulaError::excerpt() const {
    constexpr std::size_t margin = 45;
    std::u32string text = toCodePoints(formula);
    std::ranges::replace_if(
        text, [](char32_t c) { return c < U' '; }, U' ');
    const std::size_t fault = std::min(static_cast<std::size_t>(span.column - 1), text.size());
    const std::size_t first = fault > margin ? fault - margin : 0;
    const std::size_t marks = std::clamp<std::size_t>(static_cast<std::size_t>(span.length), 1, margin);
    return "  " + toUtf8(text.substr(first, 2 * margin)) + "\n  " + std::string(fault - first, ' ') +
           std::string(marks, '^');
}

}  // namespace sodalab
