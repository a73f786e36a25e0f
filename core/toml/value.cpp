#include "core/toml/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

std::string quoted(const std::string& text) {
    const bool manyLines = text.find('\n') != std::string::npos;
    // Single quotes keep LaTeX as it was typed.
    const auto isLiteral = [](char c) {
        return c == '\n' || (c != '\'' && c != 0x7F && static_cast<unsigned char>(c) >= 0x20);
    };
    if (text.find('\\') != std::string::npos && isUtf8(text) && std::ranges::all_of(text, isLiteral))
        return manyLines ? "'''\n" + text + "'''" : "'" + text + "'";
    std::string result = manyLines ? "\"\"\"\n" : "\"";
    for (const char c : toUtf8(toCodePoints(text))) {  // TOML must be UTF-8, and an argument need not be
        if (c == '"' || c == '\\') result += '\\';
        const bool control = static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
        result += control && c != '\n' ? fmt::format("\\u{:04X}", static_cast<int>(c)) : std::string(1, c);
    }
    return result + (manyLines ? R"(""")" : "\"");
}

}  // namespace

Value Value::ofNumbers(const std::vector<double>& numbers) {
    Value list = ofList({});
    for (const double number : numbers) list.items.push_back(ofNumber(number));
    return list;
}

Value& Value::with(std::string name, Value item) {
    item.key = std::move(name);
    if (item.kind != Kind::Absent) items.push_back(std::move(item));
    return *this;
}

const Value* Value::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Value::key);
    return found == items.end() ? nullptr : &*found;
}

bool Value::operator==(const Value& other) const {
    return kind == other.kind && number == other.number && text == other.text && key == other.key &&
           items == other.items;
}

std::string tomlKey(const std::string& key) {
    const auto bare = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    return !key.empty() && std::ranges::all_of(key, bare) ? key : quoted(key);
}

std::string tomlText(const Value& value) {
    switch (value.kind) {
        case Value::Kind::Absent: return "";
        case Value::Kind::Flag: return value.number != 0 ? "true" : "false";
        case Value::Kind::Number:
            return std::isfinite(value.number) ? exactText(value.number) : fmt::format("{}", value.number);
        case Value::Kind::Text: return quoted(value.text);
        default: break;
    }
    const bool table = value.kind == Value::Kind::Table;
    const bool isMatrix =
        !table && value.items.size() > 2 && value.items[0].kind == Value::Kind::List && value.items[0].items.size() > 2;
    const std::size_t itemsInALine = isMatrix ? 1 : 12;
    const bool wrapped = !table && value.items.size() > itemsInALine;
    std::string text = table ? "{ " : "[";
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        if (i > 0) text += ',';
        text += wrapped && i % itemsInALine == 0 ? "\n  " : (i > 0 ? " " : "");
        if (table) text += tomlKey(value.items[i].key) + " = ";
        text += tomlText(value.items[i]);
    }
    return text + (table ? " }" : (wrapped ? "\n]" : "]"));
}

}  // namespace sodalab
