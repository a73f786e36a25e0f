#include "core/formula/rewriting.h"

#include <map>

#include "core/support/text.h"

namespace sodalab {
namespace {

struct Change {
    std::string before;
    std::optional<std::string> replacement;
    std::string after;
};

std::map<std::size_t, Change> changesOf(const std::vector<TokenEdit>& edits) {
    std::map<std::size_t, Change> changes;
    for (const TokenEdit& edit : edits) {
        Change& change = changes[edit.token];
        if (edit.kind == TokenEdit::Kind::Before) change.before += edit.text;
        if (edit.kind == TokenEdit::Kind::After) change.after += edit.text;
        if (edit.kind == TokenEdit::Kind::Replace) change.replacement = edit.text;
    }
    return changes;
}

}  // namespace

std::string rewritten(std::string_view text, std::span<const Token> tokens, const std::vector<TokenEdit>& edits,
                      std::size_t first, std::size_t last) {
    const std::u32string characters = toCodePoints(text);
    const auto between = [&](int column, int end) { return toUtf8(characters.substr(column - 1, end - column)); };
    std::map<std::size_t, Change> changes = changesOf(edits);
    std::string result;
    for (std::size_t start = first, end = first; start <= last; start = end) {
        // One stretch of text can stand for several tokens, as ⁻² does. To get between them, they are spelt out.
        const Span span = tokens[start].span;
        while (end <= last && tokens[end].span == span) ++end;
        const std::string typed = between(span.column, span.end());
        const auto changed = changes.lower_bound(start);
        const bool edited = changed != changes.end() && changed->first < end;
        std::string shown = edited ? "" : typed;
        for (std::size_t i = start; edited && i < end; ++i) {
            const Change& change = changes[i];
            shown +=
                change.before + change.replacement.value_or(end == start + 1 ? typed : tokens[i].text) + change.after;
        }
        // What leads up to a token, a space or \left, goes when the token does.
        if (start > first && !shown.empty()) result += between(tokens[start - 1].span.end(), span.column);
        result += shown;
    }
    return result;
}

std::string rewritten(std::string_view text, std::span<const Token> tokens, const std::vector<TokenEdit>& edits) {
    const std::u32string characters = toCodePoints(text);
    const std::size_t last = tokens.size() - 2;  // before End
    return toUtf8(characters.substr(0, tokens[0].span.column - 1)) + rewritten(text, tokens, edits, 0, last) +
           toUtf8(characters.substr(tokens[last].span.end() - 1));
}

}  // namespace sodalab
