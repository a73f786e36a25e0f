#pragma once

#include <cstdint>
#include <vector>

#include <algorithm>
#include "core/support/random.h"
#include "core/support/vec2.h"

namespace sodalab {

/// One interval for each dimension.
using Box = std::vector<Interval>;

inline Vec2 clampTo(const Box& box, const Vec2& point) {
    return {box.empty() ? 0 : std::clamp(point[0], box[0].low, box[0].high),
            box.size() < 2 ? 0 : std::clamp(point[1], box[1].low, box[1].high)};
}

/// Coordinates that the box lacks are passed over.
inline bool contains(const Box& box, std::span<const double> point) {
    for (std::size_t k = 0; k < box.size(); ++k) {
        if (!box[k].contains(point[k])) return false;
    }
    return true;
}

/// `perSide` evenly spaced points along each side, edges included; the first coordinate runs fastest.
std::vector<Vec2> gridOver(const Box& box, int perSide);

/// Where a player may stand, in any number of dimensions. With no adversary, y's set is None: the single point 0.
class Set {
public:
    enum class Shape : std::uint8_t { None, Free, Walled, Ball, Simplex };

    Set() = default;
    /// Nothing is projected. `range` is what is drawn and searched, if anything is.
    static Set free(std::size_t dimensions, Box range = {});
    static Set box(Box sides);
    static Set ball(const std::vector<double>& centre, double radius);
    /// The probabilities of so many choices.
    static Set simplex(int corners);

    Shape shape() const { return shape_; }
    int dimensions() const { return static_cast<int>(centre_.size()); }
    /// Of the space that it spans: one fewer for a simplex.
    int freeDimensions() const { return dimensions() - (shape_ == Shape::Simplex ? 1 : 0); }
    bool confines() const { return shape_ > Shape::Free; }
    /// What a search runs over: the set, or for a free player its range.
    Set searched() const { return shape_ == Shape::Free ? box(bounds_) : *this; }
    /// The least box that holds the set.
    const Box& bounds() const { return bounds_; }
    const std::vector<double>& wholeCentre() const { return centre_; }
    double radius() const { return radius_; }
    double diameter() const;
    /// The Euclidean projection P.
    void projectInPlace(std::span<double> point) const;
    /// Where a step was aimed, for a picture. Inside a simplex P only restores the sum, and no wall is met.
    std::span<const double> aimOf(std::span<const double> landing, std::span<const double> unprojected) const {
        return shape_ == Shape::Simplex && std::ranges::min(landing) > 0 ? landing : unprojected;
    }
    /// The point at which slope·point is least, over the bounds for a free player. Slopes within `slack` count as
    /// equal, and a tie goes to the point nearest the centre.
    void lowestAlong(std::span<const double> slope, double slack, std::span<double> point) const;
    /// A random point of the set, or with `extreme` one of its corners or of its sphere.
    void drawPoint(const DrawKey& key, bool extreme, std::span<double> point) const;
    /// ‖ℓ·(x − P(x − g/ℓ))‖², which is ‖g‖² where the projection does not bite (ruling 17).
    double projectedSlopeSquared(std::span<const double> x, std::span<const double> slope, double ell) const;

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
