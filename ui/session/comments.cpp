#include "ui/session/comments.h"

#include <algorithm>
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/limits.h"

namespace sodalab {
namespace {

/// Of the string that the text starts with, quotation marks included.
std::size_t lengthOfString(std::string_view text) {
    const char mark = text.front();
    const bool multiline = text.starts_with(std::string(3, mark));
    const std::string_view quotes = text.substr(0, multiline ? 3 : 1);
    std::size_t at = quotes.size();
    while (at < text.size() && !text.substr(at).starts_with(quotes)) at += mark == '"' && text[at] == '\\' ? 2 : 1;
    // A multi-line string may itself end in quotation marks.
    return std::min(text.size(), multiline ? text.find_first_not_of(mark, at) : at + 1);
}

}  // namespace

// The TOML library drops comments without telling.
std::vector<int> commentLinesIn(std::string_view toml) {
    std::vector<int> lines;
    for (int line = 1; !toml.empty();) {
        std::size_t length = std::min(toml.size(), toml.find_first_of("#\"'"));
        if (toml.front() == '#') {
            lines.push_back(line);
            length = std::min(toml.size(), toml.find('\n'));
        } else if (length == 0) {
            length = lengthOfString(toml);
        }
        line += static_cast<int>(std::ranges::count(toml.substr(0, length), '\n'));
        toml.remove_prefix(length);
    }
    return lines;
}

std::vector<int> commentLinesOf(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    try {
        return commentLinesIn(readTextFile(file, "scenario file", limits::scenarioBytes));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace sodalab
