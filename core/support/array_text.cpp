#include "core/support/array_text.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "core/support/error.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Pieces = std::vector<std::string_view>;
constexpr std::size_t nowhere = std::string_view::npos;

[[noreturn]] void refuseArray(const std::string& problem) {
    throw InputError("", problem);
}

Pieces piecesOf(std::string_view text, std::string_view marks, bool keepsEmpty = false) {
    Pieces pieces;
    for (std::size_t start = 0, end = 0; end != nowhere; start = end + 1) {
        end = text.find_first_of(marks, start);
        const std::string_view piece = text.substr(start, end - start);
        if (keepsEmpty || !trimmed(piece).empty()) pieces.push_back(piece);
    }
    return pieces;
}

/// Without LaTeX's environment, MATLAB's "A =", or NumPy's "array(" and ", dtype=…)".
std::string bareNumbers(std::string text) {
    for (const char* command : {"\\begin{", "\\end{"}) {
        if (const std::size_t at = text.find(command); at != nowhere) text.erase(at, text.find('}', at) + 1 - at);
    }
    if (text.find('&') != nowhere)
        text = replaced(replaced(replaced(std::move(text), "\n", " "), "&", "\t"), "\\\\", "\n");
    if (const std::size_t sign = text.find('='); sign < text.find_first_of("[\n\t")) text.erase(0, sign + 1);
    const std::size_t open = text.find('[');
    if (open == nowhere) return text;
    const std::size_t close = text.rfind(']');
    if (close == nowhere || close < open) refuseArray("a '[' is never closed; add ']'");
    const std::string_view head = trimmed(std::string_view(text).substr(0, open));
    const std::string_view tail = trimmed(std::string_view(text).substr(close + 1));
    const bool isCall = head.ends_with('(') && head.find_first_not_of("abcdefghijklmnopqrstuvwxyzAM.(") == nowhere &&
                        (head.ends_with("rray(") || head.ends_with("atrix(") || head.ends_with("tensor("));
    if (isCall ? tail != ")" && !(tail.starts_with(", dtype") && tail.ends_with(')'))
               : !head.empty() || (!tail.empty() && tail != ";"))
        refuseArray("there is more here than the numbers; give them alone, and do any arithmetic in the formula");
    text = text.substr(open, close + 1 - open);
    return isCall ? replaced(std::move(text), "\n", " ") : text;
}

/// The rows of [[a, b], [c, d]], in which a line may end anywhere.
Pieces nestedRows(std::string_view inside) {
    Pieces rows;
    while (!(inside = trimmed(inside)).empty()) {
        const std::size_t close = inside.find(']');
        if (inside[0] != '[' || close == nowhere || inside.substr(1, close).find('[') != nowhere)
            refuseArray("the brackets do not make a matrix; write its rows as [[1, 2], [3, 4]]");
        rows.push_back(inside.substr(1, close - 1));
        inside = trimmed(inside.substr(close + 1));
        if (inside.starts_with(',') || inside.starts_with(';')) inside.remove_prefix(1);
    }
    return rows;
}

/// MATLAB ends a row at a semicolon or a line's end, while NumPy prints a long vector in lines of about 75 characters.
Pieces flatRows(std::string_view inside) {
    Pieces rows = piecesOf(inside, ";\n");
    if (rows.size() < 2 || inside.find(';') != nowhere) return rows;
    if (trimmed(rows[0]).ends_with(',')) return {inside};
    if (rows[0].size() < 56 || rows[0].size() > 75) return rows;
    if (piecesOf(rows.back(), " ").size() < piecesOf(rows[0], " ").size()) return {inside};
    refuseArray("these lines may be the rows of a matrix, or one long vector; end each row with ';', or give one line");
}

/// With tabs or semicolons between the cells, or with spaces between all and commas within some, a comma is a decimal
/// mark.
Pieces cellsOf(std::string_view row, char separator) {
    if (separator != ' ') return piecesOf(row, {&separator, 1}, true);
    Pieces words = piecesOf(row, " \t\n");
    const auto hasOuterComma = [](std::string_view word) { return word.starts_with(',') || word.ends_with(','); };
    if (row.find(',') == nowhere || (words.size() > 1 && std::ranges::none_of(words, hasOuterComma))) return words;
    row = trimmed(row);
    return piecesOf(row.substr(0, row.size() - (row.ends_with(',') ? 1 : 0)), ",", true);
}

bool mayBeDecimal(std::string_view row) {
    return std::ranges::count(row, ',') == 1 && trimmed(row).find_first_not_of("-0123456789,") == nowhere &&
           parseNumber(replaced(std::string(trimmed(row)), ",", "."));
}

}  // namespace

Array arrayOfRows(const std::vector<std::vector<double>>& rows) {
    if (rows.empty() || rows[0].empty())
        refuseArray("there are no numbers; write a vector as [1, 2], or a matrix as [[1, 2], [3, 4]]");
    const std::string excess = excessOf(static_cast<double>(rows.size()), static_cast<double>(rows[0].size()));
    if (!excess.empty()) refuseArray(excess);
    Array array{{static_cast<int>(rows.size()), static_cast<int>(rows[0].size())}, {}};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].size() != rows[0].size()) {
            refuseArray(
                fmt::format("the matrix is ragged: row 1 has {} and row {} has {} entries; make them equally long",
                            rows[0].size(), i + 1, rows[i].size()));
        }
        array.entries.insert(array.entries.end(), rows[i].begin(), rows[i].end());
    }
    return array;
}

Array parseArray(std::string_view text) {
    if (text.find("...") != nowhere || text.find("…") != nowhere || text.find("Column") != nowhere)
        refuseArray(
            "this print-out is cut short or split into blocks; copy all of it, as from A.tolist() or mat2str(A)");
    const std::string numbers =
        bareNumbers(replaced(replaced(replaced(std::string(text), "\r\n", "\n"), "\r", "\n"), "\u00A0", " "));
    Pieces rows = piecesOf(numbers, "\n");
    char separator = ' ';
    double scale = 1;
    if (numbers.starts_with('[')) {
        const std::string_view inside = std::string_view(numbers).substr(1, numbers.size() - 2);
        rows = trimmed(inside).starts_with('[') ? nestedRows(inside) : flatRows(inside);
    } else if (numbers.find('\t') != nowhere) {
        separator = '\t';
    } else if (rows.size() > 1 && trimmed(rows[0]).ends_with('*')) {  // MATLAB prints a common factor above the rows
        scale = parseNumber(trimmed(rows[0].substr(0, rows[0].rfind('*')))).value_or(0);
        if (scale != 0) rows.erase(rows.begin());
    } else if (rows.size() > 1 && rows[0].find(';') < rows[0].find_last_not_of("; ")) {
        separator = ';';
    } else if (rows.size() > 1 && std::ranges::all_of(rows, mayBeDecimal)) {
        refuseArray(
            "each line may be one number with a decimal comma, or two numbers; write a point, or a space after the "
            "comma");
    } else {
        rows = piecesOf(numbers, ";\n");
    }

    std::vector<std::vector<double>> values;
    for (const std::string_view row : rows) {
        std::vector<double>& entries = values.emplace_back();
        for (const std::string_view cell : cellsOf(row, separator)) {
            const std::optional<double> number = parseTypedNumber(trimmed(cell));
            if (!number || !std::isfinite(scale * *number)) {
                refuseArray(fmt::format(
                    "in row {}, entry {} is {}; give numbers alone, with a point for decimals and no headings",
                    values.size(), entries.size() + 1,
                    trimmed(cell).empty() ? "empty"
                                          : "'" + abridged(trimmed(cell), 20) + "', which is no plain number"));
            }
            entries.push_back(scale * *number);
        }
    }
    Array array = arrayOfRows(values);
    if (array.shape.rows == 1) array.shape = array.shape.flipped();
    return array;
}

}  // namespace sodalab
