#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

struct Record {
    std::vector<std::string> cells;  // unquoted and trimmed
    int line = 0;
    bool quoteLeftOpen = false;
};

/// Splits delimited text into records, and passes over empty ones. The separator ' ' stands for any run of blanks.
class RecordReader {
public:
    RecordReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

    bool next(Record& record);

private:
    bool readRecord(Record& record);
    std::string readQuoted(Record& record);
    bool endsCell(char c) const { return c == '\n' || c == separator_ || (separator_ == ' ' && c == '\t'); }
    void skipBlanks();

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    int line_ = 1;
};

}  // namespace sodalab
