#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// Code points of UTF-8 text. A malformed byte becomes U+FFFD.
std::u32string toCodePoints(std::string_view utf8);
std::string toUtf8(std::u32string_view text);

/// A file's bytes as UTF-8 with LF line ends. Reads UTF-8, UTF-16 and, failing those, Windows-1252.
/// Empty if the bytes are not text.
std::optional<std::string> decodeText(std::string_view bytes);
/// "UTF-8", "UTF-16" or "Windows-1252": what decodeText takes the bytes for.
std::string_view encodingOf(std::string_view bytes);

/// Without outer white space, no-break spaces included.
std::string_view trimmed(std::string_view text);
/// Folds Latin, Greek and Cyrillic capitals.
std::string lowerCase(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// At most `characters` long, for quoting in a message.
std::string abridged(std::string_view text, std::size_t characters = 40);

/// The candidate that is fewest edits away, or "" if there is none within `mostEdits`.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates, int mostEdits = 1000);
/// "a, b or c", cut short when there are many.
std::string listOf(const std::vector<std::string>& items, std::string_view conjunction = "or");

}  // namespace sodalab
