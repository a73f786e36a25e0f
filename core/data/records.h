#pragma once

#include <string_view>
#include <vector>

namespace sodalab {

/// Further cells of a row are not kept, so that a file of separators cannot fill the memory.
constexpr std::size_t mostColumns = 100'000;

/// It points into the text that it was read from.
struct Record {
    std::vector<std::string_view> cells;  // trimmed, and without their outer quotes
    std::string_view text;                // as it is written
    int line = 0;
    bool startsQuoted = false;
    bool quoteLeftOpen = false;

    /// Empty past the last.
    std::string_view cell(std::size_t index) const { return index < cells.size() ? cells[index] : ""; }
    /// The cells up to the last that is not empty.
    std::size_t filled() const;
    bool hasNumber() const;
    /// A line drawn with dashes, as Markdown and database shells put under a header.
    bool isRule() const;
};

/// Splits delimited text into records, and passes over empty ones and Markdown fences. The separator ' ' stands for any
/// run of blanks.
class RecordReader {
public:
    RecordReader(std::string_view text, char separator, int firstLine = 1)
        : text_(text), separator_(separator), line_(firstLine) {}

    bool next(Record& record);

private:
    bool readRecord(Record& record);
    std::string_view readCell(Record& record);
    std::string_view readQuoted(Record& record);
    std::string_view readPlain();
    bool endsCell(char c) const { return c == '\n' || c == separator_ || (separator_ == ' ' && c == '\t'); }
    bool cellEndsAt(std::size_t at) const;
    void skipBlanks();

    std::string_view text_;
    char separator_;
    int line_;
    std::size_t at_ = 0;
};

}  // namespace sodalab
