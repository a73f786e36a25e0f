#include "core/game/set.h"

namespace sodalab {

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

double Set::diameter() const {
    if (shape_ == Shape::Ball) return 2 * radius_;
    double diagonal = 0;
    for (const Interval& side : bounds_) diagonal = std::hypot(diagonal, side.width());
    return diagonal;
}

void Set::projectInPlace(std::span<double> point) const {
    if (shape_ == Shape::Free) return;
    if (shape_ == Shape::Walled || point.size() == 1) {
        for (std::size_t k = 0; k < point.size(); ++k) point[k] = std::clamp(point[k], bounds_[k].low, bounds_[k].high);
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
