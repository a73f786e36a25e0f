#pragma once

#include <Eigen/Core>

namespace sodalab {

/// A pair (x, y), or a gradient in both.
template <class Vector>
struct PointOf {
    Vector x;
    Vector y;
};

/// All that a learner sees of a game. Results go into vectors that already have the right size.
/// Where f is undefined, a gradient is not finite. To stop a long round, throw from any member.
///
/// Derive from it for a game in any number of dimensions. A class that only has the same members works too, and a
/// learner then calls it directly: GameOracle does so, with vectors of a fixed size.
class Oracle {
public:
    using Vector = Eigen::VectorXd;
    using Point = PointOf<Vector>;

    virtual ~Oracle() = default;

    virtual bool hasAdversary() const = 0;
    /// Whether an estimate depends on more than the point and the round.
    virtual bool isNoisy() const = 0;
    virtual void setRound(int t) = 0;
    /// ∇F_{t,w} in both players.
    virtual void gradient(const Point& at, Point& slope) = 0;
    virtual void gradientY(const Point& at, Vector& slope) = 0;
    /// Opens a round: G + (∇̃f_t − ∇̃f_{t−w})/w, where G is the last estimate and ∇̃f_{t−w} the sample that it holds.
    virtual void slideEstimate(const Point& at, Point& estimate) = 0;
    /// The mean of fresh samples of every ∇f_i in the window.
    virtual void redrawEstimate(const Point& at, int iteration, Point& estimate) = 0;
    virtual void project(Vector& y) const = 0;
    /// If x has a set too, say so and project onto it (ruling 17).
    virtual bool confinesX() const { return false; }
    virtual void projectX(Vector& /*x*/) const {}
};

}  // namespace sodalab
