#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Code points of UTF-8 text. A malformed byte becomes U+FFFD.
std::u32string toCodePoints(std::string_view utf8);
std::string toUtf8(std::u32string_view text);

/// A file's bytes with LF line ends, and as UTF-8 if a byte-order mark names their encoding. Bytes with no mark are
/// left as they are, so `isUtf8` may fail. Empty if they are not text.
std::optional<std::string> decodeText(std::string_view bytes);
/// What the byte-order mark names, such as "UTF-16LE"; "UTF-8" if there is none.
std::string_view encodingOf(std::string_view bytes);
bool isUtf8(std::string_view bytes);
/// As UTF-8, with U+FFFD for what does not fit the encoding. Empty if no encoding has that name.
std::optional<std::string> fromEncoding(std::string_view bytes, const std::string& encoding);

/// Without outer white space, no-break spaces included.
std::string_view trimmed(std::string_view text);
/// Unicode's case folding: small letters, in which ß is ss.
std::string lowerCase(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// At most `characters` long, for quoting in a message.
std::string abridged(std::string_view text, std::size_t characters = 40);

/// The candidate that is fewest edits away, or "" if there is none within `mostEdits`.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates, int mostEdits = 1000);
/// "a, b or c", cut short when there are many.
std::string listOf(const std::vector<std::string>& items, std::string_view conjunction = "or");

}  // namespace sodalab
