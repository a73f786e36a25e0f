#include "ui/session/table_preview.h"

#include <fmt/core.h>

#include <QFile>
#include <algorithm>
#include <cmath>

#include "core/data/cell.h"
#include "core/data/column_reader.h"
#include "core/data/dates.h"
#include "core/data/rows.h"
#include "core/data/time_column.h"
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
    constexpr auto kinds = std::to_array({"title", "numbers", "units", "total or note", "sum", "another table"});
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
        preview.columns.push_back({layout.headers[i].empty() ? nameOfColumn(layout, i) : layout.headers[i], {}, {}});
    RowReader rows(table.text(), layout);
    for (Record row; preview.lines.size() < rowsShown && rows.next(row);) {
        preview.lines.push_back(row.line);
        for (std::size_t i = 0; i < preview.columns.size(); ++i) {
            ColumnPreview& column = preview.columns[i];
            column.written.push_back(abridged(row.cell(i)));
            column.cells.push_back(column.written.back());
            column.numeric = column.numeric || readCell(row.cell(i)).exists();
        }
    }
}

std::string describeHeader(const TableLayout& layout) {
    if (layout.runsAcross()) return "The start of each line";
    return layout.headerLine > 0 ? fmt::format("Line {}", layout.headerLine) : "None, so the columns are numbered";
}

std::string describeRows(const DataFile& table, const TableLayout& layout) {
    const std::size_t rows = table.rowCount(layout, limits::rounds + 1);
    std::string text =
        rows > limits::rounds ? "The first 1,000,000, which is the limit" : withThousands(std::to_string(rows));
    if (const auto& dates = layout.dates)
        text += fmt::format(", from {} to {}", dates->ofRound(1),
                            dates->ofRound(static_cast<double>(dates->seconds.size())));
    return layout.order ? text + ", not in the file's order" : text;
}

void showNumbers(ColumnPreview& column, const DataFile::Reading& reading) {
    const std::vector<double>& values = *reading.values;
    for (std::size_t row = 0; row < std::min(column.cells.size(), values.size()); ++row) {
        const bool filled = std::ranges::binary_search(reading.gaps, row);
        column.cells[row] = filled ? roundedText(values[row]) + " (filled in)" : exactText(values[row]);
        if (std::isnan(values[row])) column.cells[row] = "(dropped)";
    }
}

/// Returns whether the column is worth suggesting.
bool glanceAt(const DataFile& table, TableOptions options, std::size_t index, TablePreview& preview) {
    const std::string& header = preview.layout.headers[index];
    const bool measured = !header.empty() && !namesTime(header);
    options.sumRow = SumRow::Keep;  // only the chosen column asks
    try {
        const DataFile::Reading reading = readColumns(table, preview.layout, {index}, options, rowsShown).front();
        showNumbers(preview.columns[index], reading);
        if (reading.decimal != Decimal::Auto) preview.decimalMark = nameOf(reading.decimal);
        const auto jump = std::ranges::adjacent_find(
            *reading.values, [](double a, double b) { return b != a + 1 || a != std::floor(a); });
        return measured && jump != reading.values->end();
    } catch (const InputError&) {
        return measured;  // choosing it shows the fault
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
    if (!isUtf8(source.table->text())) source.encoding.clear();
    return source;
}

TablePreview previewTable(const DataFile& table, TableUse use, const TableOptions& options) {
    TablePreview preview;
    TableLayout& layout = preview.layout;
    try {
        layout = table.layout({}, options);  // to be shown if the rest fails
        requireKnownEncoding(table.name(), layout);
        layout = use == TableUse::Track ? table.seriesLayout({}, options) : table.sampleLayout("", options);
    } catch (const InputError& error) {
        preview.problem = error;
    }
    preview.separator = nameOfSeparator(layout);
    preview.header = describeHeader(layout);
    preview.skipped = describeSkipped(layout);
    preview.rows = describeRows(table, layout);
    showAsWritten(table, preview);
    bool settled = false;
    for (std::size_t i = 0; i < preview.columns.size(); ++i) {
        if (!preview.columns[i].numeric) continue;
        const bool worthIt = glanceAt(table, options, i, preview);
        if (!settled) preview.suggested = static_cast<int>(i);
        settled = settled || worthIt;
    }
    return preview;
}

void readChosen(const DataFile& table, const TableOptions& options, TablePreview& preview) {
    const std::string header = nameOfColumn(preview.layout, preview.chosen);
    const TableLayout layout = table.seriesLayout({header}, options);  // as a scenario will ask for it
    const DataFile::Reading reading = table.column(layout, header, options);
    showNumbers(preview.columns.at(preview.chosen), reading);
    preview.warnings = warningsOn(table.name(), layout);
    preview.warnings.insert(preview.warnings.end(), reading.warnings.begin(), reading.warnings.end());
    if (reading.decimal != Decimal::Auto || preview.decimalMark.empty()) preview.decimalMark = nameOf(reading.decimal);
}

}  // namespace sodalab
