#include "ui/session/table_preview.h"

#include <fmt/core.h>

#include <QFile>
#include <algorithm>

#include "core/data/cell.h"
#include "core/data/column_reader.h"
#include "core/data/rows.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr std::size_t rowsShown = 100;
constexpr std::size_t columnsShown = 200;

std::string nameOfSeparator(const TableLayout& layout) {
    if (layout.headers.size() < 2) return "None: one column";
    const std::map<char, std::string> names = {
        {',', "Comma"}, {';', "Semicolon"}, {'\t', "Tab"}, {'|', "Bar"}, {' ', "Spaces"}};
    return names.at(layout.separator);
}

const char* nameOf(Decimal mark) {
    return mark == Decimal::Auto ? "None" : (mark == Decimal::Point ? "Point" : "Comma");
}

std::string describeSkipped(const TableLayout& layout) {
    constexpr std::size_t mostNamed = 3;
    constexpr auto kinds = std::to_array({"title", "numbers", "units", "total or note"});
    std::vector<std::string> parts;
    for (const SkippedLine& skipped : layout.skipped) {
        if (parts.size() == mostNamed) break;
        parts.push_back(fmt::format("{} ({})", skipped.line, kinds.at(static_cast<std::size_t>(skipped.kind))));
    }
    if (parts.empty()) return "Nothing but empty lines and comments";
    if (layout.skipped.size() > mostNamed) parts.push_back(fmt::format("{} more", layout.skipped.size() - mostNamed));
    return (parts.size() == 1 ? "Line " : "Lines ") + listOf(parts, "and");
}

void showAsWritten(const DataFile& table, TablePreview& preview) {
    const TableLayout& layout = preview.layout;
    for (std::size_t i = 0; i < std::min(layout.headers.size(), columnsShown); ++i)
        preview.columns.push_back({layout.headers[i], {}, {}});
    RowReader rows(table.text(), layout);
    for (Record row; preview.lines.size() < rowsShown && rows.next(row);) {
        preview.lines.push_back(row.line);
        for (std::size_t i = 0; i < preview.columns.size(); ++i) {
            ColumnPreview& column = preview.columns[i];
            column.written.push_back(abridged(row.cell(i)));
            column.cells.push_back(column.written.back());
            column.numeric = column.numeric || (!column.header.empty() && readCell(row.cell(i)).exists());
        }
    }
}

void showNumbers(ColumnPreview& column, const std::vector<double>& values) {
    for (std::size_t row = 0; row < std::min(column.cells.size(), values.size()); ++row)
        column.cells[row] =
            isMissingCell(column.written[row]) ? roundedText(values[row]) + " (filled in)" : exactText(values[row]);
}

/// Returns whether the column is worth suggesting.
bool glanceAt(const DataFile& table, Decimal decimal, std::size_t index, TablePreview& preview) {
    try {
        const DataFile::Reading reading =
            readColumns(table, preview.layout, {index}, Missing::Interpolate, decimal, rowsShown).front();
        const Column& values = reading.values;
        showNumbers(preview.columns[index], *values);
        if (reading.decimal != Decimal::Auto) preview.decimalMark = nameOf(reading.decimal);
        const auto jump = std::ranges::adjacent_find(*values, [](double a, double b) { return b != a + 1; });
        return jump != values->end();
    } catch (const InputError&) {
        return true;  // choosing it shows the fault
    }
}

void readChosen(const DataFile& table, Decimal decimal, TablePreview& preview) {
    const auto index = static_cast<std::size_t>(preview.chosen);
    ColumnPreview& column = preview.columns.at(index);
    try {
        if (column.header.empty()) throw InputError("", "this column has no header; give it one in the file");
        // As a scenario will ask for it.
        const TableLayout layout = table.layout({column.header});
        const DataFile::Reading reading =
            table.column(layout, column.header, Missing::Interpolate, decimal, limits::rounds);
        if (layout.begin == preview.layout.begin) showNumbers(column, *reading.values);
        preview.warnings = warningsOn(table.name(), layout);
        preview.warnings.insert(preview.warnings.end(), reading.warnings.begin(), reading.warnings.end());
        if (reading.decimal != Decimal::Auto || preview.decimalMark.empty())
            preview.decimalMark = nameOf(reading.decimal);
    } catch (const InputError& error) {
        preview.problem = error.what();
    }
}

}  // namespace

TableSource loadTable(const std::filesystem::path& file) {
    TableSource source{
        file, std::make_shared<const DataFile>(file.string(), readTextFile(file, "data file", limits::dataBytes)),
        "Unknown"};
    QFile raw(file);
    if (const uchar* bytes = raw.open(QIODevice::ReadOnly) ? raw.map(0, raw.size()) : nullptr)
        source.encoding = encodingOf({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(raw.size())});
    return source;
}

TablePreview previewTable(const DataFile& table, Decimal decimal, int chosen) {
    TablePreview preview;
    const TableLayout& layout = preview.layout = table.layout({});
    preview.separator = nameOfSeparator(layout);
    preview.header =
        layout.headerLine > 0 ? fmt::format("Line {}", layout.headerLine) : "None, so the columns are numbered";
    preview.skipped = describeSkipped(layout);
    const std::size_t rows = table.rowCount(layout, limits::rounds + 1);
    preview.rows =
        rows > limits::rounds ? "The first 1,000,000, which is the limit" : withThousands(std::to_string(rows));
    showAsWritten(table, preview);

    int suggested = -1;
    for (std::size_t i = 0; i < preview.columns.size(); ++i) {
        if (!preview.columns[i].numeric) continue;
        if (glanceAt(table, decimal, i, preview) && suggested < 0) suggested = static_cast<int>(i);
        preview.chosen = static_cast<int>(i);
    }
    if (chosen >= std::ssize(preview.columns)) chosen = -1;  // beyond those shown
    if (chosen >= 0 || suggested >= 0) preview.chosen = chosen >= 0 ? chosen : suggested;
    if (preview.chosen >= 0) {
        readChosen(table, decimal, preview);
    } else {
        preview.problem =
            table.name() + ": no column holds numbers; save a header row, and under it one row for each round";
    }
    return preview;
}

}  // namespace sodalab
