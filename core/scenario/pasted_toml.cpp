#include "core/scenario/pasted_toml.h"

#include <algorithm>
#include <utility>

#include "core/scenario/toml.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;
constexpr std::size_t none = std::string_view::npos;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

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

class Mender {
public:
    explicit Mender(std::string_view text) : rest_(text) {}

    std::string run() {
        while (!rest_.empty()) {
            if (const std::size_t length = lengthOfStringOrComment(rest_); length > 0) {
                put(rest_.substr(0, length), length);
            } else if (!mendQuotes() && !mendCharacter() && !mendValue()) {
                put(rest_.substr(0, 1), 1);
            }
        }
        return std::move(mended_);
    }

private:
    bool put(std::string_view text, std::size_t inPlaceOf) {
        mended_ += text;
        rest_.remove_prefix(inPlaceOf);
        return true;
    }

    bool replaceAny(std::initializer_list<Pair> pairs) {
        return std::ranges::any_of(pairs, [&](const Pair& pair) {
            return rest_.starts_with(pair.first) && put(pair.second, pair.first.size());
        });
    }

    bool mendCharacter() {
        if (static_cast<unsigned char>(rest_[0]) < 0x80) return false;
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

    bool mendQuotes() {
        constexpr std::size_t quoteBytes = 3;
        if (unclosed_ || rest_[0] != '\xE2') return false;
        const bool twofold = rest_.starts_with("“") || rest_.starts_with("„") || rest_.starts_with("”");
        if (!twofold && !rest_.starts_with("‘")) return false;
        for (std::size_t end = quoteBytes; end < rest_.size() && rest_[end] != '\n'; ++end) {
            const std::string_view next = rest_.substr(end);
            if (twofold ? !next.starts_with("”") && !next.starts_with("“") : !next.starts_with("’")) continue;
            const std::string inner(rest_.substr(quoteBytes, end - quoteBytes));
            return put(tomlText(Value::ofText(inner)), end + quoteBytes);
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
    std::string mended_;
    bool unclosed_ = false;
};

}  // namespace

std::string mendedToml(std::string_view text) {
    const std::string unfenced = withoutFence(text);
    return Mender(unfenced).run();
}

}  // namespace sodalab
