#include "core/support/text.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>

namespace sodalab {
namespace {

constexpr char32_t malformed = 0xFFFD;

char32_t takeCodePoint(std::string_view text, std::size_t& at) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return malformed;
    const unsigned following = lead < 0xE0 ? 1 : (lead < 0xF0 ? 2 : 3);
    char32_t point = lead & (0x3FU >> following);
    for (unsigned i = 0; i < following; ++i) {
        if (at == text.size() || (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80) return malformed;
        point = (point << 6U) | (static_cast<unsigned char>(text[at++]) & 0x3FU);
    }
    return point;
}

void append(std::string& text, char32_t point) {
    if (point < 0x80) return text.push_back(static_cast<char>(point));
    const unsigned following = point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3);
    const unsigned lead = (0xFF80U >> following) & 0xFFU;
    text += static_cast<char>(lead | (point >> (6 * following)));
    for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80U | ((point >> (6 * i)) & 0x3FU));
}

bool isUtf8(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size();) {
        if (std::uint64_t eight = 0; at + sizeof eight <= bytes.size()) {  // ASCII, at the speed of memory
            std::memcpy(&eight, &bytes[at], sizeof eight);
            if ((eight & 0x8080808080808080U) == 0) {
                at += sizeof eight;
                continue;
            }
        }
        const bool spelledOut = bytes[at] == '\xEF' && bytes.substr(at).starts_with("\uFFFD");
        if (takeCodePoint(bytes, at) == malformed && !spelledOut) return false;
    }
    return true;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const unsigned first = static_cast<unsigned char>(bytes[at]);
        const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t point = unitAt(at);
        if (point >= 0xD800 && point < 0xDC00 && at + 3 < bytes.size()) {
            at += 2;
            point = 0x10000 + ((point & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        append(text, point);
    }
    return text;
}

std::string fromWindows1252(std::string_view bytes) {
    constexpr std::u32string_view from80To9F = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    text.reserve(bytes.size() + bytes.size() / 16);
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        append(text, byte >= 0x80 && byte < 0xA0 ? from80To9F[byte - 0x80U] : byte);
    }
    return text;
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t at = kept; at < text.size();) {
        const std::size_t start = at + (text[at + 1] == '\n' ? 2 : 1);
        at = std::min(text.find('\r', start), text.size());
        text[kept++] = '\n';
        std::memmove(&text[kept], &text[start], at - start);
        kept += at - start;
    }
    text.resize(kept);
}

/// Without a mark, UTF-16 shows itself by a zero in every other byte.
bool isUtf16(std::string_view bytes, bool bigEndian) {
    const std::size_t high = bigEndian ? 0 : 1;
    return bytes.starts_with(bigEndian ? "\xFE\xFF" : "\xFF\xFE") ||
           (bytes.size() >= 4 && bytes[high] == 0 && bytes[high + 2] == 0);
}

char32_t smallLetter(char32_t c) {
    if ((c >= U'A' && c <= U'Z') || (c >= U'À' && c <= U'Þ' && c != U'×') || (c >= U'Α' && c <= U'Ω') ||
        (c >= U'А' && c <= U'Я'))
        return c + 0x20;
    if (c >= U'Ѐ' && c <= U'Џ') return c + 0x50;
    // In Latin Extended-A, each capital stands just before its small letter.
    if ((c >= U'Ā' && c <= U'ķ' && c != U'İ') || (c >= U'Ŋ' && c <= U'ŷ')) return c | 1U;
    return (c >= U'Ĺ' && c <= U'ň') || (c >= U'Ź' && c <= U'ž') ? c + c % 2 : c;
}

int editDistance(std::string_view a, std::string_view b) {
    std::vector<int> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        int diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const int best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)});
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row.back();
}

}  // namespace

std::u32string toCodePoints(std::string_view utf8) {
    std::u32string points;
    for (std::size_t at = 0; at < utf8.size();) points += takeCodePoint(utf8, at);
    return points;
}

std::string toUtf8(std::u32string_view text) {
    std::string utf8;
    for (const char32_t point : text) append(utf8, point);
    return utf8;
}

std::string_view encodingOf(std::string_view bytes) {
    if (isUtf16(bytes, false) || isUtf16(bytes, true)) return "UTF-16";
    return isUtf8(bytes) ? "UTF-8" : "Windows-1252";
}

std::optional<std::string> decodeText(std::string_view bytes) {
    if (bytes.starts_with("\uFEFF")) bytes.remove_prefix(3);
    const std::string_view encoding = encodingOf(bytes);
    std::string text = encoding == "UTF-8"    ? std::string(bytes)
                       : encoding == "UTF-16" ? fromUtf16(bytes, !isUtf16(bytes, false))
                                              : fromWindows1252(bytes);
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of DOS
    if (text.find('\0') != std::string::npos) return std::nullopt;
    unifyLineEnds(text);
    return text;
}

std::string_view trimmed(std::string_view text) {
    const auto plain = [](char c) { return c > ' ' && c <= '~'; };
    for (std::size_t before = text.size() + 1; text.size() < before;) {
        if (text.empty() || (plain(text.front()) && plain(text.back()))) break;
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\n", "\r", "\f", "\u00A0", "\u2009", "\u202F", "\u200B",
                                             "\u200E", "\u200F", "\u3000", "\uFEFF"}) {
            while (text.starts_with(space)) text.remove_prefix(space.size());
            while (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string lower;
    for (std::size_t at = 0; at < text.size();) append(lower, smallLetter(takeCodePoint(text, at)));
    return lower;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos) return text;
    std::string result;
    std::size_t done = 0;
    for (; at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return result.append(text, done);
}

std::string abridged(std::string_view text, std::size_t characters) {
    const std::u32string points = toCodePoints(text.substr(0, 4 * characters + 4));
    return points.size() <= characters ? toUtf8(points) : toUtf8(points.substr(0, characters - 1)) + "…";
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates, int mostEdits) {
    constexpr std::size_t longestCompared = 100;
    const std::string folded = lowerCase(word.substr(0, longestCompared));
    std::string nearest;
    for (const std::string& candidate : candidates) {
        const int edits = editDistance(folded, lowerCase(candidate.substr(0, longestCompared)));
        if (edits <= mostEdits) {
            nearest = candidate;
            mostEdits = edits - 1;
        }
    }
    return nearest;
}

std::string listOf(const std::vector<std::string>& items, std::string_view conjunction) {
    constexpr std::size_t mostShown = 24;
    std::string list;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i == mostShown) return list + " and " + std::to_string(items.size() - i) + " more";
        if (i > 0) list += i + 1 == items.size() ? " " + std::string(conjunction) + " " : ", ";
        list += items[i];
    }
    return list;
}

}  // namespace sodalab
