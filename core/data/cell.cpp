#include "core/data/cell.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {

std::optional<double> cellValue(std::string_view cell, char mark) {
    constexpr std::size_t longestNumber = 400;
    if (cell.size() > longestNumber) return std::nullopt;
    std::string text(cell);
    const std::string_view otherMark = mark == '.' ? "," : ".";
    for (const std::string_view gap : {otherMark, {"\u00A0"}, {"\u202F"}, {"\u2009"}, {"'"}, {"’"}}) {
        text = replaced(std::move(text), gap, " ");
    }
    if (text.find(' ') != std::string::npos) {
        const std::size_t first = text.find_first_of("0123456789");
        const std::size_t end = std::min(text.find_first_not_of("0123456789 ", first), text.size());
        if (first >= end || text[first] == '0' || text.find(' ') < first || text.rfind(' ') >= end) return std::nullopt;
        if (text.find(mark) < first) return std::nullopt;
        for (std::size_t i = first; i < end; ++i) {
            if ((text[i] == ' ') != ((end - i) % 4 == 0)) return std::nullopt;
        }
        std::erase(text, ' ');
    }
    std::ranges::replace(text, mark, '.');
    return parseNumber(text);
}

bool isNumberCell(std::string_view cell) {
    return cellValue(cell, '.') || cellValue(cell, ',');
}

bool isMissingCell(std::string_view cell) {
    constexpr auto words = std::to_array<std::string_view>(
        {"", "na", "n/a", "nan", "#n/a", "#na", "<na>", "null", "none", "missing", "-", "--", "–", "—", "?", "."});
    return std::ranges::find(words, lowerCase(cell)) != words.end();
}

}  // namespace sodalab
