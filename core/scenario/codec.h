#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/scenario.h"
#include "core/support/array.h"
#include "core/toml/value.h"

/// Between a Value and each type of field. Reading throws an InputError with no place; the caller knows it.
namespace sodalab::codec {

/// The numbers that a setting takes.
struct Allowed {
    double least = -infinity;
    double most = infinity;
    bool whole = false;
    bool aboveLeast = false;  // `least` itself is refused
};

constexpr Allowed wholeIn(double least, double most) {
    return {.least = least, .most = most, .whole = true};
}

constexpr Allowed positiveUpTo(double most) {
    return {.least = 0, .most = most, .aboveLeast = true};
}

[[noreturn]] void refuse(const Value& value, const std::string& expected);
void requireTable(const Value& value, const std::string& example);
/// Refuses any key of the table that is not listed, and names the nearest.
void requireKeys(const Value& table, const std::vector<std::string>& keys);
[[noreturn]] void refuseKey(const std::string& key, const std::vector<std::string>& known);

/// The word "unset" takes back a setting that has no value of its own for that, such as a view's limits.
Value unset();
bool isUnset(const Value& value);

double number(const Value& value, const Allowed& allowed = {});
/// Of one of these words, in any letter case.
std::size_t placeAmong(const Value& value, std::vector<std::string> words);

template <class Field>
concept Numeric = std::is_arithmetic_v<Field>;

void read(const Value& value, const Allowed& allowed, Numeric auto& field) {
    field = static_cast<std::remove_reference_t<decltype(field)>>(number(value, allowed));
}
void read(const Value& value, const Allowed& allowed, bool& field);
void read(const Value& value, const Allowed& allowed, std::string& field);
void read(const Value& value, const Allowed& allowed, std::vector<std::string>& field);
void read(const Value& value, const Allowed& allowed, std::vector<double>& point);
void read(const Value& value, const Allowed& allowed, Interval& field);
void read(const Value& value, const Allowed& allowed, Box& field);
void read(const Value& value, const Allowed& allowed, Array& field);
void read(const Value& value, const Allowed& allowed, StepSize& field);
void read(const Value& value, const Allowed& allowed, Until& field);
void read(const Value& value, const Allowed& allowed, Layout& field);
void read(const Value& value, const Allowed& allowed, Order& field);
void read(const Value& value, const Allowed& allowed, NoiseKind& field);
void read(const Value& value, const Allowed& allowed, Colour& field);
void read(const Value& value, const Allowed& allowed, std::vector<Colour>& field);

Value write(Numeric auto field) {
    return Value::ofNumber(static_cast<double>(field));
}
Value write(bool field);
Value write(const std::string& field);
Value write(const std::vector<std::string>& field);
Value write(const std::vector<double>& point);
Value write(const Interval& field);
Value write(const Box& field);
Value write(const Array& field);
Value write(const StepSize& field);
Value write(Until field);
Value write(Layout field);
Value write(Order field);
Value write(NoiseKind field);
Value write(Colour field);
Value write(const std::vector<Colour>& field);

template <class Field>
void read(const Value& value, const Allowed& allowed, std::optional<Field>& field) {
    if (isUnset(value)) return field.reset();
    Field given{};
    read(value, allowed, given);
    field = given;
}

template <class Field>
Value write(const std::optional<Field>& field) {
    return field ? write(*field) : Value();
}

}  // namespace sodalab::codec
