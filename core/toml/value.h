#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// A setting's value on its way in or out, whether from a file, from --set or from a control.
struct Value {
    enum class Kind : std::uint8_t { Absent, Flag, Number, Text, List, Table };

    Kind kind = Kind::Absent;
    double number = 0;  // also 1 or 0 for a Flag
    std::string text{};
    std::vector<Value> items{};  // of a List, or of a Table in the order written
    std::string key{};           // of an item in a Table
    int line = 0;

    static Value ofFlag(bool flag) { return {.kind = Kind::Flag, .number = flag ? 1.0 : 0.0}; }
    static Value ofNumber(double number) { return {.kind = Kind::Number, .number = number}; }
    static Value ofText(std::string text) { return {.kind = Kind::Text, .text = std::move(text)}; }
    static Value ofNumbers(const std::vector<double>& numbers);
    static Value ofList(std::vector<Value> items) { return {.kind = Kind::List, .items = std::move(items)}; }
    static Value ofTable() { return {.kind = Kind::Table}; }

    /// Adds an item to a Table, unless it is absent.
    Value& with(std::string name, Value item);
    const Value* find(std::string_view name) const;

    bool operator==(const Value& other) const;
};

/// As TOML writes it after the equals sign.
std::string tomlText(const Value& value);
std::string tomlKey(const std::string& key);

}  // namespace sodalab
