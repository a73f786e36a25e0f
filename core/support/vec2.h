#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace sodalab {

/// A point of a plot, or x or y in a game of up to two dimensions a side. A coordinate that is lacking is 0.
using Vec2 = std::array<double, 2>;

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

struct Interval {
    double low = 0;
    double high = 0;

    double width() const { return high - low; }
    double centre() const { return low + width() / 2; }
    bool contains(double value) const { return low <= value && value <= high; }
    /// The point a share of the way along; the ends are exact.
    double at(double share) const { return share == 1 ? high : low + share * width(); }
    bool operator==(const Interval&) const = default;
};

/// The products of two intervals' values. 0·∞ counts as 0, since an infinite end is no value.
inline Interval productOf(const Interval& a, const Interval& b) {
    const auto times = [](double p, double q) { return p == 0 || q == 0 ? 0 : p * q; };
    const double p = times(a.low, b.low);
    const double q = times(a.low, b.high);
    const double r = times(a.high, b.low);
    const double s = times(a.high, b.high);
    return {std::min(std::min(p, q), std::min(r, s)), std::max(std::max(p, q), std::max(r, s))};
}

inline Vec2 firstTwo(std::span<const double> point) {
    return {point.empty() ? 0 : point[0], point.size() > 1 ? point[1] : 0};
}

inline double squaredNorm(const Vec2& v) {
    return v[0] * v[0] + v[1] * v[1];
}

inline double squaredDistance(const Vec2& a, const Vec2& b) {
    return squaredNorm({a[0] - b[0], a[1] - b[1]});
}

inline bool isFinite(const Vec2& v) {
    return std::isfinite(v[0]) && std::isfinite(v[1]);
}

}  // namespace sodalab
