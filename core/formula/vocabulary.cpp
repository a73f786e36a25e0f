#include "core/formula/vocabulary.h"

#include <fmt/core.h>

#include "core/formula/ambiguity.h"
#include "core/formula/names.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Reading = std::vector<std::string>;

/// Up to two ways to write the word as known names in a row.
std::vector<Reading> readingsOf(const std::string& word, const Token& next, const Vocabulary& vocabulary) {
    constexpr std::size_t longestSplit = 32;
    if (word.size() > longestSplit || greekLetter(word)) return {};  // "beta" is never b·e·t·a
    std::vector<std::vector<Reading>> from(word.size() + 1);
    from.back() = {{}};
    for (std::size_t start = word.size(); start-- > 0;) {
        for (std::size_t end = word.size(); end > start; --end) {
            const std::string piece = word.substr(start, end - start);
            const bool last = end == word.size();
            const bool call = last && next.is("(") && findFunction(piece) != nullptr;
            // Too many words hold an e; it counts only as the base of a power, as in xe^x.
            const bool known = piece == "e" ? last && next.is("^") : vocabulary.names.contains(piece);
            if (!call && !known) continue;
            for (Reading rest : from[end]) {
                rest.insert(rest.begin(), piece);
                if (from[start].size() < 2) from[start].push_back(std::move(rest));
            }
        }
    }
    return from.front();
}

std::string asProduct(const Reading& reading) {
    std::string text;
    for (const std::string& name : reading) text += (text.empty() ? "" : "*") + name;
    return text;
}

[[noreturn]] void refuseUnknown(const Token& token, const Token& next, const Vocabulary& vocabulary) {
    const std::string& word = token.text;
    if (const int number = coordinateNumber(word); number > 0 && vocabulary.dimensions[0] > 0) {
        const int present = vocabulary.dimensions[word[0] == 'x' ? 0 : 1];
        const std::string cure =
            number > limits::dimensions
                ? "a player is past the limit of 100 dimensions with it; use fewer coordinates"
                : fmt::format(
                      "{0} has {1} here. Give it {2} dimensions, as with {0}_size = {2}{3}", word[0],
                      present == 0 ? "no set" : fmt::format("{} dimension{}", present, present > 1 ? "s" : ""), number,
                      present < 2 && number < 10 ? fmt::format(", or for a power write {}^{}", word[0], number) : "");
        throw FormulaError(token.span, fmt::format("there is no {}: {}", word, cure));
    }
    // A PDF's text has lost what was raised.
    const std::size_t digits = word.find_last_not_of("0123456789") + 1;
    if (digits + 1 == word.size() && word.back() > '1' && isReservedName(word.substr(0, digits))) {
        throw FormulaError(token.span,
                           fmt::format("unknown name '{}'; did you mean {}^{}? If not, {}", word,
                                       word.substr(0, digits), word.back(), vocabulary.adviceOnUnknown),
                           word);
    }
    if (word == "х" || word == "у" || word == "е") {
        throw FormulaError(token.span, fmt::format("this '{}' is a Cyrillic letter; type the Latin one", word));
    }
    const bool call = next.is("(") && !next.afterSpace && word.size() > 1;
    const int mostEdits = word.size() < 3 ? 0 : (word.size() < 5 ? 1 : 2);
    const std::string shown = abridged(word);
    if (const std::string function = nearestWord(word, functionNames(), mostEdits); call && !function.empty()) {
        throw FormulaError(token.span, fmt::format("unknown function '{}'; did you mean {}?", shown, function));
    }
    if (call && !greekLetter(word)) {
        throw FormulaError(token.span,
                           fmt::format("unknown function '{}'; the manual's formula page lists them", shown));
    }
    for (const std::string& function : functionNames()) {
        if (word.starts_with(function) && vocabulary.names.contains(word.substr(function.size()))) {
            throw FormulaError(token.span, fmt::format("unknown name '{}'; did you mean {}({})?", shown, function,
                                                       word.substr(function.size())));
        }
    }
    const std::string near = nearestWord(word, {vocabulary.names.begin(), vocabulary.names.end()}, mostEdits);
    const std::string guess = near.empty() ? "" : fmt::format("did you mean {}? If not, ", near);
    throw FormulaError(token.span, fmt::format("unknown name '{}'; {}{}", shown, guess, vocabulary.adviceOnUnknown),
                       word);
}

/// log3, as log_3 and log₃ are spelt too, or log_b: the tokens of \log_3 and \log_b. Empty for any other word.
std::vector<Token> asLogarithm(const Token& word, const Vocabulary& vocabulary) {
    if (!lowerCase(word.text).starts_with("log")) return {};
    const bool named = word.text[3] == '_';
    Token base{named ? Token::Kind::Name : Token::Kind::Number, word.text.substr(named ? 4 : 3), word.span};
    if (named ? !vocabulary.names.contains(base.text) : !base.isWhole()) return {};
    base.value = named ? 0 : parseNumber(base.text).value_or(0);
    return {{Token::Kind::Name, "log", word.span, word.afterSpace}, {Token::Kind::Symbol, "_", word.span}, base};
}

/// Each name gets its own stretch of the word, or all of it where the word was typed in another spelling, as x_1y is.
void appendPieces(std::vector<Token>& tokens, const Token& word, const Reading& names) {
    const auto lengthOf = [](const std::string& text) { return static_cast<int>(toCodePoints(text).size()); };
    const bool asTyped = lengthOf(word.text) == word.span.length;
    Token piece = word;
    for (const std::string& name : names) {
        piece.text = name;
        if (asTyped) piece.span.length = lengthOf(name);
        tokens.push_back(piece);
        if (asTyped) piece.span.column = piece.span.end();
        piece.afterSpace = false;
    }
}

/// ⊤, ^⊤, ^T and ^{T} all become '. A T of the user's own stays an exponent.
std::vector<Token> withTransposes(const std::vector<Token>& tokens, const Vocabulary& vocabulary) {
    const auto isMark = [&](std::size_t i) {
        const Token& token = tokens[i];
        return token.is("⊤") ||
               (token.isName() && token.text[0] == 'T' && !vocabulary.names.contains(token.text) &&
                findFunction(token.text) == nullptr && readingsOf(token.text, tokens[i + 1], vocabulary).empty() &&
                (token.text == "T" || !readingsOf(token.text.substr(1), tokens[i + 1], vocabulary).empty()));
    };
    std::vector<Token> result;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool raised = tokens[i].is("^");
        const bool braced = raised && tokens[i + 1].is("{") && isMark(i + 2) && tokens[i + 3].is("}") &&
                            (tokens[i + 2].is("⊤") || tokens[i + 2].text == "T");
        if (!braced && !(raised && isMark(i + 1)) && !tokens[i].is("⊤")) {
            result.push_back(tokens[i]);
            continue;
        }
        const Span start = tokens[i].span;
        i += braced ? 3 : (raised ? 1 : 0);
        Token rest = tokens[i];  // in x^TAy, the word goes on
        const bool goesOn = rest.isName() && rest.text.size() > 1;
        result.push_back({Token::Kind::Symbol, "'", start.through(goesOn ? Span{rest.span.column, 1} : rest.span)});
        if (!goesOn) continue;
        rest.text.erase(0, 1);
        if (rest.span.length > 1) rest.span = {rest.span.column + 1, rest.span.length - 1};
        result.push_back(rest);
    }
    return result;
}

}  // namespace

std::vector<Token> resolvedTokens(const FormulaText& formula, const Vocabulary& vocabulary) {
    const std::vector<Token> tokens = withTransposes(tokenise(formula.text), vocabulary);
    std::vector<Token> resolved;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.kind != Token::Kind::Name || vocabulary.names.contains(token.text) ||
            findFunction(token.text) != nullptr) {
            resolved.push_back(token);
            continue;
        }
        if (token.text == "Pi" || token.text == "PI" || (token.text == "E" && tokens[i + 1].is("^"))) {
            resolved.emplace_back(token).text = lowerCase(token.text);
            continue;
        }
        if (const std::vector<Token> logarithm = asLogarithm(token, vocabulary); !logarithm.empty()) {
            resolved.insert(resolved.end(), logarithm.begin(), logarithm.end());
            continue;
        }
        const std::vector<Reading> readings = readingsOf(token.text, tokens[i + 1], vocabulary);
        if (readings.empty()) refuseUnknown(token, tokens[i + 1], vocabulary);
        if (readings.size() > 1)
            Ambiguities(formula, tokens, vocabulary).refuseWord(i, {asProduct(readings[0]), asProduct(readings[1])});
        appendPieces(resolved, token, readings.front());
    }
    return resolved;
}

}  // namespace sodalab
