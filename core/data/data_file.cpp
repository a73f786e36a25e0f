#include "core/data/data_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/data/cell.h"
#include "core/data/records.h"
#include "core/support/error.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/support/vec2.h"

namespace sodalab {
namespace {

struct Cell {
    int line = 0;
    std::string text;
};

/// What a set of cells says about their decimal mark.
struct MarkEvidence {
    Cell onlyPoint;  // the first cell that reads only with a decimal point
    Cell onlyComma;
    Cell twoWays;  // the first that reads both ways and differs, such as 1,200

    void note(int line, const std::string& text, double point, double comma) {
        if (point == comma || (std::isnan(point) && std::isnan(comma))) return;
        Cell& first = std::isnan(comma) ? onlyPoint : (std::isnan(point) ? onlyComma : twoWays);
        if (first.line == 0) first = {line, text};
    }
};

class ColumnReader {
public:
    ColumnReader(const std::string& file, const TableLayout& layout, std::size_t index, Missing missing)
        : file_(file), layout_(layout), index_(index), missing_(missing) {}

    DataFile::Reading read(std::string_view text, Decimal decimal) {
        RecordReader reader(text, layout_.separator);
        for (Record record; reader.next(record);) {
            if (record.line > layout_.headerLine && !isComment(record)) take(record);
        }
        if (withPoint_.empty())
            throw InputError(file_, "the table has no rows below its header; add one for each round");
        std::vector<double> values = std::move(decide(decimal) == Decimal::Point ? withPoint_ : withComma_);
        const int filledIn = fillGaps(values);
        return {std::make_shared<const std::vector<double>>(std::move(values)), blankLine_, filledIn};
    }

private:
    [[noreturn]] void refuse(int line, const std::string& problem) const {
        throw InputError(fmt::format("{}, line {}, column '{}'", file_, line, abridged(layout_.headers[index_])),
                         problem);
    }

    bool isComment(const Record& record) const {
        const std::string& first = record.cells[0];
        if (first == "#") return layout_.separator == ' ';
        return first.starts_with("# ") && (record.cells.size() <= index_ || !isNumberCell(record.cells[index_]));
    }

    void checkShape(const Record& record) const {
        const auto& cells = record.cells;
        const std::size_t width = layout_.headers.size();
        if (record.quoteLeftOpen)
            refuse(record.line, "a quotation mark opens here and is never closed; close or remove it");
        const bool overflows =
            cells.size() > width && std::any_of(cells.begin() + static_cast<std::ptrdiff_t>(width), cells.end(),
                                                [](const std::string& cell) { return !cell.empty(); });
        if (overflows || (layout_.separator == ' ' && cells.size() < width)) {
            refuse(record.line, fmt::format("this row has {} cells but the header has {}; give each row one cell for "
                                            "each header, and quote a cell that holds the separator",
                                            cells.size(), width));
        }
    }

    void take(const Record& record) {
        constexpr std::size_t rowsAskedForHints = 1000;
        checkShape(record);
        if (layout_.headers.size() == 1 && blankLine_ == 0 && lastLine_ > 0 && record.line > lastLine_ + 1)
            blankLine_ = lastLine_ + 1;
        lastLine_ = record.line;
        const auto readInto = [&](MarkEvidence& evidence, const std::string& cell) {
            const double point = cellValue(cell, '.').value_or(undefined);
            const double comma = cellValue(cell, ',').value_or(undefined);
            evidence.note(record.line, cell, point, comma);
            return Vec2{point, comma};
        };
        if (withPoint_.size() < rowsAskedForHints) {
            for (const std::string& other : record.cells) readInto(wholeTable_, other);
        }
        const std::string cell = index_ < record.cells.size() ? record.cells[index_] : "";
        const auto [point, comma] = readInto(thisColumn_, cell);
        if (std::isnan(point) && std::isnan(comma)) checkGap(record.line, cell);
        withPoint_.push_back(point);
        withComma_.push_back(comma);
    }

    void checkGap(int line, const std::string& cell) {
        const std::string what =
            cell.empty() ? "the cell is empty" : fmt::format("'{}' is not a number", abridged(cell));
        if (!isMissingCell(cell)) {
            refuse(line, what + "; write a plain number, or leave the cell empty and set data.missing");
        }
        if (missing_ == Missing::Error) {
            refuse(line, what + R"(; fill it in, or set data.missing to "previous" or "interpolate")");
        }
        if (missing_ == Missing::Previous && withPoint_.empty()) {
            refuse(line, what + R"( and has no previous value; fill it in, or set data.missing to "interpolate")");
        }
    }

    Decimal decide(Decimal stated) const {
        const Cell& point = thisColumn_.onlyPoint;
        const Cell& comma = thisColumn_.onlyComma;
        if (stated != Decimal::Auto) {
            const Cell& other = stated == Decimal::Point ? comma : point;
            if (other.line == 0) return stated;
            refuse(other.line,
                   fmt::format("'{}' does not use the mark that data.decimal names; change one", other.text));
        }
        if (point.line != 0 && comma.line != 0) {
            refuse(std::max(point.line, comma.line),
                   fmt::format("'{}' (line {}) has a decimal point but '{}' (line {}) a decimal comma; use one mark",
                               point.text, point.line, comma.text, comma.line));
        }
        if (comma.line != 0) return Decimal::Comma;
        const Cell& doubt = thisColumn_.twoWays;
        if (point.line != 0 || doubt.line == 0) return Decimal::Point;
        const bool commasElsewhere = wholeTable_.onlyComma.line != 0;
        if (commasElsewhere != (wholeTable_.onlyPoint.line != 0))
            return commasElsewhere ? Decimal::Comma : Decimal::Point;
        if (doubt.text.find(',') == std::string::npos && layout_.separator != ';') return Decimal::Point;
        refuse(doubt.line, fmt::format(R"('{}' may be {} or {}; set data.decimal to "point" or "comma")", doubt.text,
                                       exactText(cellValue(doubt.text, '.').value_or(0)),
                                       exactText(cellValue(doubt.text, ',').value_or(0))));
    }

    int fillGaps(std::vector<double>& values) const {
        int filledIn = 0;
        for (std::size_t start = 0; start < values.size(); ++start) {
            std::size_t end = start;
            while (end < values.size() && std::isnan(values[end])) ++end;
            if (end == start) continue;
            if (end - start == values.size()) refuse(layout_.headerLine + 1, "the column holds no number; fill it in");
            const double before = start > 0 ? values[start - 1] : values[end];
            const double after = end < values.size() && missing_ == Missing::Interpolate ? values[end] : before;
            for (std::size_t i = start; i < end; ++i, ++filledIn) {
                values[i] = before + (after - before) * static_cast<double>(i - start + 1) /
                                         static_cast<double>(end - start + 1);
            }
        }
        return filledIn;
    }

    const std::string& file_;
    const TableLayout& layout_;
    std::size_t index_;
    Missing missing_;
    std::vector<double> withPoint_;
    std::vector<double> withComma_;
    int lastLine_ = 0;
    int blankLine_ = 0;
    MarkEvidence thisColumn_;
    MarkEvidence wholeTable_;
};

std::size_t findColumn(const std::string& file, const TableLayout& layout, const std::string& header) {
    std::vector<std::size_t> exact;
    std::vector<std::size_t> alike;
    for (std::size_t i = 0; i < layout.headers.size(); ++i) {
        if (layout.headers[i] == trimmed(header)) exact.push_back(i);
        if (lowerCase(layout.headers[i]) == lowerCase(trimmed(header))) alike.push_back(i);
    }
    if (exact.size() == 1) return exact[0];
    if (alike.size() == 1) return alike[0];
    if (alike.empty()) {
        throw InputError(file, fmt::format("there is no column '{}'; {}", abridged(header), describeColumns(layout)));
    }
    throw InputError(fmt::format("{}, line {}", file, layout.headerLine),
                     fmt::format("'{}' fits both column {} and column {}; rename one of them", abridged(header),
                                 alike[0] + 1, alike[1] + 1));
}

}  // namespace

std::string describeColumns(const TableLayout& layout) {
    std::vector<std::string> quoted;
    for (const std::string& header : layout.headers) {
        if (!header.empty()) quoted.push_back("'" + abridged(header) + "'");
    }
    if (quoted.empty()) return "the file has no header row; add one that names its columns";
    return "the file has " + listOf(quoted, "and");
}

TableLayout DataFile::layout(const std::vector<std::string>& wantedHeaders) const {
    const std::scoped_lock lock(mutex_);
    if (!layouts_.contains(wantedHeaders)) layouts_[wantedHeaders] = detectLayout(text_, wantedHeaders);
    return layouts_[wantedHeaders];
}

std::size_t DataFile::rowCount(const TableLayout& layout) const {
    const std::scoped_lock lock(mutex_);
    const auto [entry, added] = rowCounts_.try_emplace({layout.separator, layout.headerLine}, 0);
    RecordReader reader(text_, layout.separator);
    for (Record record; added && reader.next(record);) entry->second += record.line > layout.headerLine ? 1 : 0;
    return entry->second;
}

DataFile::Reading DataFile::column(const TableLayout& layout, const std::string& header, Missing missing,
                                   Decimal decimal) const {
    const std::size_t index = findColumn(name_, layout, header);
    const std::tuple key{layout.separator, layout.headerLine, index, missing, decimal};
    const std::scoped_lock lock(mutex_);
    if (!readings_.contains(key)) readings_[key] = ColumnReader(name_, layout, index, missing).read(text_, decimal);
    return readings_[key];
}

std::vector<DataFile::Cell> DataFile::cells(const TableLayout& layout, const std::string& header) const {
    const std::size_t index = findColumn(name_, layout, header);
    std::vector<Cell> found;
    RecordReader reader(text_, layout.separator);
    for (Record record; reader.next(record);) {
        if (record.line > layout.headerLine && !record.cells[0].starts_with("# "))
            found.push_back({record.line, index < record.cells.size() ? record.cells[index] : ""});
    }
    return found;
}

}  // namespace sodalab
