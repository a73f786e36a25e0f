#include "core/data/decimal_mark.h"

#include <fmt/core.h>

#include "core/data/date_cell.h"
#include "core/data/rows.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {

void MarkEvidence::note(int line, std::string_view cell, const CellNumber& number) {
    if (!number.exists()) return;
    if (std::isnan(number.withComma)) return onlyPoint.note(line, cell);
    if (std::isnan(number.withPoint)) return onlyComma.note(line, cell);
    if (number.withPoint != number.withComma) {
        twoWays.note(line, cell);
        if (cell.ends_with('0')) padded.note(line, cell);
    } else if (number.withPoint != 0) {
        whole.note(line, cell);
        if (std::abs(number.withPoint) >= 100 && std::abs(number.withPoint) < 1000) hundreds.note(line, cell);
    }
}

const MarkEvidence& MarkJudge::ofAllColumns() {
    constexpr std::size_t rowsAsked = 1000;
    if (ofAllColumns_) return *ofAllColumns_;
    MarkEvidence& evidence = ofAllColumns_.emplace();
    RowReader rows(file_.text(), layout_);
    Record row;
    for (std::size_t count = 0; count < rowsAsked && rows.next(row); ++count) {
        for (const std::string_view cell : row.cells) {
            // 03.2024 is a month.
            if (!readDigitsAsDate(cell)) evidence.note(row.line, cell, readCell(cell));
        }
    }
    return evidence;
}

Decimal MarkJudge::decide(std::size_t column, const MarkEvidence& marks) {
    const auto placeOf = [&](int line) { return placeOfCell(file_.name(), layout_, line, column); };
    const Sighting& point = marks.onlyPoint;
    const Sighting& comma = marks.onlyComma;
    if (stated_ != Decimal::Auto) {
        const Sighting& other = stated_ == Decimal::Point ? comma : point;
        if (!other) return stated_;
        throw InputError(
            placeOf(other.line),
            fmt::format("'{}' does not use the mark that data.decimal names; change one", abridged(other.text)));
    }
    if (point && comma) {
        throw InputError(
            placeOf(std::max(point.line, comma.line)),
            fmt::format("'{}' (line {}) has a decimal point but '{}' (line {}) a decimal comma; use one mark",
                        abridged(point.text), point.line, abridged(comma.text), comma.line));
    }
    if (comma) return Decimal::Comma;
    const Sighting& doubt = marks.twoWays;
    if (point || !doubt) return Decimal::Point;
    const MarkEvidence& table = ofAllColumns();
    if (bool(table.onlyComma) != bool(table.onlyPoint)) return table.onlyComma ? Decimal::Comma : Decimal::Point;
    const bool amongCommas = doubt.text.find(',') != std::string_view::npos || layout_.separator == ';';
    if (!amongCommas && !marks.hundreds && !(marks.padded && marks.whole)) return Decimal::Point;
    const CellNumber number = readCell(doubt.text);
    const std::string withPoint = exactText(number.withPoint);
    const std::string withComma = exactText(number.withComma);
    throw InputError(
        placeOf(doubt.line),
        fmt::format(R"('{}' may be {} or {}; set data.decimal to "point" or "comma")", doubt.text, withPoint,
                    withComma),
        {{"It is " + withPoint, {"data.decimal=point"}, !amongCommas}, {"It is " + withComma, {"data.decimal=comma"}}});
}

}  // namespace sodalab
