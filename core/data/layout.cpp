#include "core/data/layout.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "core/data/cell.h"
#include "core/data/footer.h"
#include "core/data/records.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr std::size_t rowsCompared = 100;
constexpr std::size_t mostTitleRows = 1000;
constexpr std::size_t mostUnitRows = 3;
constexpr std::size_t bytesSampled = 2'000'000;

struct Row : Record {
    std::size_t width = 0;  // Record::filled
    bool numeric = false;   // Record::hasNumber
    bool named = false;     // it holds a wanted header
    std::size_t wantedCell = 0;
};
using Rows = std::span<const Row>;

/// One way to read the sample.
struct Candidate {
    enum class Header : std::uint8_t { None, WithNumbers, Words };

    const Row* header = nullptr;
    std::size_t firstCell = 0;  // 1 behind NumPy's #
    Rows units{};
    Rows body{};
    bool rowNames = false;
    std::size_t width = 0;
    /// Compared in this order: it holds a wanted header, it can be used, the share of rows that fit, and what
    /// settles ties.
    std::tuple<bool, bool, double, Header, bool, bool> rank{false, false, -1, Header::None, false, false};
};

std::vector<Row> sampleRows(std::string_view text, char separator, const std::set<std::string>& wanted) {
    constexpr std::size_t longestHeader = 400;
    const auto isWanted = [&](std::string_view cell) {
        if (cell.starts_with('#') && cell.size() > 1) cell.remove_prefix(1);
        return !wanted.empty() && cell.size() <= longestHeader && wanted.contains(foldedHeader(cell));
    };
    std::vector<Row> rows;
    RecordReader reader(text.substr(0, bytesSampled), separator);
    for (Record record; rows.size() < mostTitleRows + rowsCompared && reader.next(record);) {
        if (record.isRule()) continue;
        const auto cell = static_cast<std::size_t>(std::ranges::find_if(record.cells, isWanted) - record.cells.begin());
        rows.push_back({record, record.filled(), record.hasNumber(), cell < record.cells.size(), cell});
    }
    return rows;
}

Rows firstOf(Rows rows) {
    return rows.first(std::min(rows.size(), rowsCompared));
}

double shareFitting(Rows rows, std::size_t width) {
    const auto fitting = std::ranges::count_if(
        rows, [&](const Row& row) { return row.numeric && row.width <= width && row.cells.size() >= width; });
    // A comment further down says nothing against the header.
    const auto comments = std::ranges::count_if(rows.subspan(rows.empty() ? 0 : 1), [](const Row& row) {
        return !row.numeric && row.cells[0].starts_with("# ");
    });
    return rows.empty() ? 0 : static_cast<double>(fitting) / static_cast<double>(std::ssize(rows) - comments);
}

bool isBracketed(std::string_view cell) {
    return cell.size() > 2 && ((cell[0] == '(' && cell.back() == ')') || (cell[0] == '[' && cell.back() == ']'));
}

/// Words above two columns of numbers, or a bracket above one. Less may as well be a row with a faulty cell.
bool holdsUnits(const Row& row, Rows below) {
    if (row.named || std::ranges::any_of(row.cells, startsLikeNumber)) return false;
    const auto data = std::ranges::find_if(below.first(std::min(below.size(), mostUnitRows)), &Row::numeric);
    if (data == below.end() || !data->numeric) return false;
    int weight = 0;
    bool worded = false;
    for (std::size_t i = 0; i < data->cells.size(); ++i) {
        if (!startsLikeNumber(data->cells[i])) continue;
        if (row.cell(i).size() > 1 && isMissingCell(row.cell(i))) return false;
        weight += isBracketed(row.cell(i)) ? 2 : 1;
        worded = worded || !isMissingCell(row.cell(i)) || row.cells[0] == "-";  // a dash: no unit
    }
    return weight >= 2 && worded;
}

/// Units are short or marked, and so differ from a header under a title that is as wide.
bool looksLikeUnits(const Row& row) {
    constexpr std::size_t longestSymbol = 2;
    return std::ranges::any_of(row.cells, [](std::string_view cell) { return cell.empty(); }) ||
           std::ranges::all_of(row.cells, [](std::string_view cell) {
               return cell.size() <= longestSymbol || isBracketed(cell) || cell.starts_with("deg") ||
                      cell.find_first_of("/%^\xC2") != std::string_view::npos;  // the last starts °, µ and ²
           });
}

/// R's write.table, and a data frame printed by R or pandas, have no header above the rows' names.
bool hasRowNames(const Row& header, Rows body, char separator) {
    const bool indented = separator == ' ' && header.text.starts_with(' ');
    const auto named = std::ranges::count_if(body, [&](const Row& row) {
        if (row.cells.size() != header.cells.size() + 1) return false;
        return indented || (row.startsQuoted && (separator != ',' || isNumberCell(row.cells[0])) &&
                            (!row.text.ends_with('"') || !isNumberCell(row.cells.back())) && row.width > header.width);
    });
    return 2 * named > std::ssize(body);
}

/// A header may hold numbers, such as years or pandas' 0, 1, 2, if a word or nothing stands above other numbers.
bool headsNumbers(const Row& row, const Row& next) {
    for (std::size_t i = 0; i < row.width; ++i) {
        const std::string_view cell = row.cells[i];
        const bool word = cell.empty() ? i == 0 && row.cell(1) == "0" : !startsLikeNumber(cell) && !isMissingCell(cell);
        if (word && startsLikeNumber(next.cell(i))) return true;
    }
    return false;
}

Candidate withHeader(Rows rows, char separator) {
    const Row& header = rows.front();
    // MATLAB's comment mark may be a column's header too.
    const bool marked =
        header.cells[0] == "#" || (header.cells[0] == "%" && rows.size() > 1 && rows[1].width < header.width);
    Candidate found{&header, separator == ' ' && marked && header.width > 1 ? 1U : 0U};
    found.width = header.width - found.firstCell;
    const Rows below = rows.subspan(1);
    std::size_t units = 0;
    while (units < std::min(below.size(), mostUnitRows) && below[units].width <= header.width &&
           holdsUnits(below[units], below.subspan(units + 1)))
        ++units;
    found.units = below.first(units);
    found.body = firstOf(below.subspan(units));
    found.rowNames = found.firstCell == 0 && hasRowNames(header, found.body, separator);
    found.width += found.rowNames ? 1 : 0;

    double fit = shareFitting(found.body, found.width);
    if (units > 0 && (header.width == 1 || !looksLikeUnits(found.units.back()))) fit *= 0.9;
    const bool words = !header.numeric && !std::ranges::all_of(header.cells, startsLikeNumber);
    if (!words && !header.named) {
        if (found.body.empty() || !headsNumbers(header, found.body.front())) return {};
        fit *= 0.8;
    }
    found.rank = {header.named && fit > 0,
                  header.named || fit > 0,
                  fit,
                  words ? Candidate::Header::Words : Candidate::Header::WithNumbers,
                  found.width > 1,
                  !found.rowNames};
    return found;
}

Candidate withoutHeader(Rows rows) {
    Candidate found;
    found.body = firstOf(rows);
    found.width = rows.front().width;
    // Cut at a wrong separator, a row leaves pieces such as "75 1" that only start like numbers.
    const auto pieces = static_cast<double>(std::ranges::count_if(rows.front().cells, startsLikeNumber));
    const auto numbers = static_cast<double>(std::ranges::count_if(rows.front().cells, isNumberCell));
    // A faulty first row must not be dropped as a title.
    const double fit = shareFitting(found.body, found.width) > 0.5 ? 1 : 0.1;
    found.rank = {false, false, fit * numbers / pieces, Candidate::Header::None, found.width > 1, true};
    return found;
}

/// Whether rows of data follow the header at once, so that no header further down should take its place.
bool isConfirmed(const Candidate& candidate) {
    if (candidate.header == nullptr || candidate.header->numeric || candidate.body.empty()) return false;
    if (!candidate.header->named && !candidate.units.empty() && !looksLikeUnits(candidate.units.back())) return false;
    const Row& first = candidate.body.front();
    if (shareFitting(candidate.body.first(1), candidate.width) == 0) return false;
    return candidate.header->named ? startsLikeNumber(first.cell(candidate.header->wantedCell)) ||
                                         isMissingCell(first.cell(candidate.header->wantedCell))
                                   : startsLikeNumber(first.cells[0]);
}

Candidate bestOf(Rows rows, char separator) {
    Candidate best;
    const auto consider = [&](const Candidate& other) {
        const bool noNews = other.width <= best.width && std::get<0>(other.rank) == std::get<0>(best.rank);
        if (other.rank > best.rank && !(noNews && isConfirmed(best))) best = other;
    };
    bool belowData = false;
    for (std::size_t i = 0; i < std::min(rows.size(), mostTitleRows); ++i) {
        if (std::ranges::all_of(rows[i].cells, isMissingCell) && !rows[i].named) continue;
        if (rows[i].named || !belowData) consider(withHeader(rows.subspan(i), separator));
        if (belowData || !rows[i].numeric) continue;
        consider(withoutHeader(rows.subspan(i)));
        // Settings above a table hold numbers too, so only a run of rows that goes on counts as data.
        belowData = i > 0 && rows[i - 1].numeric && startsLikeNumber(rows[i].cells[0]) &&
                    shareFitting(firstOf(rows.subspan(i + 1)), rows[i].width) > 0.5;
    }
    return best;
}

/// Whether the column holds numbers or dates, down to any notes at the end. 3M and 7-Eleven are neither.
bool isNumbered(Rows body, std::size_t column) {
    std::size_t numbered = 0;
    std::size_t others = 0;
    std::size_t othersAbove = 0;
    for (const Row& row : body) {
        const std::string_view cell = row.cell(column);
        const auto digits = std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
        if (isNumberCell(cell) || (startsLikeNumber(cell) && digits >= 3)) {
            ++numbered;
            othersAbove = others;
        } else if (row.numeric && !cell.starts_with('#') && !cell.empty()) {
            ++others;
        }
    }
    return numbered >= std::max<std::size_t>({2, others, 10 * othersAbove});
}

std::vector<std::string> headersOf(const Candidate& candidate) {
    std::vector<std::string> headers(candidate.rowNames ? 1 : 0);
    for (std::size_t i = candidate.firstCell; headers.size() < candidate.width; ++i) {
        if (candidate.header == nullptr) {
            headers.push_back("column" + std::to_string(i + 1));
            continue;
        }
        std::string_view cell = candidate.header->cell(i);
        if (i == 0 && cell.size() > 1 && cell[0] == '#') cell = trimmed(cell.substr(1));  // NumPy's
        headers.push_back(replaced(std::string(cell), "\"\"", "\""));
    }
    return headers;
}

TableLayout layoutOf(std::string_view text, char separator, Rows rows, const Candidate& candidate) {
    TableLayout layout{separator, 0, headersOf(candidate), 1, 0, text.size()};
    const Row* top = candidate.header != nullptr ? candidate.header : candidate.body.data();
    const auto skip = [&](Rows lines, SkippedLine::Kind kind) {
        for (const Row& row : lines) {
            const bool numbers =
                row.width > 1 && std::all_of(row.cells.begin(), row.cells.begin() + 2, startsLikeNumber);
            layout.skipped.push_back(
                {numbers ? SkippedLine::Kind::Numbers : kind, row.line, abridged(trimmed(row.text))});
        }
    };
    skip({rows.data(), top}, SkippedLine::Kind::Title);
    skip(candidate.units, SkippedLine::Kind::Units);
    if (candidate.header != nullptr) layout.headerLine = top->line;
    layout.begin = text.size();
    if (!candidate.body.empty()) {
        layout.firstLine = candidate.body.front().line;
        layout.begin = static_cast<std::size_t>(candidate.body.front().text.data() - text.data());
    }
    return layout;
}

}  // namespace

std::string foldedHeader(std::string_view header) {
    std::string folded;
    for (const char c : replaced(lowerCase(trimmed(header)), "\u00A0", " ")) {
        const bool blank = c == ' ' || c == '\n' || c == '\t';
        if (!blank || !folded.ends_with(' ')) folded += blank ? ' ' : c;
    }
    return replaced(std::move(folded), "\"\"", "\"");
}

TableLayout detectLayout(std::string_view text, const std::vector<std::string>& wanted) {
    std::set<std::string> folded;
    for (const std::string& name : wanted) folded.insert(foldedHeader(name));
    TableLayout layout;
    auto bestRank = Candidate().rank;
    std::size_t labels = 0;  // the first column that is not empty
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        const std::vector<Row> rows = sampleRows(text, separator, folded);
        const Candidate candidate = bestOf(rows, separator);
        if (candidate.rank <= bestRank) continue;
        bestRank = candidate.rank;
        layout = layoutOf(text, separator, rows, candidate);
        const Rows body = candidate.body;
        const auto holdsLabel = [&](const Row& row) { return !row.cell(labels).empty(); };
        for (labels = 0; labels + 1 < candidate.width && std::ranges::none_of(body, holdsLabel);) ++labels;
        layout.numbered = isNumbered(body, labels);
    }
    if (layout.headers.empty()) return layout;
    cutFooter(text, layout, layout.headers.size() == 1 || folded.contains(foldedHeader(layout.headers[labels])));
    return layout;
}

}  // namespace sodalab
