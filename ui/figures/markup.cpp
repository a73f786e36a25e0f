#include "ui/figures/markup.h"
#include <fmt/core.h>
#include "core/support/text.h"

#include "core/formula/names.h"

namespace sodalab {
namespace {

bool isAsciiWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

bool isAsciiLetter(char c) {
    return isAsciiWord(c) && c > '9';
}

bool followsLoneSymbol(const std::string& text, std::size_t at) {
    if (at == 0) return false;
    if (static_cast<unsigned char>(text[at - 1]) >= 0x80) return true;
    return isAsciiLetter(text[at - 1]) && (at == 1 || !isAsciiLetter(text[at - 2]));
}

}  // namespace

std::string escapedHtml(const std::string& text) {
    return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::vector<Subscript> subscriptsIn(const std::string& text) {
    constexpr std::size_t longestBare = 3;
    constexpr std::size_t longestBraced = 24;
    std::vector<Subscript> found;
    for (std::size_t at = text.find('_'); at != std::string::npos; at = text.find('_', at + 1)) {
        const std::string rest = text.substr(at + 1, longestBraced);
        if (rest.starts_with('{') && rest.find('}') != std::string::npos) {
            found.push_back({at, rest.find('}') + 2, rest.substr(1, rest.find('}') - 1)});
            at += rest.find('}') + 1;
            continue;
        }
        const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(rest, isAsciiWord) - rest.begin());
        if (letters > 0 && letters <= longestBare && followsLoneSymbol(text, at))
            found.push_back({at, letters + 1, rest.substr(0, letters)});
    }
    return found;
}

std::string mathHtml(const std::string& text) {
    std::string html;
    std::size_t done = 0;
    for (const Subscript& subscript : subscriptsIn(text)) {
        html += fmt::format("{}<sub>{}</sub>", escapedHtml(text.substr(done, subscript.start - done)),
                            escapedHtml(subscript.text));
        done = subscript.start + subscript.length;
    }
    return html + escapedHtml(text.substr(done));
}

std::string symbolOf(const Key& key) {
    static const std::map<std::string, std::string> symbols = {{"window", "w"},
                                                               {"delta", "δ"},
                                                               {"rounds", "T"},
                                                               {"eta_x", "η_x"},
                                                               {"eta_y", "η_y"},
                                                               {"sigma", "σ"},
                                                               {"ascent_steps", "K"},
                                                               {"max_inner", "cap"},
                                                               {"x0", "x_0"},
                                                               {"y0", "y_0"},
                                                               {"ell", "ℓ"},
                                                               {"mu", "μ"},
                                                               {"bound", "M"},
                                                               {"gamma", "γ"},
                                                               {"batch", "N"},
                                                               {"channels", "c"},
                                                               {"attack_radius", "radius"}};
    const std::string& name = key.name;
    if (key.group == Group::Coordinate) return name.substr(0, 1) + "_" + key.coordinate;
    if (key.group != Group::Parameter && symbols.contains(name)) return symbols.at(name);
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const auto letter = greekLetter(name.substr(0, digits));
    return letter ? toUtf8(std::u32string(1, *letter)) + (digits < name.size() ? "_" + name.substr(digits) : "") : name;
}

std::string plainOf(const std::string& html) {
    std::string text = replaced(replaced(html, "<i>", ""), "</i>", "");
    const auto set = [&](const std::string& tag, std::u32string_view usual, std::u32string_view small, char mark) {
        const std::string open = "<" + tag + ">";
        const std::string close = "</" + tag + ">";
        for (std::size_t at = text.rfind(open); at != std::string::npos; at = text.rfind(open)) {
            const std::size_t end = std::min(text.find(close, at), text.size());
            const std::string inside = replaced(text.substr(at + open.size(), end - at - open.size()), " ", "");
            std::u32string script = toCodePoints(inside);
            const bool fits = script.find_first_not_of(usual) == std::u32string::npos;
            for (char32_t& c : script) c = fits ? small[usual.find(c)] : c;
            text.replace(
                at, end + close.size() - at,
                fits ? toUtf8(script) : mark + (script.size() > 1 && mark == '^' ? "(" + inside + ")" : inside));
        }
    };
    set("sub", U"0123456789+−,aeijkmnoptxy", U"₀₁₂₃₄₅₆₇₈₉₊₋,ₐₑᵢⱼₖₘₙₒₚₜₓᵧ", '_');
    set("sup", U"0123456789+−in∗′⊤", U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ*′ᵀ", '^');
    return replaced(replaced(replaced(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&");
}

}  // namespace sodalab
