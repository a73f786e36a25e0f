#pragma once

#include <string>
#include <vector>

#include "ui/figures/figure.h"

namespace sodalab {

/// Gives each axis finite limits that are apart, and positive on a log axis: from the curves, where it has none.
void fitAxes(Figure& figure);

/// Keeps the earlier figure's fitted y limits while the new curves are still readable in them. A curve then moves when
/// a slider does, instead of its axis.
void holdAxis(Figure& figure, const Figure& earlier);

/// Between an axis's values and the share of the way along it.
class Scale {
public:
    Scale() = default;
    explicit Scale(const Axis& axis);

    /// Not finite for a value that has no place; −∞ for zero on a log axis.
    double share(double value) const { return ((log_ ? std::log10(value) : value) - start_) / length_; }
    double value(double share) const;

private:
    bool log_ = false;
    double start_ = 0;
    double length_ = 1;
};

struct Tick {
    double value;
    std::string label;  // in HTML
};

/// At most about `most` round values.
std::vector<Tick> ticksOf(const Axis& axis, int most);
/// A number for a label, with a true minus sign.
std::string labelText(double value, int digits = 3);
/// One number, or a pair in brackets.
std::string pointText(const Vec2& point, std::ptrdiff_t dimensions, int digits = 3);
/// A whole number with its thousands set off.
std::string countText(double count);

/// The number in the range that has the fewest digits.
double roundestIn(Interval range);

}  // namespace sodalab
