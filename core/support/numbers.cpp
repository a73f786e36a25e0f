#include "core/support/numbers.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "core/support/text.h"

namespace sodalab {

std::optional<double> parseNumber(std::string_view text) {
    const std::string plain = replaced(replaced(std::string(trimmed(text)), "−", "-"), "–", "-");
    const std::size_t sign = plain.starts_with('+') && !plain.starts_with("+-") ? 1 : 0;
    const char* end = plain.data() + plain.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(plain.data() + sign, end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<double> parseTypedNumber(std::string_view text) {
    text = trimmed(text);
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return parseNumber(text);
    const double whole = std::abs(parseNumber(text.substr(0, comma)).value_or(0));
    if (text.size() - comma == 4 && whole >= 1 && whole < 1000 && text.find_first_of("eE") == std::string_view::npos) {
        return std::nullopt;
    }
    return parseNumber(replaced(std::string(text), ",", "."));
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

}  // namespace sodalab
