#pragma once

#include "core/solver/descent.h"

namespace sodalab {

/// Finds the minimum of functions of one kind over one set, by the best method that suits them. A free set is searched
/// everywhere, which suits only a strongly convex function. One for each thread.
class Minimiser {
public:
    enum class Care : std::uint8_t {
        ForPictures,
        Nested,  // one of many searches within another
        Full,
    };

    Minimiser(Set set, Bend bend, Care care);

    /// A convex function's search starts from `hint`. Slopes of a linear one within `slack` are a tie.
    Low lowest(const Objective& objective, const Coordinates* hint = nullptr, double slack = 0);

    /// Whether the result is the minimum, and not only the best of a few descents.
    static bool isGlobal(const Set& set, Bend bend) { return isConvex(bend) || set.freeDimensions() <= 2; }

private:
    Low lowestOfConvex(const Objective& objective, const Coordinates& start);
    Low lowestOfSmooth(const Objective& objective, const Coordinates& start);
    Low lowestOnGrid(const Objective& objective);
    Low lowestNear(const Objective& objective, const Coordinates& start, double reach);
    Descent::Limits limits(int iterations, double reach = infinity) const;

    Set set_;
    Bend bend_;
    Care care_;
    Coordinates centre_;
    std::vector<Coordinates> starts_;  // a grid, or above two dimensions a few points
    int side_ = 0;                     // of the grid
    Descent descent_;
};

}  // namespace sodalab
