#include "core/learner/learner.h"

#include <algorithm>
#include <cmath>

namespace sodalab {
namespace {

constexpr double largestX = 1e100;  // ruling 12

}  // namespace

Learner::Learner(Oracle& oracle, const LearnerOptions& options, const Point& start)
    : oracle_(oracle),
      options_(options),
      point_(start),
      slope_(start),
      unprojected_(start.y),
      target_(start.y),
      probe_(start.y) {}

void Learner::beginRound(int t) {
    round_ = t;
    iterations_ = 0;
    descended_ = false;
    status_.reset();
    unprojected_ = point_.y;
    oracle_.setRound(t);
    test(open());
}

bool Learner::open() {
    oracle_.gradient(point_, slope_);
    return false;
}

void Learner::ascend() {
    stepY();
    oracle_.gradient(point_, slope_);
}

void Learner::halfStep() {
    if (descended_) {
        ascend();
        test(true);
    } else {
        ++iterations_;
        aim();
        point_.x -= options_.etaX * slope_.x;
    }
    descended_ = !descended_;
}

void Learner::iterate() {
    if (!descended_) halfStep();
    halfStep();
}

void Learner::finishRound() {
    while (!status_) iterate();
}

void Learner::stepY() {
    point_.y += options_.etaY * slope_.y;
    unprojected_ = point_.y;
    oracle_.project(point_.y);
}

void Learner::test(bool mayStop) {
    target_ = point_.y + options_.etaY * slope_.y;
    probe_ = target_;
    oracle_.project(probe_);
    // Where the projection does not bite, the gap is the slope itself. Subtracting would lose a tiny step to rounding.
    const double gapSquared =
        (probe_.array() == target_.array()).select(slope_.y, (point_.y - probe_) / options_.etaY).squaredNorm();
    stop_ = {slope_.x.squaredNorm(), gapWeight() * options_.kappa * (options_.kappa * gapSquared)};

    const bool inBounds = point_.x.squaredNorm() <= largestX * largestX;
    if (!inBounds || std::isnan(stop_.total()) || !slope_.x.allFinite() || !slope_.y.allFinite()) {
        status_ = Status::Diverged;
    } else if (options_.steps > 0) {
        if (iterations_ >= options_.steps) status_ = Status::Stepped;
    } else if (mayStop && stop_.total() <= threshold()) {
        status_ = Status::Converged;
    } else if (iterations_ >= options_.maxInner) {
        status_ = Status::Capped;
    }
}

double Learner::threshold() const {
    const double window = options_.window;
    return options_.delta * options_.delta / (2 * window * window);
}

std::int64_t Learner::gradientCalls() const {
    const std::int64_t functions = std::min(round_, options_.window);
    return openingCalls() +
           functions * iterations_ * gradientsPerStep() * (hasAdversary() ? 1 + ascentsPerIteration() : 1);
}

}  // namespace sodalab
