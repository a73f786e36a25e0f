#include "core/formula/pasted.h"

#include <algorithm>
#include <span>

#include "core/formula/characters.h"
#include "core/formula/names.h"

namespace sodalab {
namespace {

using Tokens = std::vector<Token>;
constexpr std::size_t none = std::u32string::npos;

void blank(std::u32string& text, std::size_t from, std::size_t to) {
    std::fill(text.begin() + static_cast<std::ptrdiff_t>(from),
              text.begin() + static_cast<std::ptrdiff_t>(std::min(to, text.size())), U' ');
}

/// Each `opening` with all up to the next `closing`.
void blankAll(std::u32string& text, std::u32string_view opening, char32_t closing) {
    for (std::size_t at = text.find(opening); at != none; at = text.find(opening, at)) {
        const std::size_t end = text.find(closing, at);
        if (end == none) return;
        blank(text, at, end + 1);
    }
}

/// Where a subscript that starts with `letter` ends, if `command` stands at `at` with one.
std::size_t endOfSubscripted(const std::u32string& text, std::size_t at, const std::u32string& command,
                             char32_t letter) {
    if (at == none) return none;
    const auto startsWith = [&](const std::u32string& part) { return text.compare(at, part.size(), part) == 0; };
    if (startsWith(command + letter)) return at + command.size() + 1;
    if (!startsWith(command + U'{' + letter)) return none;
    for (int depth = 0; at < text.size(); ++at) {
        if (text[at] == U'{') ++depth;
        if (text[at] == U'}' && --depth == 0) return at + 1;
    }
    return none;
}

bool isWord(const Token& token, std::string_view word) {
    return token.kind == Token::Kind::Name && token.text == word;
}

bool isAny(const Token& token, std::string_view symbols) {
    return token.kind == Token::Kind::Symbol && token.text.size() == 1 && symbols.find(token.text[0]) != none;
}

void respell(Token& token, std::string_view symbol) {
    token.kind = Token::Kind::Symbol;
    token.text = symbol;
}

/// The first token from `at` on that is neither a name nor one of the symbols.
std::size_t pastNames(std::span<const Token> tokens, std::size_t at, std::string_view symbols) {
    while (tokens[at].kind == Token::Kind::Name || isAny(tokens[at], symbols)) ++at;
    return at;
}

/// "f =", "f_t(x, y; a) =" or R's "f <-" before a function.
std::size_t leftSideLength(std::span<const Token> tokens) {
    const Token& name = tokens[0];
    if (name.kind != Token::Kind::Name || isReservedName(name.text)) return 0;
    if (tokens[1].is("=")) return 2;
    if (tokens[1].is("<") && tokens[2].is("-") && isWord(tokens[3], "function")) return 3;
    if (!isAny(tokens[1], "([^,") || findFunction(name.text) != nullptr) return 0;
    const std::size_t end = pastNames(tokens, 1, "()[]{}^,;");
    return tokens[end].is("=") && isAny(tokens[end - 1], ")]") ? end + 1 : 0;
}

/// The start of a function in Python, MATLAB or R.
std::size_t definitionLength(std::span<const Token> tokens) {
    if (isWord(tokens[0], "return") && tokens[1].afterSpace) return 1;
    if (isWord(tokens[0], "lambda")) {
        const std::size_t end = pastNames(tokens, 1, ",");
        return tokens[end].is(":") ? end + 1 : 0;
    }
    if ((tokens[0].is("@") || isWord(tokens[0], "function")) && tokens[1].is("(")) {
        const std::size_t end = pastNames(tokens, 2, ",");
        return tokens[end].is(")") && tokens[end + 1].kind != Token::Kind::End ? end + 1 : 0;
    }
    if (!isWord(tokens[0], "def")) return 0;
    std::size_t at = 1;
    for (int depth = 0; tokens[at].kind != Token::Kind::End && (depth > 0 || !tokens[at].is(":")); ++at)
        depth += tokens[at].is("(") ? 1 : (tokens[at].is(")") ? -1 : 0);
    if (!tokens[at].is(":")) return 0;
    if (isWord(tokens[at + 1], "return")) return at + 2;
    throw FormulaError(tokens[at + 1].span, "give only what the function returns, and its other lines as named parts");
}

void dropEnds(Tokens& tokens) {
    std::size_t head = tokens[0].is("=") ? 1 : leftSideLength(tokens);
    head += definitionLength(std::span(tokens).subspan(head));
    tokens.erase(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(head));

    const auto end = tokens.end() - 1;
    if (tokens.size() > 2 && isAny(end[-1], ".,;")) {
        tokens.erase(end - 1);
    } else if (tokens.size() > 5 && isAny(end[-4], ".,;") && end[-3].is("(") && end[-2].kind == Token::Kind::Number &&
               end[-1].is(")")) {
        tokens.erase(end - 4, end);  // an equation's number
    }
}

/// For each bracket, the index of its partner, or `none`.
std::vector<std::size_t> partnersOf(const Tokens& tokens) {
    std::vector<std::size_t> partners(tokens.size(), none);
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (isAny(tokens[i], "([{")) open.push_back(i);
        if (!isAny(tokens[i], ")]}") || open.empty()) continue;
        partners[partners[i] = open.back()] = i;
        open.pop_back();
    }
    return partners;
}

/// Piecewise((a, c), (b, True)) becomes (a if c else b). A token with no text is dropped later.
void respellPiecewise(Tokens& tokens, std::size_t name, const std::vector<std::size_t>& partners) {
    for (std::size_t at = name + 2; tokens[at].is("(") && partners[at] != none;) {
        const std::size_t closing = partners[at];
        std::size_t comma = at + 1;
        while (comma < closing && !tokens[comma].is(","))
            comma = (partners[comma] != none ? partners[comma] : comma) + 1;
        if (comma >= closing) break;
        respell(tokens[at], "");
        respell(tokens[closing], "");
        if (comma + 2 == closing && isWord(tokens[comma + 1], "True")) {
            for (const std::size_t spare : {name, comma, comma + 1}) respell(tokens[spare], "");
            return;
        }
        if (!tokens[closing + 1].is(",")) break;
        respell(tokens[comma], "if");
        respell(tokens[closing + 1], "else");
        at = closing + 2;
    }
    throw FormulaError(tokens[name].span, "write Piecewise((a, condition), (b, True)), or if(condition, a, b)");
}

void respellCalls(Tokens& tokens) {
    const std::vector<std::size_t> partners = partnersOf(tokens);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (isWord(tokens[i], "Piecewise") && tokens[i + 1].is("(")) respellPiecewise(tokens, i, partners);
        // SymPy's LaTeX has \max{\left(a, b\right)}.
        if (tokens[i].kind == Token::Kind::Name && findFunction(tokens[i].text) != nullptr && tokens[i + 1].is("{") &&
            tokens[i + 2].is("(") && partners[i + 2] != none && tokens[partners[i + 2] + 1].is("}")) {
            respell(tokens[i + 1], "");
            respell(tokens[partners[i + 2] + 1], "");
        }
    }
}

/// Python's "a if c else b". An `if` with no `else` in the same brackets stays the function.
void respellChoices(Tokens& tokens) {
    std::vector<std::size_t> waiting = {none};
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (isAny(tokens[i], "([{")) waiting.push_back(none);
        if (isAny(tokens[i], ")]}") && waiting.size() > 1) waiting.pop_back();
        if (isWord(tokens[i], "if")) waiting.back() = i;
        if (!isWord(tokens[i], "else") || waiting.back() == none) continue;
        respell(tokens[std::exchange(waiting.back(), none)], "if");
        respell(tokens[i], "else");
    }
}

bool compares(const Token& token) {
    return isAny(token, "<>") || token.is("<=") || token.is(">=") || token.is("==") || token.is("!=");
}

/// Between comparisons, C's || and NumPy's (…) | (…) and (…) & (…) are logic. As bars they might read without a fault.
void respellLogic(Tokens& tokens) {
    const std::vector<std::size_t> partners = partnersOf(tokens);
    std::vector<int> before(tokens.size() + 1);  // how many comparisons stand before each token
    for (std::size_t i = 0; i < tokens.size(); ++i) before[i + 1] = before[i] + (compares(tokens[i]) ? 1 : 0);
    const auto holdsTest = [&](std::size_t bracket) {
        return partners[bracket] != none && before[bracket] != before[partners[bracket]];
    };
    bool insideBars = tokens[0].is("|");
    for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
        Token& token = tokens[i];
        Token& next = tokens[i + 1];
        const bool betweenTests = tokens[i - 1].is(")") && next.is("(") && holdsTest(i - 1) && holdsTest(i + 1);
        if (token.is("&") && betweenTests) respell(token, "and");
        if (!token.is("|")) continue;
        const bool afterOperand = tokens[i - 1].kind != Token::Kind::Symbol || isAny(tokens[i - 1], ")|");
        const bool doubled = next.is("|") && !next.afterSpace && token.afterSpace == tokens[i + 2].afterSpace &&
                             !isAny(tokens[i + 2], "^<>/*") && afterOperand && before[i] > 0 &&
                             before[i] < before.back();
        if (!insideBars && (doubled || betweenTests)) {
            respell(token, "or");
            if (doubled) respell(next, "");
        } else {
            insideBars = !insideBars;
        }
    }
}

bool isSubscript(const Token& token) {
    return token.isName() && !token.afterSpace && token.text[0] == '_' &&
           coordinateNumber("x" + token.text.substr(1)) > 0;
}

/// x^2_1 and x^{2}_{1} are x_1^2. After a bracket or a bar, as in (Ax)_1 and ‖x‖^2_2, the subscript becomes the symbol
/// "_n" with its number as the value.
void moveLateIndices(Tokens& tokens) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (!isSubscript(tokens[i])) continue;
        const std::size_t power = tokens[i - 1].is("}") ? 4 : 2;
        const std::size_t place = i > power && tokens[i - power].is("^") ? i - power : i;
        Token& owner = tokens[place - 1];
        if (owner.isName() && place < i) {
            owner.text += tokens[i].text.substr(1);
            respell(tokens[i], "");
        } else if (isAny(owner, ")}") || owner.isBar()) {
            tokens[i].value = std::stoi(tokens[i].text.substr(1));
            respell(tokens[i], "_n");
            if (place < i) tokens[i].span = owner.span;
            std::rotate(&tokens[place], &tokens[i], &tokens[i] + 1);
        }
    }
}

}  // namespace

void blankSurroundings(std::u32string& text) {
    text += U'\n';
    blankAll(text, U"#", U'\n');
    for (std::size_t at = text.find(U"```"); at != none; at = text.find(U"```", at + 3)) {
        const std::size_t end = text.find_first_not_of(U"abcdefghijklmnopqrstuvwxyz", at + 3);
        if (isOneOf(text[end], U"\r\n") && text.find(U"```", end) != none) blank(text, at, end);  // with its language
    }
    text.pop_back();
    std::ranges::transform(text, text.begin(), plainForm);
    if (text.find(U'\\') == none) return;

    for (const auto* name : {U"equation", U"align", U"gather", U"split", U"multline", U"eqnarray", U"displaymath"}) {
        for (const auto* command : {U"\\begin{", U"\\end{"}) blankAll(text, std::u32string(command) + name, U'}');
    }
    for (const auto* command : {U"\\label{", U"\\tag{", U"\\hspace{"}) blankAll(text, command, U'}');
    const std::size_t first = text.find_first_not_of(U' ');
    if (first == none) return;
    for (const auto& [opening, closing] : {std::pair{U"\\[", U"\\]"}, {U"\\(", U"\\)"}}) {
        const std::size_t last = text.find(closing);
        if (text.compare(first, 2, opening) != 0 || last == none || text.find_first_not_of(U" .,", last + 2) != none)
            continue;
        blank(text, first, first + 2);
        blank(text, last, last + 2);
    }
    const std::size_t start = text.find_first_not_of(U' ');
    const std::size_t afterMin = endOfSubscripted(text, start, U"\\min_", U'x');
    const std::size_t afterMax = endOfSubscripted(text, text.find(U"\\max_", afterMin), U"\\max_", U'y');
    if (afterMax != none && text.find_first_not_of(U" \\,;", afterMin) == text.find(U"max_", afterMin))
        blank(text, start, afterMax);
}

void translatePasted(std::vector<Token>& tokens) {
    dropEnds(tokens);
    respellCalls(tokens);
    respellChoices(tokens);
    respellLogic(tokens);
    moveLateIndices(tokens);
    std::erase_if(tokens, [](const Token& token) { return token.is(""); });
}

}  // namespace sodalab
