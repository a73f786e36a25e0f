#include "core/game/set.h"
#include <numeric>
#include <utility>

namespace sodalab {

namespace {

/// Lowers all entries by the one level that leaves those above it a sum of 1. Michelot's method: the level rises until
/// no entry drops out.
void projectOntoSimplex(std::span<double> point) {
    const double top = std::ranges::max(point);
    for (double& entry : point) entry -= top;  // or a large step would leave no digits for the 1
    double level = -1;
    for (std::size_t kept = point.size() + 1;;) {
        double sum = 0;
        std::size_t count = 0;
        for (const double entry : point) {
            if (entry <= level) continue;
            sum += entry;
            ++count;
        }
        level = (sum - 1) / static_cast<double>(count);
        if (count >= std::exchange(kept, count)) break;
    }
    for (double& entry : point) entry = std::max(entry - level, 0.0);
}

}  // namespace

std::vector<Vec2> gridOver(const Box& box, int perSide) {
    const auto along = [&](std::size_t k, int i) { return k < box.size() ? box[k].at(i / (perSide - 1.0)) : 0; };
    std::vector<Vec2> points;
    for (int j = 0; j < (box.size() == 2 ? perSide : 1); ++j) {
        for (int i = 0; i < (box.empty() ? 1 : perSide); ++i) points.push_back({along(0, i), along(1, j)});
    }
    return points;
}

Set Set::free(std::size_t dimensions, Box range) {
    Set set = box(std::move(range));
    set.shape_ = Shape::Free;
    set.centre_.resize(dimensions);
    return set;
}

Set Set::box(Box sides) {
    Set set;
    set.shape_ = Shape::Walled;
    for (const Interval& side : sides) set.centre_.push_back(side.centre());
    set.bounds_ = std::move(sides);
    return set;
}

Set Set::ball(const std::vector<double>& centre, double radius) {
    Set set;
    set.shape_ = Shape::Ball;
    set.radius_ = radius;
    set.centre_ = centre;
    for (const double middle : centre) set.bounds_.push_back({middle - radius, middle + radius});
    return set;
}

Set Set::simplex(int corners) {
    Set set = box(Box(corners, {0, 1}));
    set.shape_ = Shape::Simplex;
    std::ranges::fill(set.centre_, 1.0 / corners);
    return set;
}

double Set::diameter() const {
    if (shape_ == Shape::Ball) return 2 * radius_;
    if (shape_ == Shape::Simplex) return std::sqrt(2.0);
    double diagonal = 0;
    for (const Interval& side : bounds_) diagonal = std::hypot(diagonal, side.width());
    return diagonal;
}

void Set::projectInPlace(std::span<double> point) const {
    if (shape_ == Shape::Free) return;
    if (shape_ == Shape::Simplex) return projectOntoSimplex(point);
    if (shape_ == Shape::Walled || point.size() == 1) {
        for (std::size_t k = 0; k < point.size(); ++k)
            point[k] = std::min(std::max(point[k], bounds_[k].low), bounds_[k].high);  // std::clamp would branch
        return;
    }
    double squared = 0;
    for (std::size_t k = 0; k < point.size(); ++k) squared += (point[k] - centre_[k]) * (point[k] - centre_[k]);
    double distance = std::isfinite(squared) ? std::sqrt(squared) : 0;
    for (std::size_t k = 0; k < point.size() && !std::isfinite(squared); ++k)
        distance = std::hypot(distance, point[k] - centre_[k]);
    if (distance <= radius_) return;
    for (std::size_t k = 0; k < point.size(); ++k)
        point[k] = centre_[k] + (point[k] - centre_[k]) * (radius_ / distance);
}

void Set::lowestAlong(std::span<const double> slope, double slack, std::span<double> point) const {
    if (shape_ == Shape::Simplex) {
        const double least = std::ranges::min(slope);
        const auto ties = [&](double value) { return !(value > least + slack); };
        const auto count = static_cast<double>(std::ranges::count_if(slope, ties));
        std::ranges::transform(slope, point.begin(), [&](double value) { return ties(value) ? 1 / count : 0; });
        return;
    }
    const double length = std::sqrt(std::inner_product(slope.begin(), slope.end(), slope.begin(), 0.0));
    for (std::size_t k = 0; k < point.size(); ++k) {
        if (shape_ == Shape::Ball) {
            point[k] = centre_[k] - (length > slack ? radius_ * (slope[k] / length) : 0);
        } else {
            point[k] = std::abs(slope[k]) <= slack ? centre_[k] : (slope[k] > 0 ? bounds_[k].low : bounds_[k].high);
        }
    }
}

void Set::drawPoint(const DrawKey& key, bool extreme, std::span<double> point) const {
    std::vector<double> normal(point.size() + 1);
    fillNormal(key, normal);
    const auto share = [&](std::size_t k) { return std::erfc(normal[k] / std::sqrt(2.0)) / 2; };  // uniform
    lowestAlong(std::span(normal).first(point.size()), 0, point);
    if (extreme) return;
    double sum = 0;
    for (std::size_t k = 0; k < point.size(); ++k) {
        if (shape_ == Shape::Simplex) {
            sum += point[k] = -std::log(share(k));
        } else {
            point[k] =
                shape_ == Shape::Ball ? std::lerp(centre_[k], point[k], share(point.size())) : bounds_[k].at(share(k));
        }
    }
    for (std::size_t k = 0; k < point.size() && sum > 0; ++k) point[k] /= sum;
}

double Set::projectedSlopeSquared(std::span<const double> x, std::span<const double> slope, double ell) const {
    const double scale = ell > 0 ? ell : 1;
    std::vector<double> landing(confines() ? x.size() : 0);
    for (std::size_t k = 0; k < landing.size(); ++k) landing[k] = x[k] - slope[k] / scale;
    if (confines()) projectInPlace(landing);
    double sum = 0;
    for (std::size_t k = 0; k < slope.size(); ++k) {
        const bool bites = k < landing.size() && landing[k] != x[k] - slope[k] / scale && std::isfinite(slope[k]);
        const double part = bites ? scale * (x[k] - landing[k]) : slope[k];
        sum += part * part;
    }
    return sum;
}

Vec2 Set::project(Vec2 point) const {
    if (!isDisc()) return shape_ == Shape::Free ? point : clampTo(bounds_, point);
    projectInPlace(point);
    return point;
}

std::vector<Vec2> Set::grid(int perSide) const {
    std::vector<Vec2> points = gridOver(bounds_, perSide);
    for (Vec2& point : points) point = project(point);
    return points;
}

}  // namespace sodalab
