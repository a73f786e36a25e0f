#include "core/toml/outline.h"

#include <algorithm>
#include <utility>

#include "core/support/text.h"
#include "core/toml/parser.h"

namespace sodalab {
namespace {

std::string_view takeLines(std::string_view& text, std::size_t count) {
    std::size_t end = 0;
    for (; count > 0 && end < text.size(); --count) end = std::min(text.find('\n', end), text.size() - 1) + 1;
    const std::string_view lines = text.substr(0, end);
    text.remove_prefix(end);
    return lines;
}

/// The keys of a document that has only one, through all its tables.
std::vector<std::string> onlyPathIn(const std::string& document) {
    const Value root = parseToml(document, "");
    std::vector<std::string> path;
    for (const Value* at = &root; at->kind == Value::Kind::Table && !at->items.empty();)
        path.push_back((at = at->items.data())->key);
    return path;
}

/// An entry ends with the first line at whose end no bracket is open. Its `text` is still the scanner's.
TomlEntry takeEntry(std::string_view& mended) {
    TomlEntry entry;
    std::size_t at = 0;
    for (int depth = 0; at < mended.size() && (mended[at] != '\n' || depth > 0);) {
        const char mark = mended[at];
        const std::size_t length = std::max<std::size_t>(1, lengthOfStringOrComment(mended.substr(at)));
        if (mark == '#' && depth > 0) entry.inside.append(mended.substr(at, length)).append("\n");
        if (mark == '#' && depth == 0) {
            const std::size_t from = at == 0 ? 0 : mended.find_last_not_of(" \t", at - 1) + 1;
            entry.after = mended.substr(from, at + length - from);
        }
        if (mark == '=' && entry.key.empty()) entry.key = mended.substr(0, at);
        depth += (mark == '[' || mark == '{' ? 1 : 0) - (mark == ']' || mark == '}' ? 1 : 0);
        at += length;
    }
    entry.text = mended.substr(0, at);
    mended.remove_prefix(std::min(at + 1, mended.size()));
    return entry;
}

std::string commentsIn(std::string_view lines) {
    std::string comments;
    while (!lines.empty()) {
        if (const std::string_view line = trimmed(takeLines(lines, 1)); line.starts_with('#'))
            comments.append(line).append("\n");
    }
    return comments;
}

}  // namespace

TomlOutline::TomlOutline(std::string_view text) : sections(1) {
    // The scanner's text is valid TOML, in which each line has kept its number.
    const std::string scanned = scanToml(text, "").text;
    for (std::string_view mended = scanned; !mended.empty();) {
        TomlEntry entry = takeEntry(mended);
        const std::string code(trimmed(entry.text));
        entry.text = takeLines(text, 1 + std::ranges::count(entry.text, '\n'));
        if (!entry.text.ends_with('\n')) entry.text += '\n';
        if (code.empty() || code.starts_with('#')) {
            rest += entry.text;
            continue;
        }
        entry.above = std::exchange(rest, "");
        entry.path = onlyPathIn(entry.key.empty() ? code : entry.key + " = 0");
        if (entry.key.empty()) {
            sections.push_back({std::move(entry), code.starts_with("[[")});
        } else {
            if (entry.key.find('=') == std::string::npos) entry.key = entry.text.substr(0, entry.text.find('='));
            sections.back().entries.push_back(std::move(entry));
        }
    }
}

std::string TomlOutline::text() const {
    std::string whole;
    for (const TomlSection& section : sections) {
        whole += section.heading.above + section.heading.text;
        for (const TomlEntry& entry : section.entries) whole += entry.above + entry.text;
    }
    return whole + rest;
}

std::string TomlOutline::comments() const {
    std::string all;
    const auto add = [&](const TomlEntry& entry) { all += commentsIn(entry.above + entry.inside + entry.after); };
    for (const TomlSection& section : sections) {
        add(section.heading);
        std::ranges::for_each(section.entries, add);
    }
    return all + commentsIn(rest);
}

}  // namespace sodalab
