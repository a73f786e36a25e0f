#include "core/metrics/cutting.h"

namespace sodalab {

Cutting::Cutting(const Set& set, const Vec2& start, double reach) : trial(start), best(start), set_(&set) {
    const Box& box = set.bounds();
    for (const Vec2& corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        polygon_.push_back(clampTo(
            box, {start[0] + corner[0] * reach * box[0].width(), start[1] + corner[1] * reach * box[1].width()}));
    }
}

void Cutting::advance(double value, const Vec2& gradient) {
    if (done) return;
    const bool first = cuts_ == 0;
    if (value >= bestValue_) {
        bestValue_ = value;
        best = trial;
    }
    const bool defined = std::isfinite(value) && isFinite(gradient);
    // On the crease itself the gradient is a convention, such as 0 for abs, and tells nothing.
    cut(trial, first ? Vec2{} : (defined ? gradient : Vec2{best[0] - trial[0], best[1] - trial[1]}));
    while (!done) {
        trial = centroid();
        const Vec2 inside = set_->project(trial);
        if (inside == trial) return;
        cut(inside, {inside[0] - trial[0], inside[1] - trial[1]});
    }
    trial = best;
}

void Cutting::cut(const Vec2& through, const Vec2& keptSide) {
    constexpr int mostCuts = 110;  // the area is then near the square of the rounding error
    const auto height = [&](const Vec2& p) {
        return (p[0] - through[0]) * keptSide[0] + (p[1] - through[1]) * keptSide[1];
    };
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        const Vec2& from = polygon_[i];
        const Vec2& to = polygon_[(i + 1) % polygon_.size()];
        if (height(from) >= 0) kept.push_back(from);
        if ((height(from) >= 0) == (height(to) >= 0)) continue;
        const double share = height(from) / (height(from) - height(to));
        kept.push_back({std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share)});
    }
    polygon_ = std::move(kept);
    done = ++cuts_ == mostCuts || polygon_.size() < 3;
}

Vec2 Cutting::centroid() const {
    const Vec2& origin = polygon_.front();
    Vec2 sum{};
    double area = 0;
    for (std::size_t i = 1; i + 1 < polygon_.size(); ++i) {
        const Vec2 a = {polygon_[i][0] - origin[0], polygon_[i][1] - origin[1]};
        const Vec2 b = {polygon_[i + 1][0] - origin[0], polygon_[i + 1][1] - origin[1]};
        const double piece = std::abs(a[0] * b[1] - a[1] * b[0]);
        sum = {sum[0] + piece * (a[0] + b[0]) / 3, sum[1] + piece * (a[1] + b[1]) / 3};
        area += piece;
    }
    return area > 0 ? Vec2{origin[0] + sum[0] / area, origin[1] + sum[1] / area} : origin;
}

}  // namespace sodalab
