#include "core/training/table_columns.h"

#include <algorithm>
#include <cmath>
#include <regex>
#include <unordered_map>

#include "core/data/cell.h"
#include "core/data/date_cell.h"
#include "core/data/rows.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr int cellsAsked = 100;
constexpr std::size_t fewestRows = 10;  // in fewer, all values may differ by chance

/// The different cells of each kind.
struct Sightings {
    int count = 0;
    std::map<ColumnKind, std::set<std::string>> cells;

    void note(std::string_view cell) {
        if (count == cellsAsked || isMissingCell(cell)) return;
        ++count;
        const bool number = readCell(cell).exists();
        const bool date = !number && (readDate(cell, true) || readDate(cell, false) || readClock(cell));
        cells[number ? ColumnKind::Numbers : (date ? ColumnKind::Dates : ColumnKind::Words)].emplace(cell);
    }

    /// One word for "not measured" among many numbers is a fault for the reader of numbers to name, however often it
    /// stands there. So is a tie.
    ColumnKind verdict() const {
        const auto most = std::ranges::max_element(cells, {}, [](const auto& entry) { return entry.second.size(); });
        return most == cells.end() ? ColumnKind::Empty : most->first;
    }
};

/// id, user_id, PassengerId, Order No., index…
bool namesIdentifier(const std::string& header) {
    constexpr std::size_t longestEnding = 20;
    static const std::regex word(R"((^id[ _]|(^|[^a-z])(id|uid|identifier|key|no\.?|nr\.?|serial)$|^index$))",
                                 std::regex::icase);
    static const std::regex joined("[a-z]I[dD]$");
    const std::string ending = header.substr(header.size() - std::min(header.size(), longestEnding));
    return std::regex_search(ending, word) || std::regex_search(ending, joined);
}

bool countsRows(const std::vector<double>& values) {
    return values.size() >= fewestRows &&
           std::ranges::adjacent_find(values, [](double a, double b) { return b != a + 1; }) == values.end();
}

}  // namespace

bool isGapAmongWords(std::string_view cell) {
    return isMissingCell(cell) && lowerCase(cell) != "none";
}

std::vector<ColumnKind> kindsOfColumns(const DataFile& table, const TableLayout& layout) {
    std::vector<Sightings> columns(layout.headers.size());
    const auto wantsMore = [](const Sightings& column) { return column.count < cellsAsked; };
    RowReader rows(table.text(), layout);
    for (Record row; std::ranges::any_of(columns, wantsMore) && rows.next(row);) {
        for (std::size_t i = 0; i < std::min(columns.size(), row.cells.size()); ++i) columns[i].note(row.cell(i));
    }
    std::vector<ColumnKind> kinds(columns.size());
    std::ranges::transform(columns, kinds.begin(), &Sightings::verdict);
    return kinds;
}

std::vector<WordColumn> readWords(const DataFile& table, const TableLayout& layout,
                                  const std::vector<std::size_t>& columns) {
    std::vector<WordColumn> result(columns.size());
    std::vector<std::unordered_map<std::string, int>> known(columns.size());
    RowReader rows(table.text(), layout);
    for (Record row; !columns.empty() && rows.next(row);) {
        for (std::size_t k = 0; k < columns.size(); ++k) {
            const std::string_view cell = isGapAmongWords(row.cell(columns[k])) ? "" : row.cell(columns[k]);
            const auto [entry, added] = known[k].try_emplace(lowerCase(cell), static_cast<int>(known[k].size()));
            if (added) result[k].words.push_back(replaced(std::string(cell), "\"\"", "\""));
            result[k].ofRow.push_back(entry->second);
        }
    }
    return result;
}

bool isIdentifier(const std::string& header, const std::vector<double>& numbers) {
    std::vector<double> values = numbers;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    const std::size_t count = values.size();
    if (count < fewestRows) return false;
    const bool whole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const bool rising = std::ranges::is_sorted(values);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() <= count / 2) return false;
    if (whole && values.size() == count) {
        const auto uneven = [step = values[1] - values[0]](double a, double b) { return b - a != step; };
        if (rising || std::ranges::adjacent_find(values, uneven) == values.end()) return true;
    }
    return namesIdentifier(header);
}

bool isIdentifier(const WordColumn& column) {
    std::size_t filled = 0;
    for (std::size_t row = 0; row < column.ofRow.size(); ++row) filled += column.isGap(row) ? 0 : 1;
    const std::size_t words = column.words.size() - std::ranges::count(column.words, "");
    return filled >= fewestRows ? words > filled / 2 : words == filled;
}

std::vector<std::string> featuresOfFirstRelease(const DataFile& table, const std::string& label,
                                                const TableOptions& options) {
    const TableLayout layout = table.sampleLayout(label, options);
    std::vector<bool> numbers(layout.headers.size());
    RowReader rows(table.text(), layout);
    Record row;
    for (int count = 0; count < cellsAsked && rows.next(row); ++count) {
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = numbers[i] || readCell(row.cell(i)).exists();
    }
    std::vector<std::string> headers;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::string& header = layout.headers[i];
        if (numbers[i] && !header.empty() && foldedHeader(header) != foldedHeader(label)) headers.push_back(header);
    }
    const std::vector<DataFile::Reading> readings = table.columns(layout, headers, options);
    const auto counter =
        std::ranges::find_if(readings, [](const auto& reading) { return countsRows(*reading.values); });
    if (headers.size() > 1 && counter != readings.end()) headers.erase(headers.begin() + (counter - readings.begin()));
    return headers;
}

}  // namespace sodalab
