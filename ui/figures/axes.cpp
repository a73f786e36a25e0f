#include "ui/figures/axes.h"

#include <fmt/core.h>

#include "core/support/numbers.h"
#include "core/support/text.h"
#include "ui/figures/date_ticks.h"

namespace sodalab {
namespace {

constexpr double farthest = 1e290;  // leaves room for margins

std::optional<Interval> extentOf(const Figure& figure, std::size_t coordinate, bool positiveOnly) {
    Interval extent{infinity, -infinity};
    for (const Curve& curve : figure.curves) {
        if (curve.kind != Curve::Kind::Data && curve.kind != Curve::Kind::Level && curve.kind != Curve::Kind::Scatter)
            continue;
        const auto include = [&](double value) {
            if (!(std::abs(value) < farthest) || (positiveOnly && value < 1 / farthest)) return;
            extent = {std::min(extent.low, value), std::max(extent.high, value)};
        };
        for (const Vec2& point : curve.points) include(point[coordinate]);
        for (const Interval& span : coordinate == 1 ? curve.band : std::vector<Interval>()) {
            include(span.low);
            include(span.high);
        }
    }
    return extent.low <= extent.high ? std::optional(extent) : std::nullopt;
}

void fitAxis(Axis& axis, const Figure& figure, std::size_t coordinate) {
    if (axis.log && axis.limits && axis.limits->low <= 0) axis.limits.reset();
    if (!axis.limits) {
        axis.fitted = extentOf(figure, coordinate, false).has_value();
        axis.log = axis.log && extentOf(figure, coordinate, true);
        const auto [low, high] = extentOf(figure, coordinate, axis.log).value_or(Interval{0, 1});
        if (axis.log) {
            const double margin = std::max(1.5, std::pow(10, 0.05 * (std::log10(high) - std::log10(low))));
            axis.limits = {std::max(low / margin, 1 / farthest), std::min(high * margin, farthest)};
        } else {
            const double floor = axis.mayBeLog ? std::min(low, 0.0) : low;  // amounts start from zero
            const double margin = 0.06 * (high - floor);
            axis.limits = {floor - (axis.mayBeLog ? margin / 3 : margin), high + margin};
        }
    }
    Interval& limits = *axis.limits;
    if (!(limits.width() > 1e-11 * std::abs(limits.high)) || limits.width() < 1 / farthest) {
        const double reach = limits.high == 0 ? 1 : std::max(0.05 * std::abs(limits.high), 1 / farthest);
        limits = {limits.low - (axis.mayBeLog && limits.low == 0 ? 0.05 : 1) * reach, limits.high + reach};
    }
}

std::string powerOfTen(int exponent) {
    if (exponent >= 0 && exponent <= 2) return exactText(std::pow(10, exponent));
    return fmt::format("10<sup>{}</sup>", labelText(exponent));
}

std::vector<Tick> linearTicks(Interval range, int most, bool whole) {
    const double rough = range.width() / most;
    double step = std::pow(10, std::floor(std::log10(rough)));
    step *= rough <= step ? 1 : (rough <= 2 * step ? 2 : (rough <= 5 * step ? 5 : 10));
    if (whole) step = std::max(step, 1.0);
    const double size = std::max(std::abs(range.low), std::abs(range.high));
    const int digits = std::clamp(static_cast<int>(std::log10(size / step)) + 2, 1, 15);
    const double unit =
        size >= 1e12 ? 1 : (size >= 1e9 ? 1e9 : (size >= 1e6 ? 1e6 : (size >= 1e4 && step >= 1e3 ? 1e3 : 1)));
    const char* suffix = unit == 1e9 ? "G" : (unit == 1e6 ? "M" : (unit == 1e3 ? "k" : ""));
    std::vector<Tick> ticks;
    const double first = std::ceil(range.low / step - 1e-9);
    for (int i = 0; i <= most + 1 && (first + i) * step <= range.high + 1e-9 * step; ++i) {
        const double value = (first + i) * step;
        ticks.push_back({value, value == 0 ? "0" : labelText(value / unit, digits) + suffix});
    }
    // One number alone gives no scale.
    return ticks.size() < 2 && most < 5 ? linearTicks(range, most + 1, whole) : ticks;
}

std::vector<Tick> dateTicks(const Dates& dates, Interval range, int most) {
    std::vector<Tick> ticks = calendarTicks(dates, range, most);
    if (!ticks.empty()) return ticks;
    for (const Tick& tick : linearTicks(range, most, true)) {
        const std::string label = dates.ofRound(tick.value);
        if (!label.empty() && std::ranges::count(ticks, label, &Tick::label) == 0) ticks.push_back({tick.value, label});
    }
    return ticks;
}

}  // namespace

void fitAxes(Figure& figure) {
    fitAxis(figure.x, figure, 0);
    fitAxis(figure.y, figure, 1);
}

void holdAxis(Figure& figure, const Figure& earlier) {
    constexpr double leastShare = 0.1;
    Axis& axis = figure.y;
    const Axis& old = earlier.y;
    if (!old.fitted || axis.name != old.name) return;
    if (!figure.message.empty()) {  // the axis waits for its curves
        axis = old;
        return;
    }
    if (!axis.fitted || !axis.limits || !old.limits || axis.log != old.log) return;
    Axis both = axis;
    both.limits = {std::min(axis.limits->low, old.limits->low), std::max(axis.limits->high, old.limits->high)};
    const Scale scale(both);
    const double filled = scale.share(axis.limits->high) - scale.share(axis.limits->low);
    if (filled >= (axis.mayBeLog && !axis.log ? leastShare : 0.6)) axis = both;
}

Scale::Scale(const Axis& axis) : log_(axis.log) {
    const Interval limits = axis.limits.value_or(Interval{0, 1});
    start_ = log_ ? std::log10(limits.low) : limits.low;
    length_ = (log_ ? std::log10(limits.high) : limits.high) - start_;
}

double Scale::value(double share) const {
    const double along = start_ + share * length_;
    return log_ ? std::pow(10, along) : along;
}

std::string labelText(double value, int digits) {
    return replaced(roundedText(value, digits), "-", "−");
}

std::string pointText(const Vec2& point, std::ptrdiff_t dimensions, int digits) {
    if (dimensions < 2) return labelText(point[0], digits);
    return fmt::format("({}, {})", labelText(point[0], digits), labelText(point[1], digits));
}

std::vector<Tick> ticksOf(const Axis& axis, int most) {
    const Interval range = axis.limits.value_or(Interval{0, 1});
    most = std::max(most, 2);
    if (axis.dates) return dateTicks(*axis.dates, range, most);
    std::vector<Tick> given;
    for (const double value : axis.ticks) {
        if (range.contains(value)) given.push_back({value, labelText(value, axis.whole ? 7 : 3)});
    }
    if (given.size() >= std::min<std::size_t>(2, axis.ticks.size()) && !given.empty() && std::ssize(given) <= most + 1)
        return given;
    const auto first = axis.log ? static_cast<int>(std::ceil(std::log10(range.low))) : 0;
    const auto last = axis.log ? static_cast<int>(std::floor(std::log10(range.high))) : 0;
    if (!axis.log || range.high < 5 * range.low) return linearTicks(range, most, axis.whole);
    std::vector<Tick> ticks;
    if (last <= first) {
        for (const std::vector<double>& mantissas : {std::vector<double>{1, 3}, {1, 2, 5}}) {
            if (std::ssize(ticks) >= std::min(most, 3)) break;
            ticks.clear();
            for (int exponent = first - 1; exponent <= last; ++exponent) {
                for (const double mantissa : mantissas) {
                    const double value = mantissa * std::pow(10, exponent);
                    if (range.contains(value)) ticks.push_back({value, labelText(value)});
                }
            }
        }
        return ticks;
    }
    const int stride = (last - first + most - 1) / most;
    for (int exponent = last; exponent >= first; exponent -= stride) {
        ticks.insert(ticks.begin(), {std::pow(10, exponent), powerOfTen(exponent)});
    }
    return ticks;
}

std::string countText(double count) {
    return withThousands(fmt::format("{:.0f}", count));
}

double roundestIn(Interval range) {
    if (range.contains(0)) return 0;
    const double first = std::ceil(std::log10(std::max(std::abs(range.low), std::abs(range.high))));
    for (int digits = 0; digits < 15; ++digits) {
        for (const double share : {1.0, 0.5, 0.2}) {
            const double unit = share * std::pow(10, first - digits);
            if (const double value = unit * std::round(range.centre() / unit); range.contains(value)) return value;
        }
    }
    return range.centre();
}

}  // namespace sodalab
