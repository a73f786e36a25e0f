#include "ui/figures/passages.h"

#include <fmt/core.h>
#include <cctype>

#include "core/document/lesson.h"
#include "core/support/text.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool isBlank(char c) {
    return c == ' ' || c == '\n' || c == '\t';
}

bool isWordByte(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || static_cast<unsigned char>(c) >= 0x80;
}

/// Of the escape or the code that the text starts with; else 0.
std::size_t lengthOfVerbatim(std::string_view text) {
    if (text[0] == '\\') return std::min<std::size_t>(2, text.size());
    if (text[0] != '`') return 0;
    const std::string_view ticks = text.substr(0, text.find_first_not_of('`'));
    const std::size_t close = text.find(ticks, ticks.size());
    return close == nowhere ? ticks.size() : close + ticks.size();
}

/// In double quotes, TOML takes the start of \frac, \beta, \theta, \rho or \nabla for a control character.
bool startsWithSwallowedCommand(std::string_view text) {
    const std::size_t which = std::string_view("\b\f\r\t\n").find(text[0]);
    if (which == nowhere) return false;
    const std::string_view tail = text.substr(1, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) - 1);
    try {
        return !tail.empty() && !parseTex(fmt::format("\\{}{}{{a}}{{b}}", "bfrtn"[which], tail)).isEmpty();
    } catch (const InputError&) {
        return which < 3;
    }
}

/// Of the formula that the text starts with, dollars included; else 0.
std::size_t lengthOfFormula(std::string_view text) {
    const std::string_view mark = text.starts_with("$$") ? "$$" : "$";
    if (text[0] != '$' || text.size() < 3) return 0;
    if (mark == "$" && isBlank(text[1]) && !startsWithSwallowedCommand(text.substr(1))) return 0;
    for (std::size_t at = mark.size(); at < text.size() && !text.substr(at).starts_with("\n\n");
         at += text[at] == '\\' ? 2 : 1) {
        if (text[at] != '$') continue;
        const bool closes = mark == "$$" ? text.substr(at).starts_with(mark)
                                         : !isBlank(text[at - 1]) && (at + 1 == text.size() || !isDigit(text[at + 1]));
        return closes && at > mark.size() ? at + mark.size() : 0;
    }
    return 0;
}

Passage formulaPassage(std::string_view text) {
    Passage passage{.text = std::string(text), .isDisplayed = text.starts_with("$$")};
    const std::size_t dollars = passage.isDisplayed ? 2 : 1;
    try {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (startsWithSwallowedCommand(text.substr(at)))
                throw InputError(
                    "", "in double quotes a backslash starts an escape; put the text in single quotes: '…' or '''…'''");
        }
        passage.math = parseTex(passage.text.substr(dollars, text.size() - 2 * dollars));
    } catch (const InputError& error) {
        passage.fault = error.problem();
    }
    return passage;
}

/// Whether the star that the text starts with opens the italics of one word, as in 2*xy*.
bool opensOneWord(std::string_view text) {
    const std::size_t close = text.find('*', 1);
    return close != nowhere && close > 1 && std::ranges::all_of(text.substr(1, close - 1), isWordByte) &&
           (close + 1 == text.size() || std::isalnum(static_cast<unsigned char>(text[close + 1])) == 0);
}

}  // namespace

std::vector<Passage> passagesOf(const std::string& text) {
    std::vector<Passage> passages(1);
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t formula = lengthOfFormula(rest);
        const std::size_t length = std::max({formula, lengthOfVerbatim(rest), std::size_t{1}});
        if (formula > 0) {
            passages.insert(passages.end(), {formulaPassage(rest.substr(0, length)), {}});
        } else {
            passages.back().text += rest.substr(0, length);
        }
        rest.remove_prefix(length);
    }
    return passages;
}

std::string titleHtml(const std::string& title) {
    std::string html;
    for (const Passage& passage : passagesOf(title))
        html += passage.math ? linearHtml(*passage.math) : escapedHtml(replaced(passage.text, "\\$", "$"));
    return html;
}

std::string plainTitle(const std::string& title) {
    return plainOf(titleHtml(title));
}

std::string withLiteralStars(const std::string& markdown) {
    std::string escaped;
    bool inItalics = false;
    for (std::size_t at = 0; at < markdown.size();) {
        const std::string_view rest = std::string_view(markdown).substr(at);
        const std::size_t stars = std::min(rest.find_first_not_of('*'), rest.size());
        const char before = at == 0 ? ' ' : markdown[at - 1];
        if (rest.starts_with("\n\n")) inItalics = false;
        if (stars % 2 == 1 && inItalics) {
            inItalics = isBlank(before);
        } else if (stars % 2 == 1 &&
                   (std::isalnum(static_cast<unsigned char>(before)) != 0 || before == ')' || before == '^') &&
                   !opensOneWord(rest)) {
            escaped += '\\';
        } else if (stars % 2 == 1) {
            inItalics = stars < rest.size() && !isBlank(rest[stars]);
        }
        const std::size_t length = std::max({stars, lengthOfVerbatim(rest), std::size_t{1}});
        escaped += rest.substr(0, length);
        at += length;
    }
    return escaped;
}

std::vector<InputError> faultsInFormulas(const Scenario& scenario) {
    std::vector<InputError> faults;
    const auto check = [&](const std::string& text, const std::string& place) {
        for (const Passage& passage : passagesOf(text)) {
            if (passage.fault.empty()) continue;
            std::string shown = abridged(passage.text);
            std::ranges::replace_if(
                shown, [](unsigned char c) { return c < ' '; }, '?');
            faults.emplace_back(place, fmt::format(R"(in {}, {}. For a dollar sign, write \$)", shown, passage.fault));
            return;
        }
    };
    check(scenario.title, scenario.origins.of("title"));
    check(scenario.notes, scenario.origins.of("notes"));
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        check(scenario.steps[i].title, placeOfStep(scenario, i, "title"));
        check(scenario.steps[i].text, placeOfStep(scenario, i, "text"));
    }
    return faults;
}

}  // namespace sodalab
