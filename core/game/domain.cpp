#include "core/game/domain.h"

#include <algorithm>

namespace sodalab {

Vec2 centreOf(const Box& box) {
    Vec2 centre{};
    for (std::size_t k = 0; k < box.size(); ++k) centre[k] = box[k].centre();
    return centre;
}

std::vector<Vec2> gridOver(const Box& box, int perSide) {
    const auto along = [&](std::size_t k, int i) { return k < box.size() ? box[k].at(i / (perSide - 1.0)) : 0; };
    std::vector<Vec2> points;
    for (int j = 0; j < (box.size() == 2 ? perSide : 1); ++j) {
        for (int i = 0; i < (box.empty() ? 1 : perSide); ++i) points.push_back({along(0, i), along(1, j)});
    }
    return points;
}

YSet YSet::box(Box sides) {
    YSet set;
    set.shape_ = Shape::Sides;
    set.centre_ = centreOf(sides);
    set.bounds_ = std::move(sides);
    return set;
}

YSet YSet::ball(const std::vector<double>& centre, double radius) {
    YSet set;
    set.shape_ = Shape::Ball;
    set.radius_ = radius;
    for (std::size_t k = 0; k < centre.size(); ++k) {
        set.centre_.at(k) = centre[k];
        set.bounds_.push_back({centre[k] - radius, centre[k] + radius});
    }
    return set;
}

double YSet::diameter() const {
    if (shape_ == Shape::Ball) return 2 * radius_;
    double diagonal = 0;
    for (const Interval& side : bounds_) diagonal = std::hypot(diagonal, side.width());
    return diagonal;
}

Vec2 YSet::project(const Vec2& y) const {
    if (!isDisc()) return clampTo(bounds_, y);
    const Vec2 offset = {y[0] - centre_[0], y[1] - centre_[1]};
    const double squared = squaredNorm(offset);
    const double distance = std::isfinite(squared) ? std::sqrt(squared) : std::hypot(offset[0], offset[1]);
    if (distance <= radius_) return y;
    return {centre_[0] + offset[0] * (radius_ / distance), centre_[1] + offset[1] * (radius_ / distance)};
}

std::vector<Vec2> YSet::grid(int perSide) const {
    std::vector<Vec2> points = gridOver(bounds_, perSide);
    for (Vec2& point : points) point = project(point);
    return points;
}

}  // namespace sodalab
