#pragma once

#include "core/problem/landscape.h"
#include "core/scenario/player_spec.h"
#include "ui/figures/figure.h"

namespace sodalab {

/// How one player's space lies on a plot, in one or two directions.
struct Arena {
    enum class Kind : std::uint8_t {
        Own,          // up to two coordinates
        Probability,  // the first of a simplex of two
        Triangle,     // a simplex of three
        Chosen,       // a slice along two chosen coordinates
        Directions,   // a slice along a path's two main directions
    };

    /// `chosen` is empty, or the numbers of a slice's two coordinates. A slice's directions come from the first path,
    /// and it has room for them all.
    Arena(char player, const PlayerSpec& spec, std::span<const double> chosen, std::span<const Points* const> paths);

    bool isSlice() const { return kind >= Kind::Chosen; }
    Vec2 locate(std::span<const double> point) const;
    /// The line or the plane through a point of the set.
    Slice through(std::span<const double> anchor) const;
    /// The point of the set that a place on that plane stands for.
    std::vector<double> pointAt(const Vec2& place, std::span<const double> anchor) const;
    /// False outside a triangle.
    bool shows(const Vec2& place) const;
    /// Gives a figure of both directions its axes, the edge of the set, and any corners.
    void frame(Figure& figure, const Box& limits) const;

    Kind kind = Kind::Own;
    Set set;
    Box box;                     // what is drawn, with a margin that shows a set's edge
    std::array<Axis, 2> axes{};  // with no limits

private:
    void layTriangle(char player, const PlayerSpec& spec);
    void layDirections(char player, std::span<const Points* const> paths);

    // A place is readers·point − offset, and moving it by 1 moves the point by its way.
    std::array<std::vector<double>, 2> ways_;
    std::array<std::vector<double>, 2> readers_;
    Vec2 offset_{};
    std::vector<Vec2> edge_;
    std::vector<Corner> corners_;
};

/// 0, 1 or 2.
inline int plotDimensionsOf(const Set& set) {
    return std::min(2, set.freeDimensions());
}

/// Whether each player moves along a line, so that one plane shows both.
inline bool hasJointPlane(const Problem& problem) {
    return plotDimensionsOf(problem.xSet) == 1 && plotDimensionsOf(problem.ySet) == 1;
}

/// A coordinate's label, or else its symbol, in HTML.
std::string coordinateTitle(char player, const PlayerSpec& spec, int k);
std::vector<Vec2> rectangle(Interval x, Interval y);

}  // namespace sodalab
