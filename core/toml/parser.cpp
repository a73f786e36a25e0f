#include "core/toml/parser.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <new>
#include <sstream>

#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

Value convert(const toml::node& node) {
    Value value;
    if (const auto* table = node.as_table()) {
        // The library sorts keys by name; sliders should come in the order that the author chose.
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        for (const auto& [key, item] : *table) entries.emplace_back(&key, &item);
        std::ranges::stable_sort(
            entries, [](const auto& a, const auto& b) { return a.second->source().begin < b.second->source().begin; });
        value = Value::ofTable();
        for (const auto& [key, item] : entries) value.with(std::string(key->str()), convert(*item));
    } else if (const auto* array = node.as_array()) {
        value = Value::ofList({});
        value.items.reserve(array->size());
        for (const toml::node& item : *array) value.items.push_back(convert(item));
    } else if (const auto* flag = node.as_boolean()) {
        value = Value::ofFlag(flag->get());
    } else if (const auto* whole = node.as_integer()) {
        value = Value::ofNumber(static_cast<double>(whole->get()));
    } else if (const auto* real = node.as_floating_point()) {
        value = Value::ofNumber(real->get());
    } else if (const auto* text = node.as_string()) {
        value = Value::ofText(text->get());
    } else {  // a date or a time
        std::ostringstream written;
        written << toml::node_view(node);
        value = Value::ofText(written.str());
    }
    value.line = static_cast<int>(node.source().begin.line);
    return value;
}

std::string_view cureFor(std::string_view line, std::string_view description) {
    const auto has = [](std::string_view text, std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    if (has(description, "redefine")) return "give each key and each [table] once; learners are [[learner]]";
    if (has(description, "nested value depth")) return "it is past the nesting limit, so use fewer brackets";
    if (has(line, "“") || has(line, "”") || has(line, "‘")) return "use straight quotation marks";
    if (has(description, "escape")) return "put text with backslashes in single quotes: '…'";
    if (line.starts_with("```")) return "remove the Markdown fence around the text";
    if (has(description, "','")) return "write decimals with a point, and lists in [brackets]";
    return "write key = value, with text in \"quotes\" and numbers like 0.5";
}

}  // namespace

Value parseToml(const ScannedToml& scanned, const std::string& source) {
    const std::string_view text = scanned.text;
    try {
        return convert(toml::parse(text));
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        const std::string_view line = lineOf(text, at.line);
        const std::string description =
            replaced(std::string(error.description()), "Error while parsing", "while reading");
        throw InputError(fmt::format("{}, line {}, column {}", source, at.line, at.column),
                         fmt::format("not valid TOML at '{}' ({}); {}", abridged(trimmed(line), 60),
                                     abridged(description, 160), cureFor(line, description)));
    } catch (const std::bad_alloc&) {
        throw InputError(source,
                         "its lists do not fit in memory; write long columns as plain numbers under [data.values], or "
                         "move them to a data file");
    }
}

std::string_view lineOf(std::string_view text, std::size_t number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

Value parseToml(std::string_view text, const std::string& source) {
    return parseToml(scanToml(text, source), source);
}

}  // namespace sodalab
