#pragma once

#include <string_view>

namespace sodalab {

inline bool isOneOf(char32_t c, std::u32string_view set) {
    return set.find(c) != std::u32string_view::npos;
}

inline bool isDigit(char32_t c) {
    return c >= U'0' && c <= U'9';
}

inline bool isAsciiLetter(char32_t c) {
    return (c >= U'a' && c <= U'z') || (c >= U'A' && c <= U'Z');
}

/// Latin or Cyrillic. A Greek letter is a name by itself.
bool isLetter(char32_t c);

/// Look-alikes from PDFs and word processors, one for one so that columns stay true.
char32_t plainForm(char32_t c);

}  // namespace sodalab
