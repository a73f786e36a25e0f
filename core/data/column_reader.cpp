#include "core/data/column_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/data/decimal_mark.h"
#include "core/data/gaps.h"
#include "core/data/rows.h"
#include "core/data/sum_row.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

/// What the columns of one pass share.
struct Pass {
    const DataFile& file;
    const TableLayout& layout;
    const TableOptions& options;
    std::size_t mostRows;
    MarkJudge judge;
    std::vector<int> lines{};
    std::size_t lastInFile = 0;
    bool lastLacksLabel = false;
    bool maySum = false;  // some column's last number is the sum or the mean of its others
};

class ColumnReader {
public:
    ColumnReader(Pass& pass, std::size_t index)
        : pass_(pass), layout_(pass.layout), options_(pass.options), index_(index) {}

    /// A gap at the end is read on to the value that closes it.
    bool wantsMore() const {
        return values_.size() < pass_.mostRows ||
               (inGap_ && options_.missing == Missing::Interpolate && values_.size() / 2 < pass_.mostRows);
    }

    void take(const Record& row) {
        checkShape(row);
        const std::string_view cell = row.cell(index_);
        CellNumber number = readCell(cell);
        const bool marked = isMarked(row.line, cell, number);
        if (marked) number = {};
        marks_.note(row.line, cell, number);
        inGap_ = !number.exists();
        inGap_ ? checkGap(row, marked) : checkUnit(row.line, cell, number);
        const bool twoWays = number.withPoint != number.withComma && !std::isnan(number.withPoint + number.withComma);
        if (twoWays && !marks_.onlyPoint) withComma_.emplace_back(values_.size(), number.withComma);
        values_.push_back(std::isnan(number.withPoint) ? number.withComma : number.withPoint);
    }

    DataFile::Reading finish() {
        if (values_.empty()) refuseEmptyTable();
        if (splitNumber_ && lastColumnHasGaps_) refuseSplitNumber();
        const Decimal decimal = pass_.judge.decide(index_, marks_);
        if (decimal == Decimal::Comma) {
            for (const auto& [row, value] : withComma_) values_[row] = value;
        }
        if (marks_.onlyPoint || marks_.onlyComma || marks_.twoWays) reading_.decimal = decimal;
        noteSum();
        removeMarkers();
        if (options_.missing != Missing::Drop) fill();
        values_.resize(std::min(values_.size(), pass_.mostRows));
        values_.shrink_to_fit();
        reading_.values = std::make_shared<const std::vector<double>>(std::move(values_));
        return std::move(reading_);
    }

private:
    std::string header() const { return abridged(nameOfColumn(layout_, index_)); }

    [[noreturn]] void refuse(int line, const std::string& problem, std::vector<Interpretation> readings = {}) const {
        throw InputError(placeOfCell(pass_.file.name(), layout_, line, index_), problem, std::move(readings));
    }

    void warn(const std::string& problem) { reading_.warnings.push_back(pass_.file.name() + ": " + problem); }

    /// Numbers to the right of the header mean that each series is a row.
    const char* transposingHint() const {
        const bool across = index_ + 1 < layout_.headers.size() && isNumberCell(layout_.headers[index_ + 1]);
        return across ? R"(If its values run across the line, set data.direction to "across"; otherwise )" : nullptr;
    }

    [[noreturn]] void refuseEmptyTable() const {
        const char* hint = transposingHint();
        throw InputError(pass_.file.name(),
                         fmt::format("the table has no rows below its header{}{}add one for each round",
                                     hint != nullptr ? ". " : "; ", hint != nullptr ? hint : ""));
    }

    [[noreturn]] void refuseSplitNumber() const {
        refuse(splitNumber_.line, fmt::format("this row has a cell too many, so '{}' may be one number; put it in "
                                              "quotes, or remove the comma at the row's end",
                                              abridged(splitNumber_.text)));
    }

    void checkShape(const Record& row) {
        const std::size_t width = layout_.headers.size();
        if (row.quoteLeftOpen) refuse(row.line, "a quotation mark opens here and is never closed; close or remove it");
        if (row.cells.size() > mostColumns)
            refuse(row.line, "this row is past the limit of 100,000 columns; drop some");
        if (row.filled() > width || (layout_.separator == ' ' && row.cells.size() < width)) {
            refuse(row.line, fmt::format("this row has {} cells but the header has {}; give each row one cell for "
                                         "each header, name a column of row names too, and quote a cell that "
                                         "holds the separator",
                                         row.cells.size(), width));
        }
        if (layout_.separator != ',' || layout_.runsAcross()) return;
        // An unquoted 1,200.5 pushes the later cells along, which goes unseen if the last of them is empty.
        lastColumnHasGaps_ |= row.cells.size() == width && row.cells.back().empty();
        constexpr std::size_t farthestBack = 50;  // keeps a wide table's cost linear
        const std::size_t first = index_ - std::min(index_, farthestBack);
        for (std::size_t i = first; row.cells.size() > width && i <= index_ && !splitNumber_; ++i) {
            if (row.cells[i].empty() || row.cells[i + 1].empty()) continue;
            const std::string_view both(row.cells[i].begin(), row.cells[i + 1].end());
            if (isNumberCell(both)) splitNumber_.note(row.line, both);
        }
    }

    /// Whether the options make this cell a gap. Their numbers are compared later, once the decimal mark is known.
    bool isMarked(int line, std::string_view cell, const CellNumber& number) const {
        if (options_.missingValues && std::ranges::count(*options_.missingValues, cell) > 0) return true;
        if (!number.exists() || !number.inBrackets) return false;
        if (options_.brackets == Brackets::Error && number.unit.empty() && unit_.empty()) {
            refuse(line,
                   fmt::format(R"('{}' may be negative, as in accounts, or a note in place of a value; set )"
                               R"(data.brackets to "negative" or "gap")",
                               abridged(cell)),
                   {{"Negative", {"data.brackets=negative"}, true}, {"A gap", {"data.brackets=gap"}}});
        }
        return options_.brackets == Brackets::Gap;
    }

    bool allowsGapAt(std::size_t row) const {
        return options_.missing != Missing::Error && (options_.missing != Missing::Previous || row > 0);
    }

    /// `other` is a reading under which the cell is no gap, with the words for it.
    [[noreturn]] void refuseGap(int line, const std::string& what, const std::string& otherCure = "",
                                std::optional<Interpretation> other = {}) const {
        std::vector<Interpretation> readings;
        if (layout_.ofSamples) readings.push_back({"Drop rows with gaps", {"data.missing=drop"}});
        readings.push_back({"Interpolate gaps", {"data.missing=interpolate"}});
        if (options_.missing == Missing::Error && !layout_.ofSamples)
            readings.push_back({"Repeat the previous value", {"data.missing=previous"}});
        if (other) readings.push_back(*other);
        const char* rules =
            layout_.ofSamples ? R"("drop", "previous" or "interpolate")" : R"("previous" or "interpolate")";
        refuse(line,
               options_.missing == Missing::Error
                   ? fmt::format("{}; fill it in, or set data.missing to {}{}", what, rules, otherCure)
                   : fmt::format(R"({} and has no previous value; fill it in, or set data.missing to "interpolate"{})",
                                 what, otherCure),
               readings);
    }

    void checkGap(const Record& row, bool marked) const {
        const std::string_view cell = row.cell(index_);
        const bool missing = marked || isMissingCell(cell);
        if (missing && allowsGapAt(values_.size())) return;
        if (row.isBlank() && !layout_.runsAcross()) {
            refuseGap(row.line, "the line is empty", R"(. If it stands for no row, set data.blank_lines to "skip")",
                      Interpretation{"Skip blank lines", {"data.blank_lines=skip"}, true});
        }
        if (marked) refuseGap(row.line, fmt::format("'{}' marks a missing value", abridged(cell)));
        const std::string what =
            cell.empty() ? "the cell is empty" : fmt::format("'{}' is not a number", abridged(cell));
        if (missing) refuseGap(row.line, what);
        if (cell.find("\uFFFD") != std::string_view::npos) requireKnownEncoding(pass_.file.name(), layout_);
        if (const char* hint = transposingHint()) refuse(row.line, what + ". " + hint + "write a plain number");
        refuse(row.line,
               what + "; write a plain number. If it marks a gap, list it in data.missing_values and set data.missing");
    }

    /// Accounts give the currency in the first row alone, but 5% beside 7 may be 0.05 or 5.
    void checkUnit(int line, std::string_view cell, const CellNumber& number) {
        if (number.unit.empty() && number.withPoint != 0) plain_.note(line, cell);
        if (!number.unit.empty() && !withUnit_) {
            withUnit_.note(line, cell);
            unit_ = number.unit;
            if (unit_ == "%") warn(fmt::format("the percentages of '{}' were divided by 100", header()));
        }
        const bool differs = !number.unit.empty() && number.unit != unit_;
        if (!differs && !(plain_ && (unit_ == "%" || unit_ == "true or false"))) return;
        const Sighting other = differs ? Sighting{line, cell} : plain_;
        refuse(line, fmt::format("'{}' (line {}) and '{}' (line {}) are in different units; write all cells alike",
                                 abridged(withUnit_.text), withUnit_.line, abridged(other.text), other.line));
    }

    void noteSum() {
        double sum = 0;
        double count = 0;
        for (std::size_t row = 0; row < values_.size(); ++row) {
            if (row == pass_.lastInFile || std::isnan(values_[row])) continue;
            sum += values_[row];
            ++count;
        }
        const double last = values_[pass_.lastInFile];
        pass_.maySum = pass_.maySum || (last != 0 && (isNearly(last, sum) || isNearly(last, sum / count)));
    }

    void removeMarkers() {
        const auto& stated = options_.missingValues;
        std::vector<double> markers = stated ? std::vector<double>() : markersOfNines(values_);
        for (const std::string& marker : stated.value_or(std::vector<std::string>())) {
            if (const std::optional<double> number = parseNumber(marker)) markers.push_back(*number);
        }
        for (std::size_t row = 0; !markers.empty() && row < values_.size(); ++row) {
            if (std::ranges::count(markers, values_[row]) == 0) continue;
            if (!allowsGapAt(row)) {
                const std::string marker = exactText(values_[row]);
                if (stated) refuseGap(pass_.lines[row], marker + " marks a missing value");
                refuseGap(pass_.lines[row], marker + " is far from the other values, so it seems to mark a missing one",
                          ". If it is a number, set data.missing_values to []",
                          Interpretation{marker + " is a number", {"data.missing_values=[]"}, true});
            }
            values_[row] = undefined;
        }
        for (const double marker : stated ? std::vector<double>() : markers)
            warn(fmt::format("{} in '{}' was taken for a missing value", exactText(marker), header()));
    }

    void fill() {
        constexpr std::size_t mostListed = 100;
        for (std::size_t row = 0; row < values_.size(); ++row) {
            if (!std::isnan(values_[row])) continue;
            ++reading_.filledIn;
            if (reading_.gaps.size() < mostListed) reading_.gaps.push_back(row);
        }
        if (reading_.filledIn == 0) return;
        if (reading_.filledIn == std::ssize(values_))
            refuse(layout_.firstLine, "the column holds no number; fill it in");
        fillGaps(values_, options_.missing);
        warn(fmt::format("missing cells of '{}' were filled in ({} of {})", header(), reading_.filledIn,
                         std::min(values_.size(), pass_.mostRows)));
    }

    Pass& pass_;
    const TableLayout& layout_;
    const TableOptions& options_;
    std::size_t index_;
    DataFile::Reading reading_;
    std::vector<double> values_;                             // with a decimal point where both marks fit
    std::vector<std::pair<std::size_t, double>> withComma_;  // those rows' other values
    MarkEvidence marks_;
    std::string_view unit_;
    Sighting withUnit_;
    Sighting plain_;
    Sighting splitNumber_;
    bool inGap_ = false;
    bool lastColumnHasGaps_ = false;
};

}  // namespace

std::vector<DataFile::Reading> readColumns(const DataFile& file, const TableLayout& layout,
                                           const std::vector<std::size_t>& indices, const TableOptions& options,
                                           std::size_t mostRows) {
    Pass pass{file, layout, options, mostRows, {file, layout, options.decimal}};
    std::vector<ColumnReader> readers;
    readers.reserve(indices.size());
    for (const std::size_t index : indices) readers.emplace_back(pass, index);
    RowReader rows(file.text(), layout);
    Record row;
    while (std::ranges::any_of(readers, &ColumnReader::wantsMore) && rows.next(row)) {
        if (pass.lines.empty() || row.line > pass.lines[pass.lastInFile]) {
            pass.lastInFile = pass.lines.size();
            pass.lastLacksLabel = row.cell(0).empty();
        }
        pass.lines.push_back(row.line);
        for (ColumnReader& reader : readers) reader.take(row);
    }
    std::vector<DataFile::Reading> readings;
    readings.reserve(readers.size());
    for (ColumnReader& reader : readers) readings.push_back(reader.finish());
    // Adding up every column takes another pass, so it waits for a sign.
    if (options.sumRow == SumRow::Error && (pass.maySum || pass.lastLacksLabel) && !rows.next(row)) {
        if (const auto sum = findSumRow(file.text(), layout)) refuseSumRow(file.name(), layout, sum->line);
    }
    return readings;
}

}  // namespace sodalab
