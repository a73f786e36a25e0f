#include "core/data/row_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/data/headers.h"
#include "core/data/rows.h"
#include "core/data/stacked_series.h"
#include "core/data/sum_row.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/support/vec2.h"

namespace sodalab {
namespace {

using Trust = TimeColumn::Trust;
using Indices = std::vector<std::uint32_t>;

constexpr std::size_t mostRows = limits::rounds + 1;  // enough to tell that a table is past the limit

/// The rows in the file's order, with their times under one order of day and month.
struct Survey {
    std::size_t rows = 0;
    std::vector<RowPlace> places;
    std::vector<double> times;    // in UTC; NaN where a row has none
    std::vector<double> written;  // on the writer's clock
    Grain grain = Grain::Year;
    std::size_t undated = 0;
    Record firstUndated;
    bool rises = false;
    bool falls = false;
    bool mainFalls = false;  // the time column by itself, without a month or an hour beside it
    bool twoWays = false;
    bool shortYears = false;
    int repeatedHeader = 0;
    int commentedRow = 0;

    bool isInOrder() const { return !rises || !falls; }

    void add(const Record& row, std::optional<Date> date) {
        if (!date) {
            if (undated++ == 0) firstUndated = row;
            times.push_back(undefined);
            written.push_back(undefined);
            return;
        }
        constexpr double century = 36'525 * secondsInDay;
        double time = date->seconds - date->zone;
        if (date->shortYear && !std::isnan(last_)) time += century * std::round((last_ - time) / century);
        rises = rises || time > last_;
        falls = falls || time < last_;
        times.push_back(last_ = time);
        written.push_back(date->seconds);
        grain = std::max(grain, date->grain);
        twoWays = twoWays || date->twoWays;
        shortYears = shortYears || date->shortYear;
    }

    Indices inFileOrder() const {
        Indices order(rows);
        std::iota(order.begin(), order.end(), 0);
        return order;
    }

    /// Of the rows that have a time.
    Indices byTime() const {
        Indices order = inFileOrder();
        std::erase_if(order, [&](std::uint32_t row) { return std::isnan(times[row]); });
        if (falls && !rises) std::ranges::reverse(order);
        if (!isInOrder()) std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return times[row]; });
        return order;
    }

private:
    double last_ = undefined;
};

class Arranger {
public:
    Arranger(const std::string& file, std::string_view text, TableLayout& layout, const TableOptions& options)
        : file_(file), text_(text), layout_(layout), options_(options) {
        constexpr std::size_t rowsAsked = 100;
        if (layout.ofSamples) return;
        std::vector<Record> sample;
        RowReader rows(text, layout);
        for (Record row; sample.size() < rowsAsked && rows.next(row);) sample.push_back(row);
        time_ = findTimeColumn(layout, sample);
    }

    void run() {
        survey_ = surveyed(options_.dateFormat != DateFormat::MonthFirst);
        if (time_ && options_.dateFormat == DateFormat::Auto && (survey_.twoWays || survey_.undated > 0))
            settleDayAndMonth(*time_);
        Indices order;
        if (options_.order == RowOrder::Reverse) order = reversed();
        if (time_ && goesByTime()) order = timeOrder(*time_);
        layout_.rows = survey_.rows;
        order.resize(std::min(order.size(), mostRows));
        if (time_) keepDates(*time_, order);
        if (!order.empty()) {
            std::vector<RowPlace> places;
            places.reserve(order.size());
            for (const std::uint32_t row : order) places.push_back(survey_.places[row]);
            layout_.order = std::make_shared<const std::vector<RowPlace>>(std::move(places));
        }
        warn(survey_.repeatedHeader, "the header is repeated here, and was skipped");
        warn(survey_.commentedRow, "this row starts with #, and was skipped like all such");
    }

private:
    bool goesByTime() const { return options_.order == RowOrder::Auto || options_.order == RowOrder::Time; }

    void warn(int line, const std::string& problem) {
        if (line > 0) layout_.warnings.push_back(placeOfRow(file_, layout_, line) + ": " + problem);
    }

    Survey surveyed(bool dayFirst) const {
        const bool reverses = options_.order == RowOrder::Reverse;
        const bool mayMove = time_ && time_->trust != Trust::Counter && goesByTime();
        Survey survey;
        RowReader rows(text_, layout_);
        double lastMain = undefined;
        // No run reaches rows past the limit, unless they come first.
        const auto needsMore = [&] {
            return survey.rows < mostRows || layout_.ofSamples || reverses || (mayMove && survey.falls);
        };
        for (Record row; needsMore() && rows.next(row); ++survey.rows) {
            if (mayMove || reverses) survey.places.push_back(rows.placeOf(row));
            if (!time_) continue;
            survey.add(row, time_->timeOf(row, dayFirst));
            if (time_->parts.empty() || survey.mainFalls) continue;
            if (const auto main = time_->read(row.cell(time_->column), dayFirst))
                survey.mainFalls = std::exchange(lastMain, main->seconds) > main->seconds;
        }
        survey.repeatedHeader = rows.repeatedHeader();
        survey.commentedRow = rows.commentedRow();
        return survey;
    }

    /// A day past the 12th decides, or else the one reading under which the file is in order.
    void settleDayAndMonth(const TimeColumn& time) {
        if (time.form != TimeColumn::Form::Text) return;
        Survey other = surveyed(false);
        const auto rank = [](const Survey& survey) {
            return std::pair(survey.rows - survey.undated, survey.isInOrder());
        };
        if (rank(other) > rank(survey_))
            survey_ = std::move(other);
        else if (rank(other) == rank(survey_) && survey_.twoWays)
            weighBoth(time, other);
    }

    void weighBoth(const TimeColumn& time, const Survey& other) {
        if (other.times == survey_.times) return;
        const std::string place = fmt::format("{}, column '{}'", file_, abridged(nameOfColumn(layout_, time.column)));
        const std::string cure = R"(set data.date_format to "day-first" or "month-first")";
        if (goesByTime() && time.trust == Trust::Sure && other.byTime() != survey_.byTime()) {
            throw InputError(place,
                             "its dates may start with the day or with the month, which changes their order; " + cure,
                             {{"Day first", {"data.date_format=day-first"}},
                              {"Month first", {"data.date_format=month-first"}},
                              inFileOrder()});
        }
        datesInDoubt_ = true;
        if (!survey_.shortYears)
            layout_.warnings.push_back(
                place +
                ": its dates may start with the day or with the month, so the axes count rounds. To show them, " +
                cure);
    }

    static Interpretation inFileOrder() { return {"Keep the file's order", {"data.order=file"}, true}; }

    Indices reversed() const {
        Indices order = survey_.inFileOrder();
        std::ranges::reverse(order);
        return order;
    }

    /// Empty if it is the file's.
    Indices timeOrder(const TimeColumn& time) {
        Indices order = survey_.byTime();
        const auto timeOf = [&](std::uint32_t row) { return survey_.times[row]; };
        const auto repeat = std::ranges::adjacent_find(order, {}, timeOf);
        if (repeat != order.end()) refuseStackedSeries(file_, text_, layout_, time, survey_.times, timeOf(*repeat));
        if (time.trust == Trust::Counter) return {};
        const bool asked = options_.order == RowOrder::Time;
        if (survey_.undated > 0 && (time.trust == Trust::Sure || asked)) requireDates(time);
        if (!survey_.falls) return {};
        if (!survey_.rises) return reversed();
        if (time.trust != Trust::Sure && !asked) return {};
        if (!asked) {
            // A clock that is put back repeats an hour, and a fiscal year may start in October.
            if (repeat != order.end() || (!time.parts.empty() && !survey_.mainFalls)) refuseDisorder(time);
            layout_.warnings.push_back(fmt::format("{}: the rows were sorted by '{}', oldest first", file_,
                                                   abridged(nameOfColumn(layout_, time.column))));
        }
        if (survey_.undated > 0) order.push_back(static_cast<std::uint32_t>(survey_.rows - 1));  // a sum that is kept
        return order;
    }

    void requireDates(const TimeColumn& time) const {
        if (survey_.undated == 1 && std::isnan(survey_.times.back()) && findSumRow(text_, layout_)) {
            if (options_.sumRow == SumRow::Keep) return;
            refuseSumRow(file_, layout_, survey_.firstUndated.line);
        }
        throw InputError(placeOfCell(file_, layout_, survey_.firstUndated.line, time.column),
                         fmt::format(R"(the row '{}' has no date that can be read, so its place in time is unknown; )"
                                     R"(mend or remove it, or set data.order to "file")",
                                     abridged(trimmed(survey_.firstUndated.text))),
                         {inFileOrder()});
    }

    [[noreturn]] void refuseDisorder(const TimeColumn& time) const {
        const auto fall = std::ranges::adjacent_find(survey_.times, std::greater());
        const auto row = std::min<std::size_t>(fall - survey_.times.begin() + 1, survey_.rows - 1);
        throw InputError(placeOfCell(file_, layout_, survey_.places[row].line, time.column),
                         R"(the time goes back here; set data.order to "time" to sort the rows, or to "file" to play )"
                         R"(them as they stand. If the table holds several series, choose one in data.rows)",
                         {{"Sort by time", {"data.order=time"}}, inFileOrder()});
    }

    void keepDates(const TimeColumn& time, const Indices& order) {
        if (time.trust != Trust::Counter) layout_.timeHeader = nameOfColumn(layout_, time.column);
        if (!time.givesDates() || survey_.undated > 0 || survey_.shortYears || datesInDoubt_) return;
        if (!survey_.rises && !survey_.falls) return;  // such as the day on which the file was made
        if (time.trust != Trust::Sure && !survey_.isInOrder() && order.empty()) return;
        std::vector<double> seconds(std::min<std::size_t>(survey_.rows, limits::rounds));
        for (std::size_t i = 0; i < seconds.size(); ++i) seconds[i] = survey_.written[order.empty() ? i : order[i]];
        layout_.dates = std::make_shared<const Dates>(std::move(seconds), survey_.grain);
    }

    const std::string& file_;
    std::string_view text_;
    TableLayout& layout_;
    const TableOptions& options_;
    std::optional<TimeColumn> time_;
    Survey survey_;
    bool datesInDoubt_ = false;
};

}  // namespace

void chooseRows(const std::string& file, std::string_view text, TableLayout& layout, const TableOptions& options) {
    for (const auto& [header, cell] : options.rows) {
        const std::size_t column = findColumn(file, layout, header);
        layout.only.emplace_back(column, replaced(std::string(trimmed(cell)), "\"", "\"\""));
        if (Record row; RowReader(text, layout).next(row)) continue;
        requireKnownEncoding(file, layout);
        layout.only.pop_back();
        std::vector<std::string> cells = firstCellsOf(text, layout, column);
        for (std::string& other : cells) other = "'" + abridged(other) + "'";
        throw InputError(fmt::format("{}, column '{}'", file, abridged(header)),
                         fmt::format("no row has '{}' here; in data.rows, write a cell of this column{}{}",
                                     abridged(cell), cells.empty() ? "" : ", such as ", listOf(cells)));
    }
}

void arrangeRows(const std::string& file, std::string_view text, TableLayout& layout, const TableOptions& options) {
    Arranger(file, text, layout, options).run();
}

}  // namespace sodalab
