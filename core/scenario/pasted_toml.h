#pragma once

#include <string>
#include <string_view>

namespace sodalab {

/// TOML with what word processors, web pages, chats and Python do to it undone: a Markdown fence, odd spaces, curly
/// quotes, − for -, ω as a bare key, True for true and .5 for 0.5. Strings and comments stay as they are, and so does
/// each line's number.
std::string mendedToml(std::string_view text);

}  // namespace sodalab
