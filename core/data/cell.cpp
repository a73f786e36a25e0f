#include "core/data/cell.h"

#include <string>

#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr std::size_t longestNumber = 400;
constexpr std::string_view decimalDigits = "0123456789";
constexpr auto minusSigns = std::to_array<std::string_view>({"-", "−", "–", "‐", "‑", "‒"});
constexpr auto unitSigns = std::to_array<std::string_view>(
    {"%", "US$", "R$", "$", "€", "£", "¥", "₹", "₽", "₩", "₺", "USD", "EUR", "GBP", "CHF", "kr.", "kr", "zł", "Kč"});

template <class Words>
std::string_view takeFront(std::string_view& text, const Words& words) {
    const auto found = std::ranges::find_if(words, [&](std::string_view word) { return text.starts_with(word); });
    if (found == words.end()) return {};
    text = trimmed(text.substr(found->size()));
    return *found;
}

template <class Words>
std::string_view takeBack(std::string_view& text, const Words& words) {
    const auto found = std::ranges::find_if(words, [&](std::string_view word) { return text.ends_with(word); });
    if (found == words.end()) return {};
    text = trimmed(text.substr(0, text.size() - found->size()));
    return *found;
}

bool takeAround(std::string_view& text, std::string_view opening, char closing) {
    if (text.size() <= opening.size() || !text.starts_with(opening) || !text.ends_with(closing)) return false;
    text = trimmed(text.substr(opening.size(), text.size() - opening.size() - 1));
    return true;
}

/// What keeps a number text in a spreadsheet, and what Python prints round a scalar.
std::string_view unwrapped(std::string_view cell) {
    takeAround(cell, "=\"", '"');
    takeAround(cell, "'", '\'');
    for (const auto& [opening, closing] :
         {std::pair<std::string_view, std::string_view>{"“", "”"}, {"„", "“"}, {"‘", "’"}}) {
        if (cell.size() > opening.size() + closing.size() && cell.starts_with(opening) && cell.ends_with(closing))
            cell = cell.substr(opening.size(), cell.size() - opening.size() - closing.size());
    }
    if (cell.starts_with('\'')) cell.remove_prefix(1);
    for (const char* call : {"np.float64(", "np.float32(", "np.int64(", "tensor("}) {
        if (takeAround(cell, call, ')')) cell = cell.substr(0, cell.find(", "));
    }
    if (cell.find_first_of(", ") == std::string_view::npos) takeAround(cell, "[", ']');
    return cell;
}

/// 1 234 567, or 12 34 567 as in India.
bool isGrouped(std::string_view whole) {
    const std::size_t first = whole.find(' ');
    const std::size_t last = whole.rfind(' ');
    if (first == 0 || whole[0] == '0' || whole.size() - last != 4) return false;
    const std::size_t stride = first == last ? 4 : whole.find(' ', first + 1) - first;
    if ((stride != 3 && stride != 4) || first >= stride || (last - first) % stride != 0) return false;
    for (std::size_t i = first; i <= last; ++i) {
        if ((whole[i] == ' ') != ((i - first) % stride == 0)) return false;
    }
    return true;
}

/// Of text with no sign, whose gaps are all plain spaces.
double unsignedValue(std::string text, char mark, bool percent) {
    std::ranges::replace(text, mark == '.' ? ',' : '.', ' ');
    if (const std::size_t gap = text.rfind(' '); gap != std::string::npos) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789 "), text.size());
        if (gap >= end || !isGrouped(std::string_view(text).substr(0, end))) return undefined;
        std::erase(text, ' ');
    }
    std::ranges::replace(text, mark, '.');
    if (text.empty() || (!isDigit(text[0]) && text[0] != '.')) return undefined;
    return parseNumber(percent ? text + "e-2" : text).value_or(undefined);  // dividing by 100 would round twice
}

/// The wide digits and marks of Chinese and Japanese input.
std::string narrowed(std::string_view cell) {
    std::u32string points = toCodePoints(cell);
    for (char32_t& c : points) c = c >= U'！' && c <= U'～' ? c - U'！' + U'!' : c;
    return toUtf8(points);
}

bool hasWideDigit(std::string_view cell) {
    return cell.find('\xEF') != std::string_view::npos &&
           toCodePoints(cell).find_first_of(U"０１２３４５６７８９") != std::u32string::npos;
}

CellNumber readFormatted(std::string_view cell) {
    CellNumber number;
    cell = unwrapped(cell);
    if (cell.starts_with('+')) cell.remove_prefix(1);
    int minuses = takeFront(cell, minusSigns).empty() ? 0 : 1;
    number.unit = takeFront(cell, unitSigns);
    number.inBrackets = takeAround(cell, "(", ')');
    if (number.unit.empty()) number.unit = takeFront(cell, unitSigns);
    if (number.unit.empty()) number.unit = takeBack(cell, unitSigns);
    minuses += (number.inBrackets ? 1 : 0) + (takeFront(cell, minusSigns).empty() ? 0 : 1);
    minuses += takeBack(cell, minusSigns).empty() ? 0 : 1;
    if (minuses > 1) return {};

    std::string text = withPlainExponent(cell);
    for (const std::string_view gap : {"\u00A0", "\u202F", "\u2009", "'", "’"})
        text = replaced(std::move(text), gap, " ");
    const double sign = minuses == 0 ? 1 : -1;
    number.withPoint = sign * unsignedValue(text, '.', number.unit == "%");
    // (1,5) is a pair far more often than it is −1.5.
    if (!number.inBrackets || text.find(',') == std::string::npos)
        number.withComma = sign * unsignedValue(text, ',', number.unit == "%");
    return number;
}

}  // namespace

bool CellNumber::exists() const {
    return !std::isnan(withPoint) || !std::isnan(withComma);
}

CellNumber readCell(std::string_view cell) {
    if (cell.empty() || cell.size() > longestNumber) return {};
    const std::size_t point = cell.find('.');
    const bool mayBeGrouped =
        point <= 4 && std::min(cell.find_first_not_of(decimalDigits, point + 1), cell.size()) == point + 4;
    if (const auto plain = mayBeGrouped ? std::nullopt : parseNumber(cell))
        return {*plain, point == std::string_view::npos ? *plain : undefined};
    if (hasWideDigit(cell)) return readFormatted(narrowed(cell));
    if (std::ranges::any_of(cell, isDigit)) return readFormatted(cell);
    const std::string word = lowerCase(cell);
    if (word != "true" && word != "false") return {};
    const double truth = word == "true" ? 1 : 0;
    return {truth, truth, "true or false"};
}

std::optional<double> cellValue(std::string_view cell, char mark) {
    if (!isNumberCell(cell)) return std::nullopt;
    const CellNumber number = readCell(cell);
    const double value = mark == '.' ? number.withPoint : number.withComma;
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

bool isNumberCell(std::string_view cell) {
    return cell.size() <= longestNumber && (std::ranges::any_of(cell, isDigit) || hasWideDigit(cell)) &&
           readCell(cell).exists();
}

bool startsLikeNumber(std::string_view cell) {
    return !cell.empty() && (isDigit(cell[0]) || isNumberCell(cell));
}

bool isMissingCell(std::string_view cell) {
    constexpr auto words = std::to_array<std::string_view>(
        {"",        "na", "n/a", "n.a.", "nan", "-nan", "nat", "#n/a", "#na", "<na>", "null", "\\n", "none",
         "missing", "-",  "--",  "---",  "–",   "—",    "−",   "?",    ".",   "..",   "...",  "…"});
    constexpr std::size_t longestWord = 16;
    if (cell.size() > longestWord) return false;
    // A spreadsheet's errors, in any language: #DIV/0!, #WERT!, #NV.
    const bool error = cell.size() > 2 && cell[0] == '#' && !isDigit(cell[1]) &&
                       cell.find_first_of("# abcdefghijklmnopqrstuvwxyz", 1) == std::string_view::npos;
    const bool stars = cell.find_first_not_of('*') == std::string_view::npos;
    return error || stars || std::ranges::find(words, lowerCase(cell)) != words.end();
}

}  // namespace sodalab
