#include "core/formula/characters.h"

namespace sodalab {
namespace {

/// Unicode repeats its alphabets in bold, italic, script and so on, one style after the other.
char32_t withoutStyle(char32_t c) {
    constexpr std::u32string_view latin = U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    constexpr std::u32string_view greek = U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂εθκφρπ";
    if (c >= U'𝐀' && c <= U'𝚣') return latin[(c - U'𝐀') % latin.size()];
    if (c >= U'𝚨' && c <= U'𝟉') return greek[(c - U'𝚨') % greek.size()];
    if (c >= U'𝟎' && c <= U'𝟿') return U'0' + (c - U'𝟎') % 10;
    return c >= U'！' && c <= U'～' ? c - U'！' + U'!' : c;
}

}  // namespace

bool isLetter(char32_t c) {
    return isAsciiLetter(c) || (c >= U'À' && c <= U'ɏ') || (c >= U'Ѐ' && c <= U'ӿ') || c == U'ﬁ' || c == U'ﬂ';
}

char32_t plainForm(char32_t c) {
    constexpr std::u32string_view alike = U"ˆ∣∥′’ᵀ⊺\u2329\u232Aℎℯⅇℒ\u2206\u2126ϱ⩽⩾≦≧〖〗";
    constexpr std::u32string_view plain = U"^|‖''⊤⊤⟨⟩heeLΔΩρ≤≥≤≥()";
    static_assert(alike.size() == plain.size());
    if (isOneOf(c, U"\t\n\r\f$`\u00A0\u2028\u2029\u202F\u205F\u3000\uFEFF") || (c >= 0x2000 && c <= 0x200F) ||
        (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x2063))
        return U' ';
    if (c < 0x80) return c;
    if (isOneOf(c, U"−–—‐‑‒﹣")) return U'-';
    if (isOneOf(c, U"×·⋅∙∗•✕⨯")) return U'*';
    if (isOneOf(c, U"÷⁄∕")) return U'/';
    return isOneOf(c, alike) ? plain[alike.find(c)] : withoutStyle(c);
}

}  // namespace sodalab
