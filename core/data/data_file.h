#pragma once

#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "core/data/layout.h"
#include "core/formula/source.h"

namespace sodalab {

enum class Missing : std::uint8_t { Error, Previous, Interpolate };
enum class Decimal : std::uint8_t { Auto, Point, Comma };

/// A table's text, read once. Columns are parsed when first asked for and then remembered; threads may share it.
class DataFile {
public:
    DataFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {}

    struct Reading {
        Column values;
        int blankLine = 0;  // the first empty line between the values of a lone column, where one may be missing
        int filledIn = 0;   // cells that were missing
    };

    struct Cell {
        int line = 0;
        std::string text;
    };

    const std::string& name() const { return name_; }
    const std::string& text() const { return text_; }
    TableLayout layout(const std::vector<std::string>& wantedHeaders) const;
    /// The rows below the header that are not empty.
    std::size_t rowCount(const TableLayout& layout) const;
    /// The header matches in any letter case, unless that fits two columns. Throws InputError with the line.
    Reading column(const TableLayout& layout, const std::string& header, Missing missing, Decimal decimal) const;
    /// The same rows as text.
    std::vector<Cell> cells(const TableLayout& layout, const std::string& header) const;

private:
    std::string name_;
    std::string text_;
    mutable std::mutex mutex_;
    mutable std::map<std::vector<std::string>, TableLayout> layouts_;
    mutable std::map<std::pair<char, int>, std::size_t> rowCounts_;
    mutable std::map<std::tuple<char, int, std::size_t, Missing, Decimal>, Reading> readings_;
};

/// "a, b and c", for a message about a column that is not there.
std::string describeColumns(const TableLayout& layout);

}  // namespace sodalab
