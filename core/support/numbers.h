#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sodalab {

/// A finite number with a decimal point, whatever the locale. Takes a leading + and the Unicode minus.
std::optional<double> parseNumber(std::string_view text);

/// The text with 1.2×10⁻³, 1.2*10^-3, 10^{-3} or Fortran's 1.2D-03 written with an e. Other text stays as it is.
std::string withPlainExponent(std::string_view text);

/// As parseNumber, and a decimal comma, spaces between thousands, a power of ten and a fraction too. "1,000" is
/// refused, because it may mean a thousand.
std::optional<double> parseTypedNumber(std::string_view text);

/// The shortest digits that read back exactly; "" for what is not finite.
std::string exactText(double value);

/// Rounded for people to read; "–" for what is not finite.
std::string roundedText(double value, int digits = 4);
/// One number, or the first few in brackets.
std::string roundedText(std::span<const double> values);

/// The number that roundedText writes; what is not finite stays as it is.
double roundedTo(double value, int digits);

/// A run of digits with commas between its thousands; any other text as it is.
std::string withThousands(std::string digits);

/// "40 s", "3 min" or "2.5 h", rounded up.
std::string durationText(double seconds);

}  // namespace sodalab
