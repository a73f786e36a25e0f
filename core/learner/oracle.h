#pragma once

#include <Eigen/Core>

namespace sodalab {

using Vector = Eigen::VectorXd;

/// A pair (x, y), or a gradient in both. y is empty when there is no adversary.
struct Point {
    Vector x;
    Vector y;
};

/// All that a learner sees of a game. Results go into vectors that already have the right size.
/// Where f is undefined, a gradient is not finite.
class Oracle {
public:
    virtual ~Oracle() = default;

    virtual void setRound(int t) = 0;
    /// ∇F_{t,w} in both players.
    virtual void gradient(const Point& at, Point& slope) = 0;
    virtual void gradientY(const Point& at, Vector& slope) = 0;
    /// Opens a round: G + (∇̃f_t − ∇̃f_{t−w})/w, where G is the last estimate and ∇̃f_{t−w} the sample that it holds.
    virtual void slideEstimate(const Point& at, Point& estimate) = 0;
    /// The mean of fresh samples of every ∇f_i in the window.
    virtual void redrawEstimate(const Point& at, int iteration, Point& estimate) = 0;
    virtual void project(Vector& y) const = 0;
};

}  // namespace sodalab
