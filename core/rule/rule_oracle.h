#pragma once

#include <span>

#include "core/support/vec2.h"

namespace sodalab {

class PointRunner;

/// What a rule sees of a game. Where f is undefined, a gradient in x is not finite. To stop a long round, throw from
/// any member. One for each thread.
class RuleOracle {
public:
    using In = std::span<const double>;
    using Out = std::span<double>;

    /// A game in one dimension a side whose gradients are machine code, which a rule's own code can call.
    struct Line {
        PointRunner* runner = nullptr;
        Interval xSide{};
        Interval ySide{};
    };

    virtual ~RuleOracle() = default;

    virtual void setRound(int t) = 0;
    /// Of F_{t,w}, or with a round i from 1 to t, of f_i. An empty result is not wanted.
    virtual void gradient(In x, In y, int i, Out inX, Out inY) = 0;
    /// Of F_{t,w}. The direction and the product have x's coordinates and then y's.
    virtual void hessianTimes(In x, In y, In direction, Out product) = 0;
    virtual void project(bool ofX, Out point) const = 0;
    virtual Line line() { return {}; }
};

}  // namespace sodalab
