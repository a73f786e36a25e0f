#include "core/scenario/data_settings.h"

#include "core/data/dates.h"
#include "core/scenario/setting_fields.h"
#include "core/scenario/training_source.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace fields {
namespace {

using Words = std::vector<std::string>;

Setting<Scenario> dataFile() {
    return {withType<std::string>({"data.file"}),
            [](Scenario& s, const Value& value) {
                if (value.text.empty()) codec::refuse(value, "a file's path in \"quotes\"");
                s.data.file = value.text;
                if (s.data.table || !s.data.values.empty()) s.data.credit.clear();  // it was the old table's
                s.data.table.reset();
                s.data.values.clear();
                s.data.dates.reset();
            },
            [](const Scenario& s) { return codec::write(s.data.file.generic_string()); }};
}

/// The words are in the order of the enumeration, whose first is the default.
template <class Enum>
Setting<Scenario> choice(const char* key, Enum TableOptions::*member, const Words& words) {
    return {{key},
            [member, words](Scenario& s, const Value& value) {
                s.data.options.*member = static_cast<Enum>(codec::isUnset(value) ? 0 : codec::placeAmong(value, words));
            },
            [member, words](const Scenario& s) {
                const auto index = static_cast<std::size_t>(s.data.options.*member);
                return index == 0 ? Value() : Value::ofText(words[index]);
            }};
}

Setting<Scenario> header() {
    return {{"data.header"},
            [](Scenario& s, const Value& value) { codec::read(value, wholeIn(0, 1e9), s.data.options.header); },
            [](const Scenario& s) { return codec::write(s.data.options.header); }};
}

Setting<Scenario> encoding() {
    return {withType<std::string>({"data.encoding"}),
            [](Scenario& s, const Value& value) {
                const std::string name(codec::isUnset(value) ? "" : trimmed(value.text));
                if (value.kind != Value::Kind::Text || (!name.empty() && !fromEncoding("a", name)))
                    codec::refuse(value, R"(the name of an encoding, such as "windows-1252" or "shift_jis")");
                s.data.options.encoding = name;
            },
            [](const Scenario& s) { return codec::write(s.data.options.encoding); }};
}

Words markersIn(const Value& value) {
    Words markers;
    if (value.kind == Value::Kind::Text && value.text.starts_with('[') && value.text.ends_with(']')) {
        // As --set leaves a list of words with no quotes.
        for (std::string_view rest = std::string_view(value.text).substr(1); !rest.empty();) {
            const std::size_t end = std::min(rest.find(','), rest.size() - 1);
            markers.emplace_back(trimmed(rest.substr(0, end)));
            rest.remove_prefix(end + 1);
        }
        return markers;
    }
    for (const Value& item : value.kind == Value::Kind::List ? value.items : std::vector{value})
        codec::read(item, {}, markers.emplace_back());
    return markers;
}

Setting<Scenario> missingValues() {
    return {withType<std::vector<double>>({"data.missing_values"}),
            [](Scenario& s, const Value& value) {
                s.data.options.missingValues = codec::isUnset(value) ? std::nullopt : std::optional(markersIn(value));
            },
            [](const Scenario& s) {
                if (!s.data.options.missingValues) return Value();
                Value list = Value::ofList({});
                for (const std::string& marker : *s.data.options.missingValues) {
                    const std::optional<double> number = parseNumber(marker);
                    list.items.push_back(number ? Value::ofNumber(*number) : Value::ofText(marker));
                }
                return list;
            }};
}

Setting<Scenario> rows() {
    return {{"data.rows"},
            [](Scenario& s, const Value& value) {
                if (!codec::isUnset(value)) codec::requireTable(value, R"(cells such as { station = "south" })");
                s.data.options.rows.clear();
                for (const Value& item : value.items) setRowsCell(s, item.key, item);
            },
            [](const Scenario& s) {
                Value table = Value::ofTable();
                for (const auto& [column, cell] : s.data.options.rows) table.with(column, Value::ofText(cell));
                return table.items.empty() ? Value() : table;
            }};
}

Setting<Scenario> dates() {
    return {withType<std::string>({"data.dates"}),
            [](Scenario& s, const Value& value) {
                if (value.kind != Value::Kind::Text)
                    codec::refuse(value, R"(one text, as in "2024-03-04, 2024-03-05")");
                s.data.dates = value.text.empty() || codec::isUnset(value)
                                   ? nullptr
                                   : std::make_shared<const Dates>(parseDates(value.text));
            },
            [](const Scenario& s) { return s.data.dates ? Value::ofText(datesText(*s.data.dates)) : Value(); }};
}

}  // namespace

std::vector<Setting<Scenario>> dataSettings() {
    std::vector<Setting<Scenario>> settings = {dataFile(), field({"data.credit"}, &Scenario::data, &DataSpec::credit)};
    settings.insert(settings.end(), tableSettings().begin(), tableSettings().end());
    settings.push_back(dates());
    return settings;
}

}  // namespace fields

const std::vector<Setting<Scenario>>& tableSettings() {
    using fields::choice;
    static const std::vector<Setting<Scenario>> settings = {
        choice("data.missing", &TableOptions::missing, {"error", "previous", "interpolate", "drop"}),
        fields::missingValues(),
        choice("data.decimal", &TableOptions::decimal, {"auto", "point", "comma"}),
        choice("data.brackets", &TableOptions::brackets, {"error", "negative", "gap"}),
        fields::encoding(),
        fields::header(),
        choice("data.direction", &TableOptions::direction, {"auto", "down", "across"}),
        fields::rows(),
        choice("data.order", &TableOptions::order, {"auto", "time", "file", "reverse"}),
        choice("data.date_format", &TableOptions::dateFormat, {"auto", "day-first", "month-first"}),
        choice("data.sum_row", &TableOptions::sumRow, {"error", "keep", "drop"}),
        choice("data.next_table", &TableOptions::nextTable, {"auto", "skip", "join"}),
        choice("data.blank_lines", &TableOptions::blankLines, {"gap", "skip"}),
    };
    return settings;
}

void setRowsCell(Scenario& scenario, const std::string& header, const Value& cell) {
    std::map<std::string, std::string>& rows = scenario.data.options.rows;
    if (codec::isUnset(cell)) return static_cast<void>(rows.erase(header));
    std::string text;
    codec::read(cell, {}, text);
    rows[header] = text;
}

void keepFirstTableReading(Scenario& scenario) {
    const TrainingSpec& training = scenario.training;
    const bool trainsOnFile = scenario.trains() && !isBuiltInData(training.data);
    if (scenario.data.file.empty() && !scenario.data.table && !trainsOnFile) return;
    TableOptions& options = scenario.data.options;
    options.missingValues.emplace();
    options.brackets = Brackets::Negative;
    options.encoding = "windows-1252";
    options.direction = Direction::Down;
    options.order = RowOrder::File;
    options.sumRow = SumRow::Keep;
    options.nextTable = NextTable::Join;
    options.blankLines = BlankLines::Skip;
}

}  // namespace sodalab
