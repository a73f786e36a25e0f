#include "core/data/layout.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/data/cell.h"
#include "core/data/records.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr std::size_t rowsSampled = 160;
constexpr std::size_t mostTitleRows = 120;
constexpr std::size_t bytesSampled = 2'000'000;

struct Row {
    Record record;
    std::size_t filled = 0;  // cells up to the last that is not empty
    bool hasNumber = false;
};

std::vector<Row> sampleRows(std::string_view text, char separator) {
    std::vector<Row> rows;
    RecordReader reader(text.substr(0, bytesSampled), separator);
    for (Record record; rows.size() < rowsSampled && reader.next(record);) {
        std::size_t filled = record.cells.size();
        while (filled > 0 && record.cells[filled - 1].empty()) --filled;
        rows.push_back({record, filled, std::ranges::any_of(record.cells, isNumberCell)});
    }
    return rows;
}

/// NumPy writes its header behind a #.
std::vector<std::string> asHeaders(std::vector<std::string> cells, char separator) {
    if (!cells[0].starts_with('#')) return cells;
    if (cells[0].size() > 1) {
        cells[0] = std::string(trimmed(std::string_view(cells[0]).substr(1)));
    } else if (separator == ' ') {
        cells.erase(cells.begin());
    }
    return cells;
}

double shareFitting(std::span<const Row> rows, std::size_t width) {
    const auto fitting = std::ranges::count_if(
        rows, [&](const Row& row) { return row.hasNumber && row.filled <= width && row.record.cells.size() >= width; });
    return rows.empty() ? 0 : static_cast<double>(fitting) / static_cast<double>(rows.size());
}

}  // namespace

TableLayout detectLayout(std::string_view text, const std::vector<std::string>& wanted) {
    std::vector<std::string> folded;
    folded.reserve(wanted.size());
    for (const std::string& name : wanted) folded.push_back(lowerCase(trimmed(name)));
    const auto isWanted = [&](const std::string& cell) { return std::ranges::count(folded, lowerCase(cell)) > 0; };

    TableLayout best;
    std::tuple<bool, bool, double, bool> bestRank{false, false, -1, false};
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        const std::vector<Row> rows = sampleRows(text, separator);
        bool belowData = false;
        for (std::size_t i = 0; i < std::min(rows.size(), mostTitleRows); ++i) {
            std::vector<std::string> headers = asHeaders(rows[i].record.cells, separator);
            const std::size_t width = rows[i].filled - (rows[i].record.cells.size() - headers.size());
            const bool named = std::ranges::any_of(headers, isWanted);
            const double fit = shareFitting(std::span(rows).subspan(i + 1), width);
            const bool candidate = named || (!rows[i].hasNumber && !belowData);
            belowData = belowData || (i > 0 && rows[i].hasNumber && rows[i - 1].hasNumber && fit > 0.5);
            const std::tuple rank{named && fit > 0, fit > 0 || named, fit, width > 1};
            if (!candidate || rank <= bestRank) continue;
            bestRank = rank;
            headers.resize(width);
            best = {separator, rows[i].record.line, std::move(headers)};
        }
    }
    return best;
}

}  // namespace sodalab
