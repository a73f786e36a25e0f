#include "core/formula/ambiguity.h"

#include <fmt/core.h>

#include "core/formula/names.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

const std::string twoWays = "this can be read two ways";

TokenEdit before(std::size_t token, std::string text) {
    return {TokenEdit::Kind::Before, token, std::move(text)};
}

TokenEdit after(std::size_t token, std::string text) {
    return {TokenEdit::Kind::After, token, std::move(text)};
}

TokenEdit replace(std::size_t token, std::string text) {
    return {TokenEdit::Kind::Replace, token, std::move(text)};
}

std::vector<TokenEdit> without(std::size_t first, std::size_t last) {
    std::vector<TokenEdit> edits;
    for (std::size_t token = first; token <= last; ++token) edits.push_back(replace(token, ""));
    return edits;
}

bool isPlayer(const Token& token) {
    return token.isName() && isReservedName(token.text) && (token.text[0] == 'x' || token.text[0] == 'y');
}

bool isRound(const Token& token) {
    return token.isName() && token.text == "t";
}

bool isGroupOfThousands(const Token& token) {
    return token.isNumber() && !token.afterSpace && token.text.substr(0, token.text.find_first_of(".eE")).size() == 3;
}

}  // namespace

void Ambiguities::refuse(Span span, const std::string& problem, const std::vector<Reading>& readings) const {
    std::vector<Interpretation> interpretations;
    interpretations.reserve(readings.size());
    for (const Reading& reading : readings) {
        interpretations.push_back({reading.label,
                                   {formula_.key + "=" + rewritten(formula_.text, tokens_, reading.edits)},
                                   reading.ofFirstRelease});
    }
    throw FormulaError(span, problem, std::move(interpretations));
}

void Ambiguities::refuse(Span span, const std::string& doubt, std::size_t first, std::size_t last,
                         const std::vector<Reading>& readings) const {
    constexpr std::size_t longestLabel = 80;
    std::vector<Reading> labelled = readings;
    std::vector<std::string> labels;
    for (Reading& reading : labelled) {
        const std::string stretch = rewritten(formula_.text, tokens_, reading.edits, first, last);
        reading.label = labels.emplace_back(abridged(replaced(stretch, "\n", " "), longestLabel));
    }
    refuse(span, doubt + "; write " + listOf(labels), labelled);
}

void Ambiguities::checkImpliedFactor(std::size_t at) const {
    checkMissingOperator(at);
    checkEquationNumber(at);
    checkMixedNumber(at);
    if (!token(at - 1).isName() || !(token(at).is("(") || token(at).is("["))) return;
    checkCalledName(at);
    checkShiftedName(at);
}

void Ambiguities::checkMissingOperator(std::size_t at) const {
    const Token& number = token(at);
    const bool nextPower = number.afterSpace && token(at - 1).is("}") && token(at + 1).is("^");  // e^{x} 2^{y}
    if (!number.isNumber() || nextPower) return;
    refuse(number.span, fmt::format("an operator is missing before {}", abridged(number.text)), at, at,
           {{{before(at, "*")}}, {{before(at, "^")}}});
}

void Ambiguities::checkEquationNumber(std::size_t at) const {
    if (!token(at).is("(") || !token(at).afterSpace || token(at + 1).value < 1 || !token(at + 2).is(")") ||
        token(at + 3).kind != Token::Kind::End)
        return;
    const std::string number = abridged(token(at + 1).text);
    refuse(spanOf(at, at + 2),
           fmt::format("({0}) may be a factor or the equation's number; write *({0}) for the factor, or remove it",
                       number),
           {{{before(at, "*")}, true, "times " + number}, {without(at, at + 2), false, "without (" + number + ")"}});
}

void Ambiguities::checkMixedNumber(std::size_t at) const {
    if (!token(at - 1).isNumber() || (at > 1 && token(at - 2).is("^")) || sharesText(at - 1)) return;
    const bool glyph = token(at).is("(") && sharesText(at + 1) && token(at + 2).is("/");
    const bool latex = token(at).is("frac") && token(at - 1).isWhole() && token(at + 2).isWhole() &&
                       token(at + 3).is("}") && token(at + 5).isWhole() && token(at + 6).is("}");
    if (!glyph && !latex) return;
    const std::size_t last = at + (glyph ? 4 : 6);
    refuse(spanOf(at, last), "this may be a sum or a product", at - 1, last,
           {{{before(at - 1, "("), after(at - 1, " + "), after(last, ")")}}, {{after(at - 1, "*")}, latex}});
}

/// Papers write a(t) for what changes with the round, and g(x, y) for a function that has a name.
void Ambiguities::checkCalledName(std::size_t at) const {
    const std::string& name = token(at - 1).text;
    const bool part = vocabulary_.parts.contains(name);
    if (isReservedName(name) && !isPlayer(token(at - 1))) return;
    const auto isArgument = [&](std::size_t i) { return isRound(token(i)) || (part && isPlayer(token(i))); };
    std::size_t last = at + 1;
    while (part && isArgument(last) && token(last + 1).is(",")) last += 2;
    if (!isArgument(last) || !(token(last + 1).is(")") || token(last + 1).is("]"))) return;

    std::vector<Reading> readings = {{without(at, ++last)}};
    if (token(last + 1).startsOperand()) readings[0].edits.push_back(after(at - 1, "*"));
    const bool product = last == at + 2;
    if (product) readings.push_back({{after(at - 1, "*")}, token(at).is("(") || token(at).afterSpace});
    refuse(spanOf(at - 1, last),
           product ? fmt::format("this may be the value of {} or a product", abridged(name))
                   : "a named part takes no arguments",
           at - 1, last, readings);
}

/// sst(t - 1)
void Ambiguities::checkShiftedName(std::size_t at) const {
    const std::string& name = token(at - 1).text;
    const bool column = vocabulary_.columns.contains(name);
    const Token& shift = token(at + 3);
    const std::size_t last = at + 4;
    if (!(column || vocabulary_.parts.contains(name)) || !isRound(token(at + 1)) ||
        !(token(at + 2).is("-") || token(at + 2).is("+")) || isPlayer(shift) ||
        !(token(last).is(")") || token(last).is("]")))
        return;
    const Reading product{{after(at - 1, "*")}, true};
    const std::string doubt = fmt::format("this may be the value of {} in another round, or a product", abridged(name));
    if (!column || !token(at + 2).is("-")) {
        refuse(spanOf(at - 1, last), doubt + ". Only a column's earlier rows can be read, by lag. For the product",
               at - 1, last, {product});
    }
    Reading lag{without(at, last)};
    lag.edits.insert(lag.edits.end(), {before(at - 1, "lag("), after(at - 1, ", " + shift.text + ")")});
    refuse(spanOf(at - 1, last), doubt, at - 1, last, {lag, product});
}

std::vector<Ambiguities::Reading> Ambiguities::asOneNumber(std::size_t comma) const {
    const Token& left = token(comma - 1);
    const Token& right = token(comma + 1);
    std::vector<Reading> readings;
    if (!left.isWhole() || sharesText(comma - 1) || token(comma).afterSpace || !right.isNumber() || right.afterSpace)
        return readings;
    if (right.text.find('.') == std::string::npos) readings.push_back({{replace(comma, ".")}});
    Reading thousands;
    for (std::size_t at = comma; token(at).is(",") && token(at - 1).isWhole() && isGroupOfThousands(token(at + 1));
         at += 2)
        thousands.edits.push_back(replace(at, ""));
    if (!thousands.edits.empty() && left.text.size() <= 3 && left.text[0] != '0') readings.push_back(thousands);
    return readings;
}

void Ambiguities::checkCommas(std::size_t name, const std::vector<std::size_t>& commas, std::size_t closing,
                              bool hasSpareArgument, bool takesAnyNumber) const {
    for (const std::size_t comma : commas) {
        const Token& right = token(comma + 1);
        const bool leadingZero = right.isWhole() && right.text.size() > 1 && right.text[0] == '0';
        std::vector<Reading> readings = asOneNumber(comma);
        if (readings.empty() || !(hasSpareArgument || leadingZero)) continue;
        if (hasSpareArgument && !takesAnyNumber) refuseDecimalComma(comma);
        readings.push_back({{after(comma, " ")}, true});
        constexpr int longestCall = 40;
        const bool brief = spanOf(name, closing).length <= longestCall;
        refuse(token(comma).span,
               fmt::format("{},{} may be one number or two arguments", abridged(token(comma - 1).text),
                           abridged(right.text)),
               brief ? name : comma - 1, brief ? closing : comma + 1, readings);
    }
}

void Ambiguities::refuseDecimalComma(std::size_t comma) const {
    const std::string doubt = "a comma is not read inside a number";
    const std::vector<Reading> readings = asOneNumber(comma);
    if (readings.empty()) throw FormulaError(token(comma).span, doubt + "; write it like 0.5 or 1000");
    std::size_t last = comma + 1;
    while (token(last + 1).is(",") && isGroupOfThousands(token(last + 2))) last += 2;
    refuse(token(comma).span, doubt, comma - 1, last, readings);
}

bool Ambiguities::mayExtendPower(std::size_t caret, std::size_t next, bool nextIsCall) const {
    const Token& base = token(caret - 1);
    const Token& exponent = token(caret + 1);
    if (sharesText(caret + 1)) return false;  // raised characters show where they end
    if (exponent.is("-") || exponent.is("+")) return true;
    if (exponent.isNumber()) return base.isNumber() || (base.isName() && base.text == "e");
    return exponent.isName() && token(next - 1).isName() && token(next).isName() && !nextIsCall;
}

void Ambiguities::refuseDivisor(std::size_t first, std::size_t slash, std::size_t next, std::size_t last) const {
    refuse(
        spanOf(slash + 1, last), twoWays, first, last,
        {{{before(first, "("), after(next - 1, ")*")}}, {{after(slash, "("), after(next - 1, "*"), after(last, ")")}}});
}

void Ambiguities::refuseOperand(std::size_t first, std::size_t sign, std::size_t next, std::size_t last) const {
    refuse(spanOf(sign + 1, last), twoWays, first, last,
           {{{after(sign, "("), after(next - 1, "*"), after(last, ")")}},
            {{after(sign, "("), after(next - 1, ")*")}, true}});
}

void Ambiguities::refuseBareArgument(std::size_t name, std::size_t argument, std::size_t next, std::size_t last) const {
    const bool factor = token(next).startsOperand();
    refuse(
        token(name).span, abridged(token(name).text) + " needs brackets", name, last,
        {{{before(argument, "("), after(last, ")")}}, {{before(argument, "("), after(next - 1, factor ? ")*" : ")")}}});
}

void Ambiguities::refuseWord(std::size_t word, const std::vector<std::string>& products) const {
    std::vector<Reading> readings;
    readings.reserve(products.size());
    for (const std::string& product : products) readings.push_back({{replace(word, product)}});
    refuse(token(word).span, fmt::format("'{}' can be read two ways", token(word).text), word, word, readings);
}

}  // namespace sodalab
