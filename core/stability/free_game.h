#pragma once

#include "core/game/set.h"
#include "core/rule/rule_oracle.h"
#include "core/solver/dense.h"

namespace sodalab {

/// F in coordinates that are all free: those of x and then of y, with one fewer for a simplex. They keep lengths.
class FreeGame {
public:
    FreeGame(RuleOracle& oracle, const Set& xSet, const Set& ySet);

    Eigen::Index size() const { return std::ssize(bounds_); }
    Eigen::Index sizeOfX() const { return xSet_.freeDimensions(); }
    /// They hold both sets.
    const Box& bounds() const { return bounds_; }

    void gradient(const Coordinates& at, Coordinates& slope);
    Matrix hessian(const Coordinates& at);

    /// The players' own coordinates, one after the other, and back.
    const Coordinates& wholeOf(const Coordinates& at);
    Coordinates freeOf(const Coordinates& whole) const;

private:
    void spread(const Coordinates& free, Coordinates& whole) const;
    void gather(const Coordinates& whole, Coordinates& free) const;
    std::span<double> partOf(Coordinates& whole, bool ofX) const;

    RuleOracle& oracle_;
    const Set& xSet_;
    const Set& ySet_;
    Box bounds_;
    Coordinates origin_;
    Coordinates point_;
    Coordinates slope_;
};

}  // namespace sodalab
