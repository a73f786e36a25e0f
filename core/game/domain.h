#pragma once

#include <cstdint>
#include <vector>

#include <algorithm>
#include "core/support/vec2.h"

namespace sodalab {

/// One interval for each dimension.
using Box = std::vector<Interval>;

Vec2 centreOf(const Box& box);
inline Vec2 clampTo(const Box& box, const Vec2& point) {
    return {box.empty() ? 0 : std::clamp(point[0], box[0].low, box[0].high),
            box.size() < 2 ? 0 : std::clamp(point[1], box[1].low, box[1].high)};
}

inline bool contains(const Box& box, const Vec2& point) {
    const Vec2 inside = clampTo(box, point);
    return inside[0] == point[0] && inside[1] == point[1];
}
/// `perSide` evenly spaced points along each side, edges included; the first coordinate runs fastest.
std::vector<Vec2> gridOver(const Box& box, int perSide);

/// The set Y: a box, a ball, or the single point 0 when there is no adversary.
class YSet {
public:
    enum class Shape : std::uint8_t { None, Sides, Ball };

    YSet() = default;
    static YSet box(Box sides);
    static YSet ball(const std::vector<double>& centre, double radius);

    Shape shape() const { return shape_; }
    int dimensions() const { return static_cast<int>(bounds_.size()); }
    bool isDisc() const { return shape_ == Shape::Ball && dimensions() == 2; }
    /// The least box that holds the set.
    const Box& bounds() const { return bounds_; }
    const Vec2& centre() const { return centre_; }
    double radius() const { return radius_; }
    double diameter() const;

    /// The Euclidean projection P.
    Vec2 project(const Vec2& y) const;
    /// A grid over the bounds, projected onto the set.
    std::vector<Vec2> grid(int perSide) const;

    bool operator==(const YSet&) const = default;

private:
    Shape shape_ = Shape::None;
    Box bounds_;
    Vec2 centre_{};
    double radius_ = 0;
};

}  // namespace sodalab
