#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// A line that is neither the header nor a row.
struct SkippedLine {
    enum class Kind : std::uint8_t {
        Title,
        Numbers,
        Units,
        Footer
    };  // Numbers: above the header, though it looks like a row

    Kind kind = Kind::Title;
    int line = 0;
    std::string text;  // abridged

    bool operator==(const SkippedLine&) const = default;
};

/// How a table lies in its file.
struct TableLayout {
    char separator = ',';
    int headerLine = 0;  // 0: no row names the columns, which are then column1, column2…
    std::vector<std::string> headers;
    int firstLine = 1;  // of the rows, which fill the bytes from `begin` to `end`
    std::size_t begin = 0;
    std::size_t end = 0;
    bool numbered = false;  // each row starts with a number or a date
    std::vector<SkippedLine> skipped{};

    bool operator==(const TableLayout&) const = default;
};

/// Finds the separator and the header row, below any title rows: the reading under which the most rows fit the header
/// and hold a number. A row with one of the `wanted` headers is preferred.
TableLayout detectLayout(std::string_view text, const std::vector<std::string>& wanted);

/// What is left of a header for comparing it: small letters, with single spaces between its words.
std::string foldedHeader(std::string_view header);

}  // namespace sodalab
