#include "core/scenario/toml.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <new>
#include <sstream>

#include "core/scenario/pasted_toml.h"
#include "core/support/error.h"
#include "core/support/limits.h"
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

/// What the library cannot take. It bounds the depth of brackets but not of dotted keys, which would overflow the
/// stack, and it searches all earlier tables for each [[table]].
void refuseExcess(std::string_view text, const std::string& source) {
    int dots = 0;
    std::size_t keys = 0;
    std::size_t learners = 0;
    int items = 0;
    const bool mayStateRounds = text.find("rounds") != std::string_view::npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto refuse = [&](const char* problem) {
            throw InputError(fmt::format("{}, line {}", source, 1 + std::ranges::count(text.substr(0, at), '\n')),
                             problem);
        };
        switch (text[at]) {
            case '"':
            case '\'':
            case '#': at += lengthOfStringOrComment(text.substr(at)) - 1; break;
            case '.':
                if (++dots > limits::nesting) refuse("this key is past the nesting limit of 200; shorten it");
                break;
            case '[':
                if (text.substr(at).starts_with("[[learner]]") && ++learners > limits::learners)
                    refuse("this learner is past the limit of 16; remove some");
                [[fallthrough]];
            case '{':
            case '=':
                if (++keys > mostKeys)
                    refuse("the file is past the limit of 20,000 keys, tables and lists; remove some");
                items = dots = 0;
                break;
            case ',':
                if (++items > limits::rounds && !mayStateRounds)
                    refuse("this list is past the limit of 1,000,000 rounds; set rounds under [run] to use its start");
                [[fallthrough]];
            case '\n': dots = 0; break;
            default: break;
        }
    }
}

Value parseStrictly(std::string_view text, const std::string& source) {
    refuseExcess(text, source);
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

}  // namespace

std::string_view lineOf(std::string_view text, std::size_t number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

std::size_t lengthOfStringOrComment(std::string_view text) {
    if (text.starts_with('#')) return std::min(text.find('\n'), text.size());
    if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
    const char quote = text[0];
    const std::string_view marks = text.substr(0, text.starts_with(std::string(3, quote)) ? 3 : 1);
    for (std::size_t at = marks.size(); at < text.size(); ++at) {
        if (text[at] == '\n' && marks.size() == 1) return at;
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (text[at] == quote && text.substr(at).starts_with(marks)) {
            // Quotes just before the closing three belong to the string.
            return marks.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quote, at), text.size());
        }
    }
    return text.size();
}

Value parseToml(std::string_view text, const std::string& source) {
    refuseExcess(text, source);  // before the mending, to be quick
    return parseStrictly(mendedToml(text), source);
}

}  // namespace sodalab
