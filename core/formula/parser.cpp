#include "core/formula/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <map>

#include "core/formula/ambiguity.h"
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

Syntax number(double value, Span span) {
    return {Kind::Number, span, "", value, {}, {}};
}

std::string linkOf(const Token& sign) {
    return (sign.isDotted ? "." : "") + sign.text;
}

/// A draw may be given a size or two, norm an order, and a gradient its round.
int mostArguments(const Function& function) {
    if (function.name.starts_with("grad_")) return 3;
    return function.kind > Function::Kind::Lag ? 3 : (function.op == Op::Norm ? 2 : function.arguments);
}

bool isNumber(const Syntax& syntax, double value) {
    return syntax.kind == Kind::Number && syntax.value == value;
}

Syntax inBase(Syntax logarithm, Syntax base) {
    if (isNumber(base, 2) || isNumber(base, 10)) {
        logarithm.name += exactText(base.value);
        return logarithm;
    }
    const Span span = logarithm.span;
    Syntax quotient = startRun(Kind::Product, std::move(logarithm));
    extend(quotient, "/", node(Kind::Call, span, std::move(base), "log"));
    return quotient;
}

class Parser {
public:
    Parser(const FormulaText& formula, std::vector<Token> tokens, const Vocabulary& vocabulary)
        : tokens_(std::move(tokens)), vocabulary_(vocabulary), ambiguities_(formula, tokens_, vocabulary) {}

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

    void deepen() {
        if (++depth_ > limits::nesting) {
            throw FormulaError(previous().span,
                               "the formula is past the nesting limit of 200 deep; use fewer brackets");
        }
    }

    /// Every way back up the grammar passes through here, so the stack is bounded.
    Syntax nested(Syntax (Parser::*rule)()) {
        deepen();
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

    bool startsFactor() const { return peek().startsOperand() || (peek().isBar() && peek().text != openBar_); }
    bool touchesFactor() const { return startsFactor() && !peek().afterSpace && !peek().isNumber(); }

    /// Reads on over the factors that follow with no space, for a refusal. Returns the position of their last token.
    std::size_t endOfTouchingFactors() {
        while (touchesFactor()) nested(&Parser::power);
        return at_ - 1;
    }

    Syntax product() {
        const std::size_t first = at_;
        std::size_t sign = 0;
        Syntax run = startRun(Kind::Product, signedPower());
        while (true) {
            if (peek().is("*") || peek().is("/") || peek().is("@")) {
                sign = at_++;
                extend(run, linkOf(tokens_[sign]), signedPower());
            } else if (startsFactor()) {
                const std::size_t next = at_;
                checkImpliedFactor();
                if (!run.links.empty() && run.links.back() == "/" && touchesFactor())
                    ambiguities_.refuseDivisor(first, sign, next, endOfTouchingFactors());
                extend(run, "*", power());
            } else {
                return finishRun(std::move(run));
            }
        }
    }

    void checkImpliedFactor() const {
        ambiguities_.checkImpliedFactor(at_);
        if (!peek().is("[") || peek().afterSpace || tokens_[at_ + 1].kind == Token::Kind::End ||
            !tokens_[at_ + 2].is("]"))
            return;
        if (previous().isName()) {
            throw FormulaError(peek().span,
                               fmt::format("{} is a number, and has no entries; write a column's name alone for its "
                                           "value in round t, or * for a product",
                                           abridged(previous().text)));
        }
    }

    Syntax signedPower() {
        if (take("-")) return prefixed(Kind::Negate, &Parser::signedPower);
        return take("+") ? nested(&Parser::signedPower) : power();
    }

    Syntax power() {
        const std::size_t first = at_;
        Syntax base = suffixed();
        const std::size_t caret = at_;
        if (!take("^")) return base;
        Syntax exponent = nested(&Parser::signedPower);
        if (const std::size_t next = at_;
            touchesFactor() && ambiguities_.mayExtendPower(caret, next, startsCall(next))) {
            checkImpliedFactor();
            ambiguities_.refuseOperand(first, caret, next, endOfTouchingFactors());
        }
        return raise(std::move(base), std::move(exponent), linkOf(tokens_[caret]));
    }

    /// With its transposes and indices.
    Syntax suffixed() {
        Syntax value = primary();
        const auto takesIndex = [&] {
            return peek().is("[") && !peek().afterSpace &&
                   (value.kind == Kind::Index || (previous().isName() && vocabulary_.arrays.contains(value.name)));
        };
        const int outer = depth_;
        while (peek().is("'") || peek().is("_n") || takesIndex()) {
            const Token& mark = advance();
            deepen();
            const Span start = value.span;
            value =
                node(mark.is("'") ? Kind::Transpose : Kind::Index, start, std::move(value), mark.is("_n") ? "_" : "");
            if (mark.is("_n")) value.operands.push_back(number(mark.value, mark.span));
            if (mark.is("[")) {
                do value.operands.push_back(enclosed(mark));
                while (take(","));
                close(mark);
            }
            value.span = start.through(previous().span);
        }
        depth_ = outer;
        return value;
    }

    static Syntax raise(Syntax base, Syntax exponent, std::string link = "^") {
        Syntax result = startRun(Kind::Power, std::move(base));
        extend(result, std::move(link), std::move(exponent));
        return result;
    }

    bool startsCall(std::size_t at) const {
        const Token& token = tokens_[at];
        if (token.kind != Token::Kind::Name || findFunction(token.text) == nullptr) return false;
        return !vocabulary_.names.contains(token.text) ||
               ((tokens_[at + 1].opensBracket() || tokens_[at + 1].is("_")) && !yieldsToUserNames(token.text));
    }

    Syntax primary() {
        if (atEnd()) {
            throw FormulaError(previous().span,
                               fmt::format("the formula ends after '{}'; add what should follow it", previous().text));
        }
        const Token& token = advance();
        if (token.kind == Token::Kind::Number) return number(token.value, token.span);
        if (token.kind == Token::Kind::Name) {
            if (startsCall(at_ - 1)) return call(*findFunction(token.text));
            return {Kind::Name, token.span, token.text, 0, {}, {}};
        }
        if (token.opensBracket() || token.is("⟨")) return bracketed(token);
        if (token.isBar()) return betweenBars(token);
        if (token.isRootSign()) return root(token);
        if (token.is("frac")) return fraction(token);
        throw FormulaError(token.span,
                           fmt::format("a number, a name or a bracket should stand before this '{}'", token.text));
    }

    /// A formula in brackets, a list in square ones, or ⟨a, b⟩.
    Syntax bracketed(const Token& opening) {
        const std::size_t first = at_ - 1;
        Syntax list = node(Kind::List, opening.span, enclosed(opening));
        std::vector<std::size_t> commas;
        while ((opening.is("[") || opening.is("⟨")) && take(",")) {
            commas.push_back(at_ - 1);
            list.operands.push_back(enclosed(opening));
        }
        close(opening);
        ambiguities_.checkCommas(first, commas, at_ - 1, false, true);
        if (opening.is("⟨")) {
            if (commas.size() != 1) throw FormulaError(opening.span, "write an inner product as ⟨a, b⟩");
            list.kind = Kind::Call;
            list.name = "dot";
        }
        const bool isRow = opening.is("[") && list.operands[0].kind == Kind::List;
        Syntax result = commas.empty() && !isRow ? std::move(list.operands[0]) : std::move(list);
        result.span = opening.span.through(previous().span);
        if (result.kind == Kind::Number && opening.is("[") && !opening.afterSpace) result.name = "[";
        return result;
    }

    /// |v| is abs(v). ‖v‖ and ||v|| are norm(v), and may have a subscript.
    Syntax betweenBars(const Token& bar) {
        const std::size_t first = at_;
        Syntax inner = enclosed(bar);
        const bool doubled = bar.is("|") && tokens_[first].is("|") && !tokens_[first].afterSpace &&
                             !peek().afterSpace && inner.kind == Kind::Call && inner.name == "abs";
        close(bar);
        Syntax result = node(Kind::Call, bar.span, doubled ? std::move(inner.operands[0]) : std::move(inner),
                             doubled || bar.is("‖") ? "norm" : "abs");
        if (result.name == "norm" && take("_n")) result.operands.push_back(number(previous().value, previous().span));
        result.span = bar.span.through(previous().span);
        return result;
    }

    Syntax enclosed(const Token& opening) {
        const std::string outer = std::exchange(openBar_, opening.isBar() ? opening.text : "");
        if (atEnd()) close(opening);
        Syntax inner = nested(&Parser::choice);
        openBar_ = outer;
        return inner;
    }

    void close(const Token& opening) {
        static const std::map<std::string, std::string> closings = {{"(", ")"}, {"[", "]"}, {"{", "}"}, {"⟨", "⟩"}};
        const std::string closing = opening.isBar() ? opening.text : closings.at(opening.text);
        if (take(closing)) return;
        if (peek().is(",") || peek().is("=") || peek().is("else")) refuseLeftover();
        throw FormulaError(opening.span, fmt::format("this '{}' is never closed; add '{}'", opening.text, closing));
    }

    Syntax root(const Token& sign) {
        const std::size_t first = at_ - 1;
        const Syntax index =
            sign.is("ⁿ√") ? nested(&Parser::primary) : number(sign.is("√") ? 2 : (sign.is("∛") ? 3 : 4), sign.span);
        const std::size_t radicand = at_;
        Syntax result = node(Kind::Call, sign.span, nested(&Parser::primary), "nthroot");
        if (const std::size_t next = at_; next == radicand + 1 && touchesFactor() && !peek().isRootSign()) {
            checkImpliedFactor();
            ambiguities_.refuseOperand(first, radicand - 1, next, endOfTouchingFactors());
        }
        result.span = sign.span.through(previous().span);
        if (isNumber(index, 2)) result.name = "sqrt";
        if (isNumber(index, 3)) result.name = "cbrt";
        if (result.name == "nthroot") result.operands.push_back(index);
        return result;
    }

    /// In \frac12, each digit is an argument.
    Syntax firstDigit() {
        Token& token = tokens_[at_];
        Syntax digit = number(token.text[0] - '0', token.span);
        token.text.erase(0, 1);
        token.value = parseNumber(token.text).value_or(0);
        if (token.text.empty()) ++at_;
        return digit;
    }

    Syntax fraction(const Token& command) {
        const auto part = [&] {
            if (peek().isWhole()) return firstDigit();
            if (!peek().is("{") && (peek().kind != Token::Kind::Name || startsCall(at_)))
                throw FormulaError(command.span, "write a fraction with braces: \\frac{a}{b}");
            return primary();
        };
        Syntax run = node(Kind::Product, command.span, part());
        extend(run, "/", part());
        return run;
    }

    /// With a base or a power on the function's name: log_3 x, sin^2(x), sin^-1(x).
    Syntax call(const Function& function) {
        const std::size_t name = at_ - 1;
        std::optional<Syntax> base;
        if (take("_")) base = nested(&Parser::primary);
        const auto applied = [&](const Function& what) {
            Syntax result = arguments(what, name);
            return base ? inBase(std::move(result), *base) : result;
        };
        if (!take("^")) return applied(function);
        Syntax exponent = take("-") ? prefixed(Kind::Negate, &Parser::primary) : nested(&Parser::primary);
        if (exponent.kind == Kind::Negate && isNumber(exponent.operands[0], 1)) {
            if (const Function* inverse = findFunction("arc" + std::string(function.name))) return applied(*inverse);
            throw FormulaError(tokens_[name].span, fmt::format("only sin, cos and tan have an inverse here; write it "
                                                               "out, or write 1/{}(x) for the reciprocal",
                                                               function.name));
        }
        if (exponent.kind != Kind::Number || peek().is("^"))
            throw FormulaError(tokens_[name].span,
                               fmt::format("write the power after the call: {}(x)^2", function.name));
        Syntax result = raise(applied(function), std::move(exponent));
        result.span = tokens_[name].span.through(previous().span);
        return result;
    }

    Syntax arguments(const Function& function, std::size_t name) {
        Syntax result{Kind::Call, tokens_[name].span, std::string(function.name), 0, {}, {}};
        if (peek().opensBracket()) {
            const Token& opening = advance();
            if (!peek().is(")")) result.operands.push_back(enclosed(opening));
            std::vector<std::size_t> commas;
            while (take(",")) {
                commas.push_back(at_ - 1);
                result.operands.push_back(enclosed(opening));
            }
            close(opening);
            ambiguities_.checkCommas(name, commas, at_ - 1, std::ssize(result.operands) > mostArguments(function),
                                     function.kind == Function::Kind::Fold);
        } else {
            result.operands.push_back(bareArgument(function, name));
        }
        result.span = result.span.through(previous().span);
        checkArgumentCount(function, result);
        return result;
    }

    /// sin x, as in LaTeX, where nothing else can be meant.
    Syntax bareArgument(const Function& function, std::size_t name) {
        if (!startsFactor())
            throw FormulaError(tokens_[name].span, fmt::format("{0} needs brackets: write {0}(…)", function.name));
        const std::size_t first = at_;
        Syntax argument = nested(&Parser::primary);
        const std::size_t next = at_;
        if (take("^") || take("/") || (startsFactor() && !startsCall(at_))) {
            nested(&Parser::signedPower);
            ambiguities_.refuseBareArgument(name, first, next, endOfTouchingFactors());
        }
        return argument;
    }

    static void checkArgumentCount(const Function& function, const Syntax& call) {
        const auto count = std::ssize(call.operands);
        const bool fold = function.kind == Function::Kind::Fold;
        if (fold ? count > 0 : count >= function.arguments && count <= mostArguments(function)) return;
        const char* cure =
            count > function.arguments ? "write decimals with a point, as in 0.5" : "add what is missing";
        if (function.op == Op::Log && count == 2) cure = "write log_b(a) for base b, and decimals with a point";
        if (function.op == Op::If) cure = "write if(condition, a, b)";
        if (function.kind == Function::Kind::OfRule)
            cure = "the forms are grad_x(x, y), grad_x(x, y, i), hess_xy(x, y), proj_x(v) and solve(M, v)";
        if (function.kind > Function::Kind::Lag)
            cure = "give the number of a stream, as in randn(1), and for a vector its size: randn(1, 5)";
        throw FormulaError(call.span,
                           fmt::format("{} takes {}{} argument{}, not {}; {}", function.name, fold ? "at least " : "",
                                       function.arguments, function.arguments == 1 ? "" : "s", count, cure));
    }

    [[noreturn]] void refuseLeftover() const {
        const Token& token = peek();
        if (token.is(",")) {
            if (previous().isNumber() && tokens_[at_ + 1].isNumber()) ambiguities_.refuseDecimalComma(at_);
            throw FormulaError(
                token.span,
                "a comma only separates a function's arguments, or a vector's entries as in [1, 2]; remove it");
        }
        if (token.is("=")) throw FormulaError(token.span, "write == to compare, or give only the right-hand side");
        if (token.is("else")) throw FormulaError(token.span, "each case but the last needs a condition; add it");
        if (token.is("not")) throw FormulaError(token.span, "write 'and not' or 'or not'");
        throw FormulaError(token.span, fmt::format("this '{}' closes nothing; remove it, or open it", token.text));
    }

    std::vector<Token> tokens_;
    const Vocabulary& vocabulary_;
    Ambiguities ambiguities_;
    std::size_t at_ = 0;
    int depth_ = 0;
    std::string openBar_;  // that the innermost enclosure began with, if it was a bar
};

}  // namespace

Syntax parseFormula(const FormulaText& formula, std::vector<Token> resolved, const Vocabulary& vocabulary) {
    return Parser(formula, std::move(resolved), vocabulary).run();
}

}  // namespace sodalab
