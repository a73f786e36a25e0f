#include "core/solver/descent.h"

namespace sodalab {

/// Shortens way_ until the value rises by no more than `allowance`. Returns false if no step is left.
bool Descent::searchLine(const Objective& objective, bool isQuadratic, double allowance) {
    const double rounding = 1e-15 * slope_.cwiseProduct(point_).lpNorm<1>();
    for (int attempt = 0; attempt < 60; ++attempt) {
        next_ = point_ + way_;
        objective.slope(next_, nextSlope_);
        const double first = slope_.dot(way_);
        const double last = nextSlope_.dot(way_);
        rise_ = (first + last) / 2;
        if (!isQuadratic) {
            // Near the bottom the values differ only by rounding, while the slopes still have their digits.
            nextValue_ = objective.value(next_);
            if (!(std::abs(nextValue_ - value_ - rise_) <= 1e-11 * std::abs(value_) + 1e3 * rounding))
                rise_ = nextValue_ - value_;
        }
        if (std::isfinite(rise_ + last) && rise_ <= allowance + 1e-4 * first + rounding) return true;
        way_ *= last > 0 && first < 0 && std::isfinite(last) ? std::clamp(first / (first - last), 0.01, 0.5) : 0.5;
    }
    return false;
}

Low Descent::from(const Objective& objective, const Set& set, const Coordinates& start, bool isQuadratic,
                  Limits limits) {
    const double size = set.diameter();
    point_ = start;
    set.projectInPlace(entriesOf(point_));
    slope_.resize(point_.size());
    nextSlope_.resize(point_.size());
    objective.slope(point_, slope_);
    value_ = isQuadratic ? 0 : objective.value(point_);
    if (!std::isfinite(value_) || !slope_.allFinite()) return {point_};

    const auto aim = [&](double step) {
        way_ = point_ - step * slope_;
        set.projectInPlace(entriesOf(way_));
        way_ -= point_;
    };
    std::array<double, 10> earlier{};  // the last values, less the present one
    double step = stiffness_ > 0 ? 1 / stiffness_ : 0.01 * size / slope_.norm();
    Coordinates best = point_;
    double leastShare = infinity;
    bool settled = false;
    for (int k = 0, bestAt = 0; k < limits.iterations; ++k) {
        // A simplex ignores a shift of all slopes, and without it a long step would lose digits.
        if (set.shape() == Set::Shape::Simplex) slope_.array() -= slope_.minCoeff();
        const double length = slope_.norm();
        step = std::min(step, 1e12 * size / length);
        if (length > 0) aim(stiffness_ > 0 ? 1 / stiffness_ : step);
        const double share = length > 0 ? way_.norm() / (point_.norm() + 1e-3 * size) : 0;
        if (share < leastShare) {
            leastShare = share;
            best = point_;
            bestAt = k;
        }
        // Rounding may keep the steps a little above the tolerance.
        const int patience = leastShare < 1e-14 ? 5 : bestAt + 30;
        settled = share <= limits.tolerance || (leastShare < 1e-11 && k > bestAt + patience);
        if (settled) break;
        aim(step);
        if (way_.norm() > limits.reach) way_ *= limits.reach / way_.norm();
        if (!searchLine(objective, isQuadratic, std::ranges::max(earlier)) || !(next_.norm() < 1e100)) {
            settled = leastShare < 1e-11;
            break;
        }

        const double bending = (nextSlope_ - slope_).dot(way_) / way_.squaredNorm();
        if (share > 1e-11 && std::isfinite(bending)) stiffness_ = std::max(stiffness_, std::abs(bending));
        step = bending > 0 ? 1 / bending : 10 * step;
        earlier[k % earlier.size()] = 0;
        for (double& value : earlier) value -= rise_;
        earlier[(k + 1) % earlier.size()] = 0;
        point_.swap(next_);
        slope_.swap(nextSlope_);
        value_ = nextValue_;
    }

    if (settled) point_ = best;
    set.projectInPlace(entriesOf(point_));
    return {point_, objective.value(point_), settled};
}

}  // namespace sodalab
