#pragma once

#include "core/data/layout.h"
#include "core/data/records.h"

namespace sodalab {

/// A table's rows, without the comments, rules and repeated headers between them.
class RowReader {
public:
    RowReader(std::string_view text, const TableLayout& layout)
        : layout_(layout),
          records_(text.substr(layout.begin, layout.end - layout.begin), layout.separator, layout.firstLine) {}

    bool next(Record& row);
    /// The first line so far that repeats the header, or 0.
    int repeatedHeader() const { return repeatedHeader_; }
    /// The first comment so far that would be a row without its #, or 0.
    int commentedRow() const { return commentedRow_; }

private:
    bool isComment(const Record& record) const;
    bool repeatsHeader(const Record& record) const;

    const TableLayout& layout_;
    RecordReader records_;
    int repeatedHeader_ = 0;
    int commentedRow_ = 0;
};

}  // namespace sodalab
