#include "core/rule/statements.h"

#include <fmt/core.h>
#include <algorithm>
#include <tuple>
#include <utility>

#include "core/formula/characters.h"
#include "core/formula/lexer.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

class LineReader {
public:
    explicit LineReader(Statement& statement) : s_(statement), text_(toCodePoints(statement.text)) {
        if (const std::size_t mark = text_.find(U'#'); mark != none) {
            s_.comment = trimmed(toUtf8(text_.substr(mark + 1)));
            text_.resize(mark);
        }
        std::ranges::transform(text_, text_.begin(), plainForm);
    }

    /// False if the line is empty.
    bool read() {
        const std::size_t first = text_.find_first_not_of(U' ');
        if (first == none) return false;
        text_.resize(text_.find_last_not_of(U' ') + 1);
        const std::string words = lowerCase(toUtf8(text_.substr(first)));
        if (words == "end" || words == "end for" || words == "endfor") {
            s_.kind = Statement::Kind::End;
        } else if (words.starts_with("for ")) {
            readLoop(first + 4);
        } else {
            readAssignment(first);
        }
        return true;
    }

private:
    static constexpr std::size_t none = std::u32string::npos;

    Span between(std::size_t from, std::size_t to) const {
        while (from < to && text_[from] == U' ') ++from;
        while (to > from && text_[to - 1] == U' ') --to;
        return {static_cast<int>(from) + 1, static_cast<int>(to - from)};
    }

    [[noreturn]] void refuse(Span where, const std::string& cause) const {
        throw RuleError(s_, {where.column, std::max(1, where.length)}, cause);
    }

    /// Where the first sign of assignment from there on begins and ends.
    std::pair<std::size_t, std::size_t> signFrom(std::size_t from) const {
        for (std::size_t at = from; at < text_.size(); ++at) {
            for (const std::u32string_view sign : {U"←", U"⟵", U"≔", U":=", U"\\leftarrow", U"\\gets"}) {
                if (text_.compare(at, sign.size(), sign) == 0) return {at, at + sign.size()};
            }
            if (text_[at] == U'=' && text_[at + 1] != U'=' && (at == 0 || !isOneOf(text_[at - 1], U"<>=!~")))
                return {at, at + 1};
        }
        return {none, none};
    }

    /// Split at the commas outside all brackets.
    std::vector<Span> itemsIn(std::size_t from, std::size_t to) const {
        std::vector<Span> items;
        int depth = 0;
        for (std::size_t at = from; at < to; ++at) {
            depth += isOneOf(text_[at], U"([{⟨") ? 1 : (isOneOf(text_[at], U")]}⟩") ? -1 : 0);
            if (text_[at] != U',' || depth != 0 || (at > 0 && text_[at - 1] == U'\\')) continue;
            items.push_back(between(std::exchange(from, at + 1), at));
        }
        items.push_back(between(from, to));
        return items;
    }

    void addName(Span span) {
        const std::string given = s_.at(span);
        const auto name = canonicalName(given);
        if (!name && !given.empty() && isOneOf(text_[span.end() - 2], U"+-*/"))
            refuse(span, "a rule has no += or its like; write it out, as in m = m + g");
        if (!name)
            refuse(span,
                   fmt::format("'{}' is no name; on the left write one of letters, digits and _, such as m or x_half",
                               abridged(given)));
        for (const auto& earlier : s_.names) {
            if (earlier.first == *name)
                refuse(span, fmt::format("{} is assigned twice in this line; remove one", given));
        }
        if (s_.names.size() == limits::ruleNames) refuse(span, "the line is past the limit of 32 names; split it");
        s_.names.emplace_back(*name, span);
    }

    void readAssignment(std::size_t first) {
        auto [sign, after] = signFrom(first);
        if (const std::size_t arrow = text_.find(U"<-"); sign == none && arrow != none)
            std::tie(sign, after) = std::pair(arrow, arrow + 2);
        if (sign == none)
            refuse(between(first, text_.size()),
                   "a line is name = formula, for j = 1 to K, or end. For a choice, write name = if(condition, a, b)");
        if (const auto [second, end] = signFrom(after); second != none)
            refuse(between(second, end),
                   "a line has one =; start a new line, write a, b = p, q for two at once, or == to compare");
        for (const Span name : itemsIn(first, sign)) addName(name);
        s_.formulas = itemsIn(after, text_.size());
        if (s_.formulas.size() != s_.names.size())
            refuse(
                between(after, text_.size()),
                fmt::format(
                    "the left has {} and the right {}; give one formula for each name, and write decimals with a point",
                    s_.names.size(), s_.formulas.size()));
        for (const Span formula : s_.formulas) {
            if (formula.length == 0)
                refuse(formula, "a formula is missing here; write one, such as x - eta_x*grad_x(x, y)");
        }
    }

    void readLoop(std::size_t from) {
        s_.kind = Statement::Kind::For;
        const auto [sign, after] = signFrom(from);
        const std::size_t to = sign == none ? none : text_.find(U" to ", after);
        if (to == none || signFrom(after).first != none)
            refuse(between(from - 4, text_.size()),
                   "write a loop as for j = 1 to K, with its lines and then end below it");
        addName(between(from, sign));
        s_.formulas = {between(after, to), between(to + 4, text_.size() - (text_.back() == U':' ? 1 : 0))};
    }

    Statement& s_;
    std::u32string text_;
};

}  // namespace

std::string Statement::at(Span span) const {
    return toUtf8(toCodePoints(text).substr(span.column - 1, span.length));
}

std::string Statement::alone(Span span) const {
    return std::string(span.column - 1, ' ') + at(span);
}

RuleError::RuleError(const Statement& statement, const FormulaError& error, const std::string& owner,
                     const std::string& ownKey)
    : FormulaError(FormulaError(error.span, error.problem(), error.unknownName),
                   {statement.text, fmt::format("{}, line {}", owner.empty() ? statement.block : owner, statement.line),
                    ownKey}),
      at(statement) {}

std::vector<Statement> statementsOf(const std::string& text, std::string_view block) {
    std::vector<Statement> statements;
    std::vector<std::size_t> open;
    std::size_t characters = 0;
    Statement next{.block = block, .text = ""};
    for (std::size_t from = 0; from < text.size(); ++next.line) {
        const std::size_t end = std::min(text.find('\n', from), text.size());
        next.text = text.substr(from, std::min(end - from, 4 * (limits::formulaCharacters + 1)));
        from = end + 1;
        characters += toCodePoints(next.text).size() + 1;
        if (characters > limits::formulaCharacters)
            throw RuleError(next, {}, "the rule is past the limit of 20,000 characters; shorten it");
        Statement statement = next;
        if (!LineReader(statement).read()) continue;
        if (statements.size() == limits::ruleLines)
            throw RuleError(next, {}, "the rule is past the limit of 200 lines; shorten it, as with a loop");
        if (statement.kind == Statement::Kind::End) {
            if (open.empty())
                throw RuleError(next, {}, "this end closes no loop; remove it, or add for j = 1 to K above");
            open.pop_back();
        }
        statement.depth = static_cast<int>(open.size());
        if (statement.kind == Statement::Kind::For) open.push_back(statements.size());
        if (open.size() > limits::loopNesting)
            throw RuleError(next, {}, "loops are past the nesting limit of 4 deep; use fewer");
        statements.push_back(std::move(statement));
    }
    if (open.empty()) return statements;
    const Statement& loop = statements[open.back()];
    throw RuleError(loop, loop.names[0].second.through(loop.formulas[1]),
                    "this loop is never closed; add a line with end");
}

}  // namespace sodalab
