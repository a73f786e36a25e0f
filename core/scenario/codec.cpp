#include "core/scenario/codec.h"

#include <fmt/core.h>

#include "core/support/array_text.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab::codec {
namespace {

using Kind = Value::Kind;
using Words = std::vector<std::string>;

constexpr Allowed coordinate{-1e100, 1e100};  // beyond that, a learner has diverged

const Words orders = {"alternating", "simultaneous"};
const Words noises = {"gaussian", "bounded"};
const Words untils = {"steps", "stop-test"};

std::string describe(const Allowed& allowed) {
    std::string text = allowed.whole ? "a whole number" : "a number";
    if (allowed.least == -infinity) return text;
    return text + (allowed.aboveLeast ? " above " : " from ") + exactText(allowed.least) +
           (allowed.aboveLeast ? "" : " up");
}

void refuseTwoReadings(const std::string& text, const std::string& expected) {
    const auto decimal = parseNumber(replaced(text, ",", "."));
    const auto thousands = parseNumber(replaced(text, ",", ""));
    if (!decimal || !thousands) return;
    throw InputError("", fmt::format("'{}' may be {} or {}; write {}, with no comma", abridged(text),
                                     exactText(*thousands), exactText(*decimal), expected));
}

double numberOr(const Value& value, const Allowed& allowed, const std::string& expected) {
    double given = value.kind == Kind::Number ? value.number : undefined;
    if (value.kind == Kind::Text) given = parseTypedNumber(value.text).value_or(undefined);
    if (value.kind == Kind::Text && std::isnan(given)) refuseTwoReadings(value.text, expected);
    if (given < allowed.least && allowed.least == -allowed.most) {
        throw InputError("", fmt::format("{} is past the limit of {}; use a number nearer to 0", given, allowed.least));
    }
    if (!std::isfinite(given) || given < allowed.least || (allowed.aboveLeast && given == allowed.least) ||
        (allowed.whole && given != std::floor(given))) {
        refuse(value, expected);
    }
    if (given > allowed.most) {
        throw InputError("", fmt::format("{} is past the limit of {}; use a smaller number",
                                         withThousands(exactText(given)), withThousands(exactText(allowed.most))));
    }
    return given;
}

/// Two numbers as people type them: (-2, 2), -2; 2, -0,5; 0,5, -2..2, -2 to 2 or -2 2. Anything else stays as it is.
Value withTypedList(const Value& value) {
    std::string_view text = trimmed(value.text);
    if (value.kind != Kind::Text || parseTypedNumber(text)) return value;
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']')))
        text = trimmed(text.substr(1, text.size() - 2));
    for (const std::string_view separator : {";", ", ", "...", "..", "…", " to ", ":", " ", ","}) {
        const std::size_t at = text.find(separator);
        if (at == std::string_view::npos) continue;
        const auto first = parseTypedNumber(text.substr(0, at));
        const auto second = parseTypedNumber(text.substr(at + separator.size()));
        const bool oneReading = separator != "," || std::ranges::count(text, ',') == 1;
        // 1,000 is in doubt as one number, and no pair.
        const bool thousands = separator == "," && text.size() - at == 4 && text == trimmed(value.text);
        if (first && second && oneReading && !thousands) return Value::ofNumbers({*first, *second});
    }
    return value;
}

void checkDimensions(const Value& list) {
    if (std::ssize(list.items) <= limits::dimensions) return;
    throw InputError("", fmt::format("{} dimensions are past the limit of 100; use fewer", list.items.size()));
}

}  // namespace

void refuse(const Value& value, const std::string& expected) {
    const std::string given = abridged(replaced(tomlText(value), "\n", " "));
    throw InputError("", fmt::format("{} does not fit here; write {}", given, expected));
}

void requireTable(const Value& value, const std::string& example) {
    if (value.kind != Kind::Table) refuse(value, example);
}

void refuseKey(const std::string& key, const Words& known) {
    throw InputError(
        "", fmt::format("unknown key '{}'; the nearest known key is '{}'", abridged(key), nearestWord(key, known)));
}

void requireKeys(const Value& table, const Words& keys) {
    for (const Value& item : table.items) {
        if (std::ranges::count(keys, item.key) == 0) refuseKey(item.key, keys);
    }
}

Value unset() {
    return Value::ofText("unset");
}

bool isUnset(const Value& value) {
    return value.text == "unset";
}

double number(const Value& value, const Allowed& allowed) {
    return numberOr(value, allowed, describe(allowed));
}

std::size_t placeAmong(const Value& value, Words words) {
    const auto found = std::ranges::find(words, lowerCase(trimmed(value.text)));
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    for (std::string& word : words) word = fmt::format(R"("{}")", word);
    refuse(value, listOf(words));
}

void read(const Value& value, const Allowed& /*allowed*/, bool& field) {
    const std::string word = lowerCase(trimmed(value.kind == Kind::Text ? value.text : tomlText(value)));
    field = word == "true" || word == "yes" || word == "on" || word == "1";
    if (!field && word != "false" && word != "no" && word != "off" && word != "0") refuse(value, "true or false");
}

void read(const Value& value, const Allowed& /*allowed*/, std::string& field) {
    if (value.kind != Kind::Text && value.kind != Kind::Number) refuse(value, "text in \"quotes\"");
    field = value.kind == Kind::Text ? value.text : tomlText(value);
}

void read(const Value& value, const Allowed& allowed, Words& field) {
    if (value.kind != Kind::List && !isUnset(value)) refuse(value, R"(a list of names, such as ["plane", "regret"])");
    field.clear();
    for (const Value& item : value.items) read(item, allowed, field.emplace_back());
}

void read(const Value& value, const Allowed& /*allowed*/, std::vector<double>& point) {
    if (isUnset(value)) return point.clear();
    const Value list = withTypedList(value);
    const std::string expected = "a number, or one for each coordinate as in [1, 0.5]";
    if (list.kind == Kind::List && list.items.empty()) refuse(list, expected);
    checkDimensions(list);
    point.clear();
    for (const Value& item : list.kind == Kind::List ? list.items : std::vector{list}) {
        point.push_back(numberOr(item, coordinate, expected));
    }
}

void read(const Value& value, const Allowed& /*allowed*/, Interval& field) {
    const Value list = withTypedList(value);
    const std::string expected = "[low, high] with low below high, such as [-2, 2]";
    if (list.kind != Kind::List || list.items.size() != 2) refuse(list, expected);
    field = {numberOr(list.items[0], coordinate, expected), numberOr(list.items[1], coordinate, expected)};
    if (field.low > field.high)
        throw InputError("", fmt::format("{} is empty, since its low end is above its high one; write {}",
                                         tomlText(list), expected));
    if (field.low == field.high) refuse(list, expected);
}

void read(const Value& value, const Allowed& allowed, Box& field) {
    const bool nested = value.kind == Kind::List && !value.items.empty() && value.items[0].kind == Kind::List;
    if (nested) checkDimensions(value);
    field.clear();
    for (const Value& side : nested ? value.items : std::vector{value}) read(side, allowed, field.emplace_back());
}

void read(const Value& value, const Allowed& allowed, Array& field) {
    if (value.kind == Kind::Text) {
        field = parseArray(value.text);
        return;
    }
    const bool nested = std::ranges::count(value.items, Kind::List, &Value::kind) > 0;
    std::vector<std::vector<double>> rows;
    for (const Value& row : value.items) {
        std::vector<double>& entries = rows.emplace_back();
        if (row.kind != Kind::List) entries.push_back(number(row, allowed));
        for (const Value& entry : row.items) entries.push_back(number(entry, allowed));
        if (nested && row.kind != Kind::List) refuse(row, "each row of a matrix in brackets, as in [[1, 2], [3, 4]]");
    }
    field = arrayOfRows(rows);
}

void read(const Value& value, const Allowed& allowed, StepSize& field) {
    const std::string word = lowerCase(trimmed(value.text));
    if (word == "auto" || word == "theory") {
        field = {word == "auto" ? StepSize::Rule::Auto : StepSize::Rule::Theory, 0};
    } else if (!parseTypedNumber(word) && word.find_first_not_of("0123456789+-−.,e ") != std::string::npos) {
        field = {StepSize::Rule::Schedule, 0, value.text};  // binding checks it
    } else {
        field = {StepSize::Rule::Fixed,
                 numberOr(value, allowed, describe(allowed) + R"(, "auto", "theory" or a formula in t)")};
    }
}

void read(const Value& value, const Allowed& /*allowed*/, Until& field) {
    Value word = value;
    word.text = replaced(replaced(std::string(trimmed(value.text)), "_", "-"), " ", "-");
    field = static_cast<Until>(placeAmong(word, untils));
}

void read(const Value& value, const Allowed& allowed, Layout& field) {
    read(value, allowed, field.views);
    for (std::string& name : field.views) name = lowerCase(trimmed(name));
    field.explores = std::erase(field.views, sweepView) > 0;
}

void read(const Value& value, const Allowed& /*allowed*/, Order& field) {
    field = static_cast<Order>(placeAmong(value, orders));
}

void read(const Value& value, const Allowed& /*allowed*/, NoiseKind& field) {
    field = static_cast<NoiseKind>(placeAmong(value, noises));
}

Value write(bool field) {
    return Value::ofFlag(field);
}

Value write(const std::string& field) {
    return field.empty() ? Value() : Value::ofText(field);
}

Value write(const Words& field) {
    Value list = Value::ofList({});
    for (const std::string& word : field) list.items.push_back(Value::ofText(word));
    return field.empty() ? Value() : list;
}

Value write(const std::vector<double>& point) {
    if (point.empty()) return {};
    return point.size() == 1 ? Value::ofNumber(point[0]) : Value::ofNumbers(point);
}

Value write(const Interval& field) {
    return Value::ofNumbers({field.low, field.high});
}

Value write(const Box& field) {
    if (field.empty()) return {};
    Value sides = Value::ofList({});
    for (const Interval& side : field) sides.items.push_back(write(side));
    return field.size() == 1 ? sides.items[0] : sides;
}

Value write(const Array& field) {
    if (field.shape.columns == 1) return Value::ofNumbers(field.entries);
    Value rows = Value::ofList({});
    for (auto row = field.entries.begin(); row != field.entries.end(); row += field.shape.columns)
        rows.items.push_back(Value::ofNumbers({row, row + field.shape.columns}));
    return rows;
}

Value write(const StepSize& field) {
    if (field.rule == StepSize::Rule::Fixed) return Value::ofNumber(field.value);
    if (field.rule == StepSize::Rule::Schedule) return Value::ofText(field.formula);
    return Value::ofText(field.rule == StepSize::Rule::Auto ? "auto" : "theory");
}

Value write(Until field) {
    return Value::ofText(untils[static_cast<std::size_t>(field)]);
}

Value write(Layout field) {
    if (field.explores) field.views.emplace_back(sweepView);
    return write(field.views);
}

Value write(Order field) {
    return Value::ofText(orders[static_cast<std::size_t>(field)]);
}

Value write(NoiseKind field) {
    return Value::ofText(noises[static_cast<std::size_t>(field)]);
}

void read(const Value& value, const Allowed& /*allowed*/, Colour& field) {
    field = static_cast<Colour>(placeAmong(value, {colourNames.begin(), colourNames.end()}));
}

void read(const Value& value, const Allowed& allowed, std::vector<Colour>& field) {
    field.clear();
    if (isUnset(value)) return;
    for (const Value& item : value.kind == Value::Kind::List ? value.items : std::vector{value})
        read(item, allowed, field.emplace_back());
}

Value write(Colour field) {
    return Value::ofText(colourNames.at(static_cast<std::size_t>(field)));
}

Value write(const std::vector<Colour>& field) {
    Value list = field.empty() ? Value() : Value::ofList({});
    for (const Colour colour : field) list.items.push_back(write(colour));
    return list;
}

}  // namespace sodalab::codec
