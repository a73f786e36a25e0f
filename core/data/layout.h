#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// How a table lies in its file.
struct TableLayout {
    char separator = ',';
    int headerLine = 0;  // 0: no row names the columns
    std::vector<std::string> headers;

    bool operator==(const TableLayout&) const = default;
};

/// Finds the separator and the header row, below any title rows: the reading under which the most rows fit the header
/// and hold a number. A row with one of the `wanted` headers is preferred.
TableLayout detectLayout(std::string_view text, const std::vector<std::string>& wanted);

}  // namespace sodalab
