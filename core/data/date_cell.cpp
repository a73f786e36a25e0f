#include "core/data/date_cell.h"

#include <unicode/dtfmtsym.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "core/support/text.h"

namespace sodalab {
namespace {

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
}

struct Digits {
    int value = 0;
    std::size_t count = 0;
};

Digits takeDigits(std::string_view& text) {
    constexpr std::size_t most = 9;
    Digits digits;
    for (; digits.count < std::min(text.size(), most) && isDigit(text[digits.count]); ++digits.count)
        digits.value = 10 * digits.value + (text[digits.count] - '0');
    text.remove_prefix(digits.count);
    return digits;
}

bool take(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

std::map<std::string, int> monthNames() {
    using Symbols = icu::DateFormatSymbols;
    std::map<std::string, int> names;
    for (const char* language : {"en", "en_GB", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "ru"}) {
        UErrorCode status = U_ZERO_ERROR;
        const Symbols symbols(icu::Locale(language), status);
        for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
            for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                std::int32_t count = 0;
                const icu::UnicodeString* first = symbols.getMonths(count, context, width);
                const std::span months(first, static_cast<std::size_t>(count));
                for (std::int32_t i = 0; i < count; ++i) {
                    std::string name;
                    names.try_emplace(replaced(lowerCase(months[i].toUTF8String(name)), ".", ""), i + 1);
                }
            }
        }
    }
    return names;
}

/// The numbers and words of a date, less its time of day.
struct Pieces {
    std::array<Digits, 3> numbers{};
    std::size_t count = 0;
    int month = 0;       // by name
    char period = 0;     // q, m or w
    char separator = 0;  // the first

    bool addWord(const std::string& word) {
        constexpr auto idle = std::to_array<std::string_view>(
            {"st",  "nd",  "rd",  "th",  "de",     "年",      "月",        "日",       "mon",    "tue",      "wed",
             "thu", "fri", "sat", "sun", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
        if (word == "q" || word == "m" || word == "w") return std::exchange(period, word[0]) == 0;
        if (std::ranges::count(idle, word) > 0) return true;
        return std::exchange(month, monthNamed(word)) == 0 && month > 0;
    }
};

std::optional<Pieces> piecesOf(std::string_view text) {
    Pieces pieces;
    while (!text.empty()) {
        if (isDigit(text[0])) {
            if (pieces.count == pieces.numbers.size()) return std::nullopt;
            pieces.numbers.at(pieces.count++) = takeDigits(text);
        } else if (isLetter(text[0])) {
            const std::string_view word(text.begin(), std::ranges::find_if_not(text, isLetter));
            if (!pieces.addWord(lowerCase(word))) return std::nullopt;
            text.remove_prefix(word.size());
        } else {
            const bool separates =
                text[0] == '-' || text[0] == '/' || text[0] == '.' || text[0] == ' ' || text[0] == ',';
            if (!separates || (pieces.count == 0 && text[0] == '-' && pieces.month + pieces.period == 0))
                return std::nullopt;
            if (pieces.separator == 0) pieces.separator = text[0];
            text.remove_prefix(1);
        }
    }
    return pieces;
}

std::optional<Date> dateAt(Digits year, int month, int day, Grain grain, bool twoWays = false) {
    if (year.count != 2 && year.count != 4) return std::nullopt;
    const auto seconds = secondsAt(year.value + (year.count == 2 ? 2000 : 0), month, day);
    if (!seconds) return std::nullopt;
    return Date{*seconds, grain, 0, twoWays, year.count == 2};
}

/// A quarter, a month or a week of a year.
std::optional<Date> periodOf(Digits year, int number, char period) {
    if (year.count != 4 || number < 1 || number > 53) return std::nullopt;
    if (period == 'q') return dateAt(year, 3 * number - 2, 1, Grain::Quarter);
    if (period != 'w') return dateAt(year, number, 1, Grain::Month);
    std::optional<Date> date = dateAt(year, 1, 4, Grain::Day);  // always in the first week
    if (!date) return std::nullopt;
    const auto weekday = static_cast<int>(std::chrono::weekday(dayOf(date->seconds)).iso_encoding());
    date->seconds += secondsInDay * (7 * (number - 1) - (weekday - 1));
    return date;
}

std::optional<Date> readDay(std::string_view text, bool dayFirst) {
    const std::optional<Pieces> pieces = piecesOf(text);
    if (!pieces) return std::nullopt;
    const auto [a, b, c] = pieces->numbers;
    const Digits year = a.count == 4 ? a : b;
    const Digits other = a.count == 4 ? b : a;
    if (pieces->month > 0) {
        if (pieces->count == 1) return dateAt(a, pieces->month, 1, Grain::Month);
        return pieces->count == 2 ? dateAt(year, pieces->month, other.value, Grain::Day) : std::nullopt;
    }
    const char separator = pieces->separator;
    if (pieces->count == 2) {
        const bool number = pieces->period == 0 && (separator == '.' || separator == ',' || separator == ' ');
        return number || other.count > 2 ? std::nullopt : periodOf(year, other.value, pieces->period);
    }
    if (pieces->count != 3 || pieces->period != 0 || separator == ',' || b.count > 2) return std::nullopt;
    if (a.count == 4) return dateAt(a, b.value, c.value, Grain::Day);
    if (separator == '.') return dateAt(c, b.value, a.value, Grain::Day);
    return dayFirst ? dateAt(c, b.value, a.value, Grain::Day, true) : dateAt(c, a.value, b.value, Grain::Day, true);
}

/// What follows a time of day: Z, UTC, +01:00 or -0500.
std::optional<double> readZone(std::string_view text) {
    while (!text.empty() && (text[0] == ' ' || (text[0] >= 'A' && text[0] <= 'Z'))) text.remove_prefix(1);
    if (text.empty()) return 0;
    const double sign = text[0] == '-' ? -1 : 1;
    if (!take(text, "+") && !take(text, "-")) return std::nullopt;
    const Digits first = takeDigits(text);
    const int hours = first.count == 4 ? first.value / 100 : first.value;
    const int minutes = take(text, ":") ? takeDigits(text).value : (first.count == 4 ? first.value % 100 : 0);
    if (hours > 14 || minutes > 59 || (!text.empty() && text[0] != ' ')) return std::nullopt;
    return sign * (3600 * hours + 60 * minutes);
}

}  // namespace

std::optional<Date> readDate(std::string_view cell, bool dayFirst) {
    constexpr std::size_t longest = 60;
    if (cell.size() > longest || std::ranges::none_of(cell, isDigit)) return std::nullopt;
    std::size_t start = cell.find(':');
    if (start == std::string_view::npos) return readDay(cell, dayFirst);
    while (start > 0 && isDigit(cell[start - 1])) --start;
    const std::optional<Date> clock = readClock(cell.substr(start));
    std::optional<Date> date = start > 0 && clock ? readDay(cell.substr(0, start - 1), dayFirst) : std::nullopt;
    if (!date || !clock || date->grain != Grain::Day) return std::nullopt;
    date->seconds += clock->seconds;
    date->grain = clock->grain;
    date->zone = clock->zone;
    return date;
}

std::optional<Date> readYear(std::string_view cell) {
    const Digits year = takeDigits(cell);
    if (year.count != 4 || year.value > 2200) return std::nullopt;
    if (take(cell, "/") || take(cell, "-") || take(cell, "–")) {
        const Digits next = takeDigits(cell);
        if (next.value != (next.count == 2 ? (year.value + 1) % 100 : year.value + 1)) return std::nullopt;
    }
    const bool note = std::ranges::none_of(cell, isDigit) && cell.size() < 3;
    if (!note && cell != ".0" && !cell.starts_with(" [") && !cell.starts_with(" (")) return std::nullopt;
    return dateAt(year, 1, 1, Grain::Year);
}

std::optional<Date> readDigitsAsDate(std::string_view cell) {
    const Digits first = takeDigits(cell);
    if (first.count == 2 && take(cell, ".")) {
        const Digits year = takeDigits(cell);
        return cell.empty() ? periodOf(year, first.value, 'm') : std::nullopt;
    }
    if (!cell.empty() || (first.count != 6 && first.count != 8)) return std::nullopt;
    const int digits = first.count == 6 ? 100 * first.value + 1 : first.value;
    if (digits < 1800'00'00 || digits > 2200'00'00) return std::nullopt;
    return dateAt({digits / 10'000, 4}, digits / 100 % 100, digits % 100, first.count == 6 ? Grain::Month : Grain::Day);
}

std::optional<Date> readClock(std::string_view cell) {
    Digits hours = takeDigits(cell);
    if (hours.count == 0 || hours.value > 24 || !take(cell, ":")) return std::nullopt;
    const Digits minutes = takeDigits(cell);
    if (minutes.count != 2 || minutes.value > 59) return std::nullopt;
    Date clock{60.0 * minutes.value, Grain::Minute};
    if (take(cell, ":")) {
        const Digits seconds = takeDigits(cell);
        if (seconds.count != 2 || seconds.value > 60) return std::nullopt;
        clock = {clock.seconds + seconds.value, Grain::Second};
        if (take(cell, ".") || take(cell, ",")) {
            const Digits fraction = takeDigits(cell);
            double unit = 1;
            for (std::size_t i = 0; i < fraction.count; ++i) unit /= 10;
            clock.seconds += unit * fraction.value;
        }
    }
    cell = trimmed(cell);
    if (take(cell, "AM") || take(cell, "am") || take(cell, "a.m.")) hours.value %= 12;
    if (take(cell, "PM") || take(cell, "pm") || take(cell, "p.m.")) hours.value = hours.value % 12 + 12;
    const std::optional<double> zone = readZone(cell);
    if (!zone) return std::nullopt;
    clock.seconds += 3600 * hours.value;
    clock.zone = *zone;
    return clock;
}

int monthNamed(std::string_view word) {
    constexpr std::size_t longest = 24;
    if (word.ends_with('.')) word.remove_suffix(1);
    if (word.size() < 3 || word.size() > longest || !std::ranges::all_of(word, isLetter)) return 0;
    static const std::map<std::string, int> names = monthNames();
    const auto found = names.find(lowerCase(word));
    return found == names.end() ? 0 : found->second;
}

}  // namespace sodalab
