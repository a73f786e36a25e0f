#include "core/data/rows.h"

#include <algorithm>

#include "core/data/cell.h"

namespace sodalab {

bool RowReader::next(Record& row) {
    while (records_.next(row)) {
        if (isComment(row)) {
            if (commentedRow_ == 0 && row.cells.size() == layout_.headers.size() && row.hasNumber())
                commentedRow_ = row.line;
            continue;
        }
        if (layout_.headers.size() > 1 && row.isRule()) continue;  // in a lone column, dashes stand for a value
        if (repeatsHeader(row)) {
            if (repeatedHeader_ == 0) repeatedHeader_ = row.line;
            continue;
        }
        if (layout_.separator == ' ' && row.cells.size() > layout_.headers.size() &&
            row.cells[layout_.headers.size()].starts_with('#'))
            row.cells.resize(layout_.headers.size());  // a remark after the row
        return true;
    }
    return false;
}

bool RowReader::isComment(const Record& record) const {
    const std::string_view first = record.cells[0];
    if (!first.starts_with('#') || record.startsQuoted || isMissingCell(first)) return false;
    if (first.size() > 1 && first.find_first_not_of('#') == std::string_view::npos)
        return false;  // a narrow cell's ####
    if (layout_.numbered || (first == "#" && layout_.separator == ' ')) return true;
    // Among names, #7 is a name too.
    return !record.hasNumber() && (first.starts_with("# ") || record.cells.size() < layout_.headers.size());
}

bool RowReader::repeatsHeader(const Record& record) const {
    const std::vector<std::string>& headers = layout_.headers;
    return record.cells.size() >= headers.size() && std::equal(headers.begin(), headers.end(), record.cells.begin()) &&
           !record.hasNumber();
}

}  // namespace sodalab
