#include "core/data/records.h"

#include <algorithm>

#include "core/support/text.h"

namespace sodalab {

bool RecordReader::next(Record& record) {
    while (at_ < text_.size()) {
        if (readRecord(record)) return true;
    }
    return false;
}

void RecordReader::skipBlanks() {
    while (at_ < text_.size() && (text_[at_] == ' ' || (text_[at_] == '\t' && separator_ != '\t'))) ++at_;
}

std::string RecordReader::readQuoted(Record& record) {
    std::string cell;
    for (++at_; at_ < text_.size(); ++at_) {
        if (text_[at_] == '"' && (++at_ == text_.size() || text_[at_] != '"')) return cell;
        if (text_[at_] == '\n') ++line_;
        cell += text_[at_];
    }
    record.quoteLeftOpen = true;
    return cell;
}

bool RecordReader::readRecord(Record& record) {
    record.cells.clear();
    record.line = line_;
    record.quoteLeftOpen = false;
    bool quoted = false;
    for (bool more = true; more;) {
        skipBlanks();
        std::string cell;
        if (at_ < text_.size() && text_[at_] == '"') {
            cell = readQuoted(record);
            quoted = true;
        }
        const std::size_t start = at_;
        while (at_ < text_.size() && !endsCell(text_[at_])) ++at_;
        cell += text_.substr(start, at_ - start);
        record.cells.emplace_back(trimmed(cell));
        if (separator_ == ' ') skipBlanks();
        more = at_ < text_.size() && text_[at_] != '\n';
        if (!more || separator_ != ' ') ++at_;
    }
    ++line_;
    // A lone "" is how pandas writes a missing value in a table of one column.
    return (quoted && record.cells.size() == 1) ||
           std::ranges::any_of(record.cells, [](const std::string& cell) { return !cell.empty(); });
}

}  // namespace sodalab
