#include "core/toml/scanner.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <cmath>
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/toml/value.h"

namespace sodalab {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;
constexpr std::size_t none = std::string_view::npos;

bool isFence(std::string_view line) {
    return trimmed(line).starts_with("```") || trimmed(line).starts_with("~~~");
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

bool mayBeSetting(std::string_view line) {
    return line.find('=') != none || trimmed(line).starts_with('[');
}

/// Empties the first and the last fence, and the prose outside them. Those in between belong to the notes.
std::string withoutFence(std::string_view text) {
    std::size_t first = none;
    std::size_t last = none;
    std::size_t count = 0;
    for (std::string_view rest = text; !rest.empty(); ++count) {
        const std::string_view line = takeLine(rest);
        if (first == none && mayBeSetting(line) && !trimmed(line).starts_with('#')) return std::string(text);
        if (isFence(line)) (first == none ? first : last) = count;
    }
    std::string kept;
    for (std::size_t number = 0; !text.empty(); ++number) {
        const std::string_view line = takeLine(text);
        if (first == none || (number > first && number < last) || mayBeSetting(line)) kept += line;
        kept += '\n';
    }
    return kept;
}

bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

/// In a string of several lines, toml++ 3.3 asks whether what follows a backslash is white space, and for many letters
/// beyond ASCII its answer is undefined. So it is given them as escapes.
std::string withSafeEscapes(std::string_view text) {
    if (!text.starts_with(R"(""")")) return std::string(text);
    std::string safe;
    for (std::size_t at = text.find('\\'); at != none; at = text.find('\\')) {
        const std::size_t next = std::min(text.find_first_not_of(" \t\r\n", at + 1), text.size());
        const bool endsLine = text.substr(at, next - at).find('\n') != none;
        const std::size_t kept = next == at + 1 && next < text.size() && isAscii(text[next]) ? next + 1 : next;
        safe += text.substr(0, kept);
        text.remove_prefix(kept);
        if (kept != next || text.empty() || isAscii(text[0])) continue;
        const char32_t letter = toCodePoints(text.substr(0, 4)).front();
        safe += endsLine ? fmt::format("\\U{:08X}", static_cast<unsigned>(letter)) : "?";  // no escape either way
        text.remove_prefix(std::min(toUtf8({&letter, 1}).size(), text.size()));
    }
    return safe += text;
}

class Scanner {
public:
    Scanner(std::string_view text, const std::string& source, bool takesColumns)
        : rest_(text), source_(source), takesColumns_(takesColumns), mayStateRounds_(text.find("rounds") != none) {}

    ScannedToml run() {
        const auto isPlain = [](char c) { return isDigit(c) || (c >= 'a' && c <= 'z'); };
        while (!rest_.empty()) {
            const char mark = rest_[0];
            count(mark);
            if (isPlain(mark)) {
                const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, isPlain) - rest_.begin());
                put(rest_.substr(0, length), length);
            } else if (const std::size_t length = lengthOfStringOrComment(rest_); length > 0) {
                putString(withSafeEscapes(rest_.substr(0, length)), length);
            } else if (!takeColumn() && !mendQuotes() && !mendCharacter() && !quoteWord() && !mendValue()) {
                put(rest_.substr(0, 1), 1);
            }
            if (mark != ' ' && mark != '\t') lastMark_ = mark;
        }
        return {std::move(mended_), std::move(columns_)};
    }

private:
    void count(char mark) {
        constexpr std::size_t mostKeys = 20'000;
        const auto refuseIf = [&](bool excess, const char* problem) {
            if (excess) throw InputError(fmt::format("{}, line {}", source_, line_), problem);
        };
        if (mark == '.') refuseIf(++dots_ > limits::nesting, "this key is past the nesting limit of 200; shorten it");
        if (mark == '[' && rest_.starts_with("[[learner]]"))
            refuseIf(++learners_ > limits::learners, "this learner is past the limit of 16; remove some");
        if (mark == '[' || mark == '{' || mark == '=') {
            refuseIf(++keys_ > mostKeys, "the file is past the limit of 20,000 keys, tables and lists; remove some");
            items_ = dots_ = 0;
        }
        if (mark == ',')
            refuseIf(++items_ > limits::rounds && !mayStateRounds_,
                     "this list is past the limit of 1,000,000 rounds; set rounds under [run] to use its start");
        if (mark == ',' || mark == '\n') dots_ = 0;
        if (mark == '[' && lastMark_ == '\n') underValues_ = takesColumns_ && rest_.starts_with("[data.values]");
        if (mark == '{' || mark == '}') inBraces_ = mark == '{';
    }

    /// Any list but one of finite numbers stays, for toml++ to read or refuse.
    bool takeColumn() {
        if (!underValues_ || rest_[0] != '[' || lastMark_ != '=' || inBraces_) return false;
        std::vector<double> numbers;
        numbers.reserve(1 + static_cast<std::size_t>(std::ranges::count(rest_.substr(0, rest_.find('=')), ',')));
        std::size_t at = 1;
        int line = line_;
        for (bool wantsNumber = true; at < rest_.size() && rest_[at] != ']';) {
            const char c = rest_[at];
            if (c == '#') {
                at += lengthOfStringOrComment(rest_.substr(at));
            } else if (c == ' ' || c == '\n' || c == '\t' || c == '\r' ||
                       (c == ',' && !std::exchange(wantsNumber, true))) {
                line += c == '\n' ? 1 : 0;
                ++at;
            } else {
                const auto [stop, error] =
                    fast_float::from_chars(&rest_[at], rest_.data() + rest_.size(), numbers.emplace_back());
                if (!std::exchange(wantsNumber, false) || error != std::errc() || !std::isfinite(numbers.back()))
                    return false;
                at = static_cast<std::size_t>(stop - rest_.data());
            }
        }
        if (at == rest_.size() || numbers.empty()) return false;
        columns_[line_] = std::make_shared<const std::vector<double>>(std::move(numbers));
        return put("[0" + std::string(static_cast<std::size_t>(line - line_), '\n') + "]", at + 1);
    }

    bool put(std::string_view text, std::size_t inPlaceOf) {
        mended_ += text;
        line_ += static_cast<int>(std::ranges::count(text, '\n'));
        rest_.remove_prefix(inPlaceOf);
        return true;
    }

    /// In 1"ω", toml++ would read on to the letter while it looks for the number's end.
    bool putString(std::string_view text, std::size_t inPlaceOf) {
        if (!mended_.ends_with(' ') && !mended_.ends_with('\n') && !std::ranges::all_of(text, isAscii)) mended_ += ' ';
        return put(text, inPlaceOf);
    }

    bool replaceAny(std::initializer_list<Pair> pairs) {
        return std::ranges::any_of(pairs, [&](const Pair& pair) {
            return rest_.starts_with(pair.first) && put(pair.second, pair.first.size());
        });
    }

    bool mendCharacter() {
        if (isAscii(rest_[0])) return false;
        return replaceAny({{"\u00A0", " "},
                           {"\u2002", " "},
                           {"\u2003", " "},
                           {"\u2009", " "},
                           {"\u202F", " "},
                           {"\u3000", " "},
                           {"\u200B", ""},
                           {"\uFEFF", ""},
                           {"−", "-"},
                           {"–", "-"}});
    }

    /// ω = 0.1 becomes "ω" = 0.1, so toml++ meets no such letter outside a string either.
    bool quoteWord() {
        if (isAscii(rest_[0])) return false;
        constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
        std::size_t length = 1;
        while (length < rest_.size() && (!isAscii(rest_[length]) || bare.find(rest_[length]) != none)) ++length;
        const std::size_t start = mended_.find_last_not_of(bare) + 1;
        const std::string word = mended_.substr(start) + std::string(rest_.substr(0, length));
        mended_.resize(start);
        return put(" \"" + std::string(trimmed(word)) + "\" ", length);
    }

    bool mendQuotes() {
        constexpr std::size_t quoteBytes = 3;
        if (unclosed_ || rest_[0] != '\xE2') return false;
        const bool twofold = rest_.starts_with("“") || rest_.starts_with("„") || rest_.starts_with("”");
        if (!twofold && !rest_.starts_with("‘")) return false;
        for (std::size_t end = quoteBytes; end < rest_.size() && rest_[end] != '\n'; ++end) {
            const std::string_view next = rest_.substr(end);
            if (twofold ? !next.starts_with("”") && !next.starts_with("“") : !next.starts_with("’")) continue;
            const std::string inner(rest_.substr(quoteBytes, end - quoteBytes));
            return putString(tomlText(Value::ofText(inner)), end + quoteBytes);
        }
        unclosed_ = true;  // the parser stops here anyway
        return false;
    }

    bool mendValue() {
        const char before = mended_.empty() ? '\n' : mended_.back();
        const char after = rest_.size() > 1 ? rest_[1] : '\n';
        const bool startsValue = std::string_view(" =[,+-").find(before) != none;
        if (rest_[0] == '.' && startsValue && isDigit(after)) return put("0.", 1);
        if (rest_[0] == '.' && isDigit(before) && std::string_view(" \n,]}").find(after) != none) return put(".0", 1);
        if (!startsValue || (rest_[0] != 'T' && rest_[0] != 'F')) return false;
        const std::size_t end = rest_.substr(0, 20).find_first_not_of("TRUEFALSruefals ");  // True_a = 1 is a key
        const bool endsValue = end == none || std::string_view("\n,]}#").find(rest_[end]) != none;
        return endsValue && replaceAny({{"True", "true"}, {"TRUE", "true"}, {"False", "false"}, {"FALSE", "false"}});
    }

    std::string_view rest_;
    const std::string& source_;
    bool takesColumns_;
    bool mayStateRounds_;
    std::string mended_;
    decltype(ScannedToml::columns) columns_;
    int line_ = 1;
    char lastMark_ = '\n';
    int dots_ = 0;   // in the present key
    int items_ = 0;  // in the present list
    std::size_t keys_ = 0;
    std::size_t learners_ = 0;
    bool underValues_ = false;
    bool inBraces_ = false;
    bool unclosed_ = false;
};

}  // namespace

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

ScannedToml scanToml(std::string_view text, const std::string& source, bool takesColumns) {
    const std::string unfenced = withoutFence(text);
    return Scanner(unfenced, source, takesColumns).run();
}

}  // namespace sodalab
