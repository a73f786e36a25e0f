#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// A text made ready for toml++, in which each line has kept its number.
struct ScannedToml {
    /// With what word processors, web pages, chats and Python do to it undone: a Markdown fence, odd spaces, curly
    /// quotes, − for -, ω as a bare key, True for true and .5 for 0.5. Strings and comments stay as they are.
    std::string text;
    /// If they are asked for, the lists of plain numbers under [data.values], by their lines; each is [0] in the text.
    /// As a node of a TOML document, a number would cost 200 bytes and a microsecond.
    std::map<int, std::shared_ptr<const std::vector<double>>> columns;
};

/// Of the string or the comment that the text starts with; 0 if it starts with neither.
std::size_t lengthOfStringOrComment(std::string_view text);

/// The one pass over a TOML text before toml++. It also refuses what that library cannot take: it bounds the depth of
/// brackets but not of dotted keys, and searches all earlier tables for each [[table]]. Throws InputError.
ScannedToml scanToml(std::string_view text, const std::string& source, bool takesColumns = false);

}  // namespace sodalab
