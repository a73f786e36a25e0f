#pragma once

#include <cstdint>
#include <vector>

#include <algorithm>
#include "core/support/vec2.h"

namespace sodalab {

/// One interval for each dimension.
using Box = std::vector<Interval>;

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

/// Where a player may stand, in any number of dimensions. With no adversary, y's set is None: the single point 0.
class Set {
public:
    enum class Shape : std::uint8_t { None, Free, Walled, Ball };

    Set() = default;
    /// Nothing is projected. `range` is what is drawn and searched, if anything is.
    static Set free(std::size_t dimensions, Box range = {});
    static Set box(Box sides);
    static Set ball(const std::vector<double>& centre, double radius);

    Shape shape() const { return shape_; }
    int dimensions() const { return static_cast<int>(centre_.size()); }
    /// The least box that holds the set.
    const Box& bounds() const { return bounds_; }
    const std::vector<double>& wholeCentre() const { return centre_; }
    double radius() const { return radius_; }
    double diameter() const;
    /// The Euclidean projection P.
    void projectInPlace(std::span<double> point) const;

    // These serve sets of up to two dimensions.
    bool isDisc() const { return shape_ == Shape::Ball && dimensions() == 2; }
    Vec2 centre() const { return firstTwo(centre_); }
    Vec2 project(Vec2 point) const;
    /// A grid over the bounds, projected onto the set.
    std::vector<Vec2> grid(int perSide) const;

    bool operator==(const Set&) const = default;

private:
    Shape shape_ = Shape::None;
    Box bounds_;
    std::vector<double> centre_;
    double radius_ = 0;
};

}  // namespace sodalab
