#include "core/formula/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "core/formula/names.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Kind = Syntax::Kind;

Syntax node(Kind kind, Span span, Syntax operand, std::string name = "") {
    Syntax result{kind, span, std::move(name), 0, {}, {}};
    result.operands.push_back(std::move(operand));
    return result;
}

void extend(Syntax& run, std::string link, Syntax operand) {
    run.span = run.span.through(operand.span);
    run.links.push_back(std::move(link));
    run.operands.push_back(std::move(operand));
}

Syntax startRun(Kind kind, Syntax first) {
    const Span span = first.span;
    return node(kind, span, std::move(first));
}

Syntax finishRun(Syntax run) {
    return run.links.empty() ? std::move(run.operands.front()) : std::move(run);
}

bool opensBracket(const Token& token) {
    return token.is("(") || token.is("[") || token.is("{");
}

class Parser {
public:
    Parser(std::vector<Token> tokens, const Vocabulary& vocabulary, std::vector<FormulaError>& doubts)
        : tokens_(std::move(tokens)), vocabulary_(vocabulary), doubts_(doubts) {}

    Syntax run() {
        if (atEnd()) throw FormulaError(peek().span, "the formula is empty; write one such as x*y - y^2/2");
        Syntax formula = choice();
        if (!atEnd()) refuseLeftover();
        return formula;
    }

private:
    const Token& peek() const { return tokens_[at_]; }
    const Token& previous() const { return tokens_[at_ - 1]; }
    const Token& advance() { return tokens_[at_++]; }
    bool atEnd() const { return peek().kind == Token::Kind::End; }

    bool take(std::string_view symbol) {
        if (!peek().is(symbol)) return false;
        ++at_;
        return true;
    }

    /// Every way back up the grammar passes through here, so the stack is bounded.
    Syntax nested(Syntax (Parser::*rule)()) {
        if (++depth_ > limits::nesting) {
            throw FormulaError(previous().span,
                               "the formula is past the nesting limit of 200 deep; use fewer brackets");
        }
        Syntax result = (this->*rule)();
        --depth_;
        return result;
    }

    Syntax runOf(Kind kind, std::initializer_list<std::string_view> links, Syntax (Parser::*operand)()) {
        Syntax run = startRun(kind, (this->*operand)());
        while (std::ranges::any_of(links, [&](std::string_view link) { return peek().is(link); })) {
            const std::string link = advance().text;
            extend(run, link, (this->*operand)());
        }
        return finishRun(std::move(run));
    }

    Syntax prefixed(Kind kind, Syntax (Parser::*rule)()) {
        const Span start = previous().span;
        Syntax operand = nested(rule);
        return node(kind, start.through(previous().span), std::move(operand));
    }

    /// "a if c else b", which Python's choices, SymPy's Piecewise and LaTeX's cases arrive as.
    Syntax choice() {
        Syntax value = disjunction();
        if (!take("if")) return value;
        const Span word = previous().span;
        Syntax result = node(Kind::Call, value.span, disjunction(), "if");
        if (!take("else"))
            throw FormulaError(word,
                               "the last case needs no condition; end with 'otherwise', or write if(condition, a, b)");
        result.operands.push_back(std::move(value));
        result.operands.push_back(nested(&Parser::choice));
        result.span = result.span.through(previous().span);
        return result;
    }

    Syntax disjunction() { return runOf(Kind::Or, {"or"}, &Parser::conjunction); }
    Syntax conjunction() { return runOf(Kind::And, {"and"}, &Parser::negation); }
    Syntax negation() { return take("not") ? prefixed(Kind::Not, &Parser::negation) : comparison(); }
    Syntax comparison() { return runOf(Kind::Comparison, {"<", "<=", ">", ">=", "==", "!="}, &Parser::sum); }
    Syntax sum() { return runOf(Kind::Sum, {"+", "-"}, &Parser::product); }

    bool startsFactor() const {
        const Token& token = peek();
        return token.kind == Token::Kind::Name || token.kind == Token::Kind::Number || opensBracket(token) ||
               token.is("frac") || token.is("√") || (token.is("|") && !insideBars_);
    }

    Syntax product() {
        Syntax run = startRun(Kind::Product, signedPower());
        while (true) {
            if (peek().is("*") || peek().is("/")) {
                const std::string link = advance().text;
                extend(run, link, signedPower());
            } else if (startsFactor()) {
                addImpliedFactor(run);
            } else {
                return finishRun(std::move(run));
            }
        }
    }

    void addImpliedFactor(Syntax& run) {
        const Token& first = peek();
        const bool nextPower = first.afterSpace && previous().is("}") && tokens_[at_ + 1].is("^");  // e^{x} 2^{y}
        if (first.kind == Token::Kind::Number && !nextPower) {
            throw FormulaError(first.span, fmt::format("an operator is missing before {0}; write *{0} for a product "
                                                       "or ^{0} for a power",
                                                       first.text));
        }
        if (first.is("(") && first.afterSpace && tokens_[at_ + 1].value >= 1 && tokens_[at_ + 2].is(")") &&
            tokens_[at_ + 3].kind == Token::Kind::End) {
            doubts_.emplace_back(first.span.through(tokens_[at_ + 2].span),
                                 fmt::format("({}) was read as a factor. If it is the equation's number, remove it; "
                                             "otherwise write * before it",
                                             abridged(tokens_[at_ + 1].text)));
        }
        if (first.is("[") && !first.afterSpace && previous().kind == Token::Kind::Name &&
            tokens_[at_ + 1].kind != Token::Kind::End && tokens_[at_ + 2].is("]")) {
            throw FormulaError(first.span,
                               "formulas have no indexing; write x1 and x2 for coordinates, a column's name alone for "
                               "its value in round t, or * for a product");
        }
        Syntax factor = power();
        if (!run.links.empty() && run.links.back() == "/" && !first.afterSpace) {
            const auto text = [](const Syntax& part) {
                return abridged(part.kind < Kind::Power ? "(" + plainText(part) + ")" : plainText(part));
            };
            throw FormulaError(
                run.operands.back().span.through(factor.span),
                fmt::format("this can be read two ways; write ({0}/{1})*{2} or {0}/({1}*{2})",
                            text(run.operands[run.operands.size() - 2]), text(run.operands.back()), text(factor)));
        }
        extend(run, "*", std::move(factor));
    }

    Syntax signedPower() {
        if (take("-")) return prefixed(Kind::Negate, &Parser::signedPower);
        return take("+") ? nested(&Parser::signedPower) : power();
    }

    Syntax power() {
        Syntax base = primary();
        return take("^") ? raise(std::move(base), nested(&Parser::signedPower)) : base;
    }

    static Syntax raise(Syntax base, Syntax exponent) {
        Syntax result = startRun(Kind::Power, std::move(base));
        extend(result, "^", std::move(exponent));
        return result;
    }

    bool startsCall(std::size_t at) const {
        const Token& token = tokens_[at];
        if (token.kind != Token::Kind::Name || findFunction(token.text) == nullptr) return false;
        return !vocabulary_.names.contains(token.text) ||
               (opensBracket(tokens_[at + 1]) && !yieldsToUserNames(token.text));
    }

    Syntax primary() {
        if (atEnd()) {
            throw FormulaError(previous().span,
                               fmt::format("the formula ends after '{}'; add what should follow it", previous().text));
        }
        const Token& token = advance();
        if (token.kind == Token::Kind::Number) return {Kind::Number, token.span, "", token.value, {}, {}};
        if (token.kind == Token::Kind::Name) {
            if (startsCall(at_ - 1)) return call(*findFunction(token.text), token);
            return {Kind::Name, token.span, token.text, 0, {}, {}};
        }
        if (opensBracket(token) || token.is("|")) {
            Syntax inner = enclosed(token);
            close(token);
            inner.span = token.span.through(previous().span);
            return token.is("|") ? node(Kind::Call, token.span.through(previous().span), std::move(inner), "abs")
                                 : inner;
        }
        if (token.is("√")) {
            Syntax operand = nested(&Parser::primary);
            return node(Kind::Call, token.span.through(previous().span), std::move(operand), "sqrt");
        }
        if (token.is("frac")) return fraction(token);
        throw FormulaError(token.span,
                           fmt::format("a number, a name or a bracket should stand before this '{}'", token.text));
    }

    Syntax enclosed(const Token& opening) {
        const bool outer = std::exchange(insideBars_, opening.is("|"));
        if (atEnd()) close(opening);
        Syntax inner = nested(&Parser::choice);
        insideBars_ = outer;
        return inner;
    }

    void close(const Token& opening) {
        const std::string closing(1, ")]}|"[std::string_view("([{|").find(opening.text)]);
        if (take(closing)) return;
        if (peek().is(",") || peek().is("=") || peek().is("else")) refuseLeftover();
        throw FormulaError(opening.span, fmt::format("this '{}' is never closed; add '{}'", opening.text, closing));
    }

    static bool isWhole(const Token& number) {
        return number.text.find_first_not_of("0123456789") == std::string::npos;
    }

    /// In \frac12, each digit is an argument.
    Syntax firstDigit() {
        Token& token = tokens_[at_];
        Syntax digit{Kind::Number, token.span, "", static_cast<double>(token.text[0] - '0'), {}, {}};
        token.text.erase(0, 1);
        token.value = parseNumber(token.text).value_or(0);
        if (token.text.empty()) ++at_;
        return digit;
    }

    Syntax fraction(const Token& command) {
        const auto part = [&] {
            if (peek().kind == Token::Kind::Number && isWhole(peek())) return firstDigit();
            if (!peek().is("{") && (peek().kind != Token::Kind::Name || startsCall(at_)))
                throw FormulaError(command.span, "write a fraction with braces: \\frac{a}{b}");
            return primary();
        };
        Syntax run = node(Kind::Product, command.span, part());
        extend(run, "/", part());
        return run;
    }

    Syntax call(const Function& function, const Token& name) {
        if (take("^")) {  // sin^2(x)
            if (peek().is("-"))
                throw FormulaError(name.span, "write the inverse function by its name, such as asin(x)");
            Syntax exponent = nested(&Parser::primary);
            if (exponent.kind != Kind::Number || peek().is("^")) {
                throw FormulaError(name.span, fmt::format("write the power after the call: {}(x)^2", function.name));
            }
            Syntax result = raise(call(function, name), std::move(exponent));
            result.span = name.span.through(previous().span);
            return result;
        }
        Syntax result{Kind::Call, name.span, std::string(function.name), 0, {}, {}};
        if (opensBracket(peek())) {
            const Token& opening = advance();
            if (!peek().is(")")) result.operands.push_back(enclosed(opening));
            std::vector<std::size_t> commas;
            while (take(",")) {
                commas.push_back(at_ - 1);
                result.operands.push_back(enclosed(opening));
            }
            checkCommas(commas, function);
            close(opening);
        } else {  // sin x, as in LaTeX, where nothing else can be meant
            const bool bare = startsFactor();
            if (bare) result.operands.push_back(nested(&Parser::primary));
            if (!bare || (startsFactor() && !startsCall(at_)) || peek().is("^") || peek().is("/")) {
                throw FormulaError(name.span, fmt::format("{0} needs brackets: write {0}(…)", function.name));
            }
        }
        result.span = name.span.through(previous().span);
        checkArgumentCount(function, result);
        return result;
    }

    /// min and max take any number of arguments, so max(x, 0,5) and max(1,000, x) read without a fault.
    void checkCommas(const std::vector<std::size_t>& commas, const Function& function) {
        const bool spaced = std::ranges::any_of(commas, [&](std::size_t at) { return tokens_[at + 1].afterSpace; });
        for (const std::size_t at : commas) {
            const Token& before = tokens_[at - 1];
            const Token& after = tokens_[at + 1];
            if (before.kind != Token::Kind::Number || after.kind != Token::Kind::Number || after.afterSpace ||
                !isWhole(before) || !isWhole(after))
                continue;
            const bool leadingZero = after.text.size() > 1 && after.text[0] == '0';
            if (!leadingZero && !(spaced && function.kind == Function::Kind::Fold)) continue;
            doubts_.emplace_back(
                tokens_[at].span,
                fmt::format("{0},{1} was read as two arguments. For one number write {0}.{1}{2}; "
                            "otherwise put a space after the comma",
                            abridged(before.text), abridged(after.text),
                            after.text.size() == 3 ? " or " + abridged(before.text) + after.text : ""));
            return;
        }
    }

    static void checkArgumentCount(const Function& function, const Syntax& call) {
        const auto count = std::ssize(call.operands);
        const bool fold = function.kind == Function::Kind::Fold;
        if (count == function.arguments || (fold && count > function.arguments)) return;
        const char* cure =
            count > function.arguments ? "write decimals with a point, as in 0.5" : "add what is missing";
        if (function.op == Op::Log && count == 2) cure = "write log(a)/log(b) for base b, and decimals with a point";
        if (function.op == Op::If) cure = "write if(condition, a, b)";
        if (function.kind > Function::Kind::Lag) cure = "give the number of a stream, as in randn(1)";
        throw FormulaError(call.span,
                           fmt::format("{} takes {}{} argument{}, not {}; {}", function.name, fold ? "at least " : "",
                                       function.arguments, function.arguments == 1 ? "" : "s", count, cure));
    }

    [[noreturn]] void refuseLeftover() const {
        const Token& token = peek();
        if (token.is(",")) {
            const Token& next = tokens_[at_ + 1];
            if (previous().kind == Token::Kind::Number && next.kind == Token::Kind::Number) {
                throw FormulaError(token.span, fmt::format("a decimal comma is not read in a formula; write {0}.{1}{2}",
                                                           previous().text, next.text,
                                                           next.text.size() == 3 ? ", or thousands with no mark" : ""));
            }
            throw FormulaError(token.span, "a comma only separates a function's arguments; remove it");
        }
        if (token.is("=")) throw FormulaError(token.span, "write == to compare, or give only the right-hand side");
        if (token.is("else")) throw FormulaError(token.span, "each case but the last needs a condition; add it");
        if (token.is("not")) throw FormulaError(token.span, "write 'and not' or 'or not'");
        throw FormulaError(token.span, fmt::format("this '{}' closes nothing; remove it, or open it", token.text));
    }

    std::vector<Token> tokens_;
    const Vocabulary& vocabulary_;
    std::vector<FormulaError>& doubts_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool insideBars_ = false;
};

}  // namespace

Syntax parseFormula(std::string_view text, const Vocabulary& vocabulary, std::vector<FormulaError>& doubts) {
    return Parser(resolveNames(tokenise(text), vocabulary), vocabulary, doubts).run();
}

}  // namespace sodalab
