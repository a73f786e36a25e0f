#include "core/metrics/climb.h"

namespace sodalab {
namespace {

constexpr int mostSteps = 200;
constexpr double newtonTolerance = 1e-8;  // Newton's method squares the error, so such a step ends at full precision
constexpr double halvingTolerance = 1e-14;

}  // namespace

Climb::Climb(const Set& set, const Vec2& start, double reach) : trial(start), set_(&set), accepted_(start) {
    const Interval side = set.bounds()[0];
    bracket_ = {std::max(side.low, start[0] - reach), std::min(side.high, start[0] + reach)};
}

bool Climb::isTiny(const Vec2& from, const Vec2& to, double share) const {
    const double scale = std::abs(from[0]) + std::abs(from[1]) + std::min(1.0, set_->bounds()[0].width());
    return std::abs(to[0] - from[0]) + std::abs(to[1] - from[1]) <= share * scale;
}

void Climb::advance(double value, const Vec2& gradient, Curvature curvature, bool exactModel) {
    if (done) return;
    if (set_->dimensions() == 1) {
        advanceOnLine(std::isnan(value) ? undefined : gradient[0], curvature.h11, exactModel);
    } else {
        advanceInPlane(value, gradient, curvature, exactModel);
    }
    if (++steps_ == mostSteps && !done) {
        trial = accepted_;
        done = true;
    }
}

// The slope's sign shrinks a bracket, so this also finds a maximum at a corner, where Newton's method alone would
// cycle.
void Climb::advanceOnLine(double slope, double curvature, bool exactModel) {
    const double y = trial[0];
    if (std::isnan(slope)) {  // outside f's domain: back towards the last point inside it
        slope = accepted_[0] - y;
        curvature = 0;
    } else {
        accepted_ = trial;
    }
    if (slope == 0) {
        done = true;
        return;
    }
    (slope > 0 ? bracket_.low : bracket_.high) = y;
    (slope > 0 ? lowTried_ : highTried_) = true;

    const bool trustNewton = curvature < 0 && std::isfinite(curvature) && (steps_ < 16 || steps_ % 2 == 0);
    const double newton = trustNewton ? y - slope / curvature : slope * infinity;
    trial[0] = std::clamp(newton, bracket_.low, bracket_.high);
    if (trustNewton && (exactModel || isTiny({y, 0}, {newton, 0}, newtonTolerance))) {
        done = true;
    } else if (isTiny({bracket_.low, 0}, {bracket_.high, 0}, halvingTolerance)) {
        trial = accepted_;
        done = true;
    } else if (!bracket_.contains(newton) && (slope > 0 ? highTried_ : lowTried_)) {
        trial[0] = bracket_.centre();
    }
}

void Climb::advanceInPlane(double value, const Vec2& gradient, Curvature curvature, bool exactModel) {
    const bool higher = value >= acceptedValue_ - 1e-14 * std::abs(value);
    if (higher && isFinite(gradient)) {
        accepted_ = trial;
        acceptedValue_ = value;
        trial = quadraticStep(*set_, accepted_, gradient, curvature);
        done = exactModel || isTiny(accepted_, trial, newtonTolerance);
    } else if (isTiny(accepted_, trial, halvingTolerance) || !isFinite(trial)) {
        trial = accepted_;
        done = true;
    } else {
        trial = {(trial[0] + accepted_[0]) / 2, (trial[1] + accepted_[1]) / 2};
    }
}

}  // namespace sodalab
