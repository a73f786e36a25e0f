#include "core/data/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/data/cell.h"
#include "core/data/headers.h"
#include "core/data/row_kinds.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Row = SampledRow;
using Rows = SampledRows;

constexpr std::size_t rowsCompared = 100;
constexpr std::size_t mostTitleRows = 1000;
constexpr std::size_t bytesSampled = 2'000'000;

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

std::vector<Row> sampleRows(RecordReader reader, const std::set<std::string>& wanted) {
    constexpr std::size_t longestHeader = 400;
    const auto isWanted = [&](std::string_view cell) {
        if (cell.starts_with('#') && cell.size() > 1) cell.remove_prefix(1);
        return !wanted.empty() && cell.size() <= longestHeader && wanted.contains(foldedHeader(cell));
    };
    std::vector<Row> rows;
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

Candidate withHeader(Rows rows, char separator, bool stated = false) {
    const Row& header = rows.front();
    // MATLAB's comment mark may be a column's header too.
    const bool marked =
        header.cells[0] == "#" || (header.cells[0] == "%" && rows.size() > 1 && rows[1].width < header.width);
    Candidate found{&header, separator == ' ' && marked && header.width > 1 ? 1U : 0U};
    found.width = header.width - found.firstCell;
    const Rows below = rows.subspan(1);
    std::size_t units = 0;
    while (units < std::min(below.size(), mostUnitRows) && below[units].width <= header.width &&
           holdsUnits(header, below[units], below.subspan(units + 1)))
        ++units;
    found.units = below.first(units);
    found.body = firstOf(below.subspan(units));
    found.rowNames = found.firstCell == 0 && hasRowNames(header, found.body, separator);
    found.width += found.rowNames ? 1 : 0;

    double fit = shareFitting(found.body, found.width);
    if (units > 0 && (header.width == 1 || !looksLikeUnits(found.units.back()))) fit *= 0.9;
    const bool words = !header.numeric && !std::ranges::all_of(header.cells, startsLikeNumber);
    if (!words && !header.named && !stated) {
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

/// A wanted header above two rows is the table that was asked for, whatever follows.
bool isSettled(const Candidate& candidate) {
    return candidate.header != nullptr && candidate.header->named && isConfirmed(candidate) &&
           candidate.body.size() > 1 && shareFitting(candidate.body.first(2), candidate.width) == 1;
}

/// `sentence` gets a line of prose that would have fitted as the header, and holds a wanted word.
Candidate bestOf(Rows rows, char separator, bool mayHaveHeader, std::optional<Row>& sentence) {
    Candidate best;
    const auto consider = [&](const Candidate& other) {
        const bool noNews = other.width <= best.width && std::get<0>(other.rank) == std::get<0>(best.rank);
        if (other.rank > best.rank && !(noNews && isConfirmed(best))) best = other;
    };
    bool belowData = false;
    for (std::size_t i = 0; i < std::min(rows.size(), mostTitleRows) && !isSettled(best); ++i) {
        if (std::ranges::all_of(rows[i].cells, isMissingCell) && !rows[i].named) continue;
        if (mayHaveHeader && (rows[i].named || !belowData)) {
            const Candidate headed = withHeader(rows.subspan(i), separator);
            if (!isSentence(rows[i], separator)) {
                consider(headed);
            } else if (std::get<0>(headed.rank) && !sentence) {
                sentence = rows[i];
            }
        }
        if (belowData || !rows[i].numeric) continue;
        consider(withoutHeader(rows.subspan(i)));
        // Settings above a table hold numbers too, so only a run of rows that goes on counts as data.
        belowData = i > 0 && rows[i - 1].numeric && startsLikeNumber(rows[i].cells[0]) &&
                    shareFitting(firstOf(rows.subspan(i + 1)), rows[i].width) > 0.5;
    }
    return best;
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

/// What the first rows say of all.
void judgeRows(TableLayout& layout, const Candidate& candidate, const std::set<std::string>& wanted) {
    const Rows body = candidate.body;
    std::size_t labels = 0;  // the first column that is not empty
    const auto holdsLabel = [&](const Row& row) { return !row.cell(labels).empty(); };
    while (labels + 1 < candidate.width && std::ranges::none_of(body, holdsLabel)) ++labels;
    layout.numbered = isNumbered(body, labels);
    layout.labelsAreData = candidate.width <= 1 || wanted.contains(foldedHeader(layout.headers[labels])) ||
                           wanted.contains(fmt::format("column{}", labels + 1));
    const Row* header = candidate.header;
    layout.holdsWanted =
        std::ranges::any_of(wanted, [](const std::string& name) { return numberedColumn(name).has_value(); }) ||
        (header != nullptr && header->named && !body.empty() &&
         (!header->numeric || isNumberCell(body[0].cell(header->wantedCell))));
    // Some programs end every line twice.
    const auto adjoin = [](const Row& a, const Row& b) { return b.line == a.line + 1; };
    const bool doubleSpaced = std::ranges::adjacent_find(body, adjoin) == body.end() &&
                              (header != nullptr ? body.empty() || !adjoin(*header, body[0]) : body.size() > 2);
    layout.blankIsGap = candidate.width == 1 && !doubleSpaced;
}

std::shared_ptr<const InputError> doubtOnSentence(const std::string& file, const Row& sentence) {
    return std::make_shared<const InputError>(
        fmt::format("{}, line {}", file, sentence.line),
        fmt::format(R"(a sentence is no header, so the columns have only numbers; name one in data.columns, as in )"
                    R"(columns = {{ {} = "column2" }}. If '{}' does name them, set data.header to {})",
                    foldedHeader(sentence.cell(sentence.wantedCell)), abridged(trimmed(sentence.text)), sentence.line),
        std::vector<Interpretation>{{fmt::format("Line {} is the header", sentence.line),
                                     {fmt::format("data.header={}", sentence.line)},
                                     true}});
}

/// A sheet that was sorted with its header has rows on both sides of it.
std::shared_ptr<const InputError> doubtOnRowAbove(const std::string& file, const TableLayout& layout) {
    const auto above = std::ranges::find(layout.skipped, layout.headerLine - 1, &SkippedLine::line);
    if (above == layout.skipped.end() || above->kind != SkippedLine::Kind::Numbers) return nullptr;
    return std::make_shared<const InputError>(
        fmt::format("{}, line {}", file, above->line),
        fmt::format("'{}' may be a row, but it stands above the header; move the header to the top, or set "
                    "data.header to {} to skip what is above it",
                    above->text, layout.headerLine),
        std::vector<Interpretation>{{fmt::format("Start at line {}", layout.headerLine),
                                     {fmt::format("data.header={}", layout.headerLine)},
                                     true}});
}

std::string_view fromLine(std::string_view text, int line) {
    for (; line > 1 && !text.empty(); --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text;
}

}  // namespace

TableLayout detectLayout(const std::string& file, std::string_view text, const std::set<std::string>& wanted,
                         std::optional<int> headerLine) {
    const int stated = headerLine.value_or(0);
    const std::string_view sample = fromLine(text, stated).substr(0, bytesSampled);
    const bool oddQuotes = sample.find_first_of("'\\\xE2") != std::string_view::npos;  // the last starts curly ones
    TableLayout layout;
    auto bestRank = Candidate().rank;
    std::optional<Row> sentence;
    // RFC 4180 comes first, and gives way only to what fits better.
    for (const bool loose : {false, true}) {
        for (const char separator : {'\t', ';', ',', '|', ' '}) {
            if (loose && !oddQuotes) break;
            const std::vector<Row> rows = sampleRows({sample, separator, std::max(stated, 1), loose}, wanted);
            if (stated > 0 && (rows.empty() || rows[0].line != stated)) continue;
            const Candidate candidate =
                stated > 0 ? withHeader(rows, separator, true) : bestOf(rows, separator, !headerLine, sentence);
            if (candidate.rank <= bestRank) continue;
            bestRank = candidate.rank;
            layout = layoutOf(text, separator, rows, candidate);
            layout.looseQuotes = loose;
            judgeRows(layout, candidate, wanted);
        }
    }
    if (stated > 0 && layout.headers.empty()) {
        throw InputError(fmt::format("{}, line {}", file, stated),
                         "this line holds no header; set data.header to the line that does, or to 0 if none does");
    }
    layout.doubt = sentence && !layout.holdsWanted ? doubtOnSentence(file, *sentence) : doubtOnRowAbove(file, layout);
    return layout;
}

}  // namespace sodalab
