#include "core/support/numbers.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <cmath>

#include "core/support/text.h"

namespace sodalab {

namespace {

std::optional<double> parseAscii(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const char* end = text.data() + text.size();
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);  // Apple's libc++ lacks std's
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    // Older versions of the library give 0 and no error for a number that is too small, such as 1e-400.
    if (value == 0 && text.find_first_of("123456789") < text.find_first_of("eE")) return std::nullopt;
    return value;
}

/// "-3" for ⁻³, ^-3, **-3, ^{-3} and ^(-3); "" for other text.
std::string exponentIn(std::string_view text) {
    constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
    std::string exponent;
    if (text.starts_with('^') || text.starts_with("**")) {
        text.remove_prefix(text[0] == '^' ? 1 : 2);
        const bool enclosed =
            (text.starts_with('{') && text.ends_with('}')) || (text.starts_with('(') && text.ends_with(')'));
        return std::string(enclosed ? text.substr(1, text.size() - 2) : text);
    }
    for (const char32_t c : toCodePoints(text)) {
        if (raised.find(c) == std::u32string_view::npos) return "";
        exponent += "0123456789-+"[raised.find(c)];
    }
    return exponent;
}

/// Spaces and apostrophes never mark decimals, so 10 000 and 10'000 are safe.
std::string withoutThousandsGaps(std::string text) {
    for (const char* gap : {"\u00A0", "\u202F", "\u2009", "'", "’", "_"}) text = replaced(std::move(text), gap, " ");
    const std::size_t first = std::min(text.find_first_not_of("+-"), text.size());
    const std::size_t end = std::min(text.find_first_not_of("0123456789 ", first), text.size());
    if (text.rfind(' ') >= end || text[first] == ' ' || text[first] == '0') return text;
    for (std::size_t i = first; i < end; ++i) {
        if ((text[i] == ' ') != ((end - i) % 4 == 0)) return text;
    }
    std::erase(text, ' ');
    return text;
}

std::optional<double> parseWithEitherMark(std::string_view typed) {
    const std::string text = withoutThousandsGaps(withPlainExponent(trimmed(typed)));
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) return parseNumber(text);
    const double whole = std::abs(parseNumber(text.substr(0, comma)).value_or(0));
    if (text.size() - comma == 4 && whole >= 1 && whole < 1000 && text.find_first_of("eE") == std::string::npos) {
        return std::nullopt;
    }
    return parseNumber(replaced(text, ",", "."));
}

}  // namespace

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.find('\xE2') == std::string_view::npos) return parseAscii(text);  // the first byte of both dashes
    return parseAscii(replaced(replaced(std::string(text), "−", "-"), "–", "-"));
}

std::string withPlainExponent(std::string_view text) {
    const std::size_t letter = text.find_first_of("Dd");
    if (letter != std::string_view::npos && text.find_first_of("+-", letter) == letter + 1)
        return std::string(text).replace(letter, 1, "e");
    const std::size_t ten = text.substr(0, text.find('^')).rfind("10", text.find("**"));
    const std::string exponent = ten == std::string_view::npos ? "" : exponentIn(text.substr(ten + 2));
    if (exponent.empty()) return std::string(text);
    const std::string_view factor = trimmed(text.substr(0, ten));
    if (factor.empty() || factor == "-") return std::string(factor) + "1e" + exponent;
    for (const std::string_view times : {"×", "·", "⋅", "*", "x", "\\times", "\\cdot"}) {
        if (factor.ends_with(times))
            return std::string(trimmed(factor.substr(0, factor.size() - times.size()))) + "e" + exponent;
    }
    return std::string(text);
}

std::optional<double> parseTypedNumber(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parseWithEitherMark(text);
    const auto above = parseWithEitherMark(text.substr(0, slash));
    const auto below = parseWithEitherMark(text.substr(slash + 1));
    return above && below && std::isfinite(*above / *below) ? std::optional(*above / *below) : std::nullopt;
}

std::string exactText(double value) {
    if (!std::isfinite(value)) return "";
    return value == 0 ? "0" : fmt::format("{}", value);
}

std::string roundedText(double value, int digits) {
    if (!std::isfinite(value)) return "–";
    if (value == 0) return "0";
    const std::string text = fmt::format("{:.{}g}", value, digits);
    if (text.find("e+") != std::string::npos && std::abs(value) < 1e6) return fmt::format("{:.0f}", value);
    return replaced(replaced(replaced(text, "e+0", "e"), "e+", "e"), "e-0", "e-");
}

double roundedTo(double value, int digits) {
    return parseNumber(roundedText(value, digits)).value_or(value);
}

std::string withThousands(std::string digits) {
    if (digits.find_first_not_of("0123456789") != std::string::npos) return digits;
    for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
    return digits;
}

std::string durationText(double seconds) {
    if (seconds < 90) return exactText(std::ceil(seconds)) + " s";
    return seconds < 5400 ? exactText(std::ceil(seconds / 60)) + " min"
                          : exactText(std::ceil(seconds / 360) / 10) + " h";
}

std::string roundedText(std::span<const double> values) {
    constexpr std::size_t most = 4;
    if (values.size() == 1) return roundedText(values[0]);
    std::string text;
    for (const double value : values.first(std::min(most, values.size())))
        text += (text.empty() ? "" : ", ") + roundedText(value);
    return "[" + text + (values.size() > most ? ", …]" : "]");
}

}  // namespace sodalab
