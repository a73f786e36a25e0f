#pragma once

#include <ostream>
#include <string>
#include <string_view>

namespace sodalab {

/// Writes UTF-8 rows with commas and decimal points, whatever the locale.
class CsvWriter {
public:
    explicit CsvWriter(std::ostream& out) : out_(out) {}

    /// Quoted as needed, and behind an apostrophe if a spreadsheet would take it for a formula.
    CsvWriter& text(std::string_view text);
    /// The shortest digits that read back exactly; an empty cell if it is not finite.
    CsvWriter& number(double value);
    void endRow();

private:
    std::ostream& out_;
    std::string row_;
};

}  // namespace sodalab
