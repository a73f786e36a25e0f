#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include "core/learner/method.h"
#include "core/learner/oracle.h"

namespace sodalab {

/// What a method works on.
template <class AnyOracle>
struct LearnerState {
    using Point = typename AnyOracle::Point;

    /// y ← P(y + η_y·slope.y)
    void stepY() {
        point.y += options.etaY * slope.y;
        unprojectedY = point.y;
        oracle.project(point.y);
    }

    /// x ← P_X(x), if x has a set. An oracle that does not derive from Oracle may lack the members for it.
    void confine(typename AnyOracle::Vector& x) const {
        if constexpr (requires { oracle.confinesX(); }) {
            if (confinesX) oracle.projectX(x);
        }
    }

    AnyOracle& oracle;
    LearnerOptions options;

    Point point;
    Point slope = point;
    Point memory = point;  // the method's own
    typename AnyOracle::Vector unprojectedY = point.y;
    bool hasAdversary = oracle.hasAdversary();
    bool confinesX = [](const auto& asked) {
        if constexpr (requires { asked.confinesX(); }) {
            return asked.confinesX();
        } else {
            return false;
        }
    }(oracle);
    int round = 0;
    int iterations = 0;
};

/// The inner loop that the methods share: x descends, y ascends, the stop test decides. It can be driven a half-step at
/// a time. A learner knows no formula, metric or dimension.
template <class AnyOracle = Oracle>
class Learner {
public:
    using Point = typename AnyOracle::Point;
    using Vector = typename AnyOracle::Vector;

    Learner(const Method& method, AnyOracle& oracle, const LearnerOptions& options, const Point& start)
        : method_(method), state_{oracle, options, start}, target_(start), probe_(start) {
        std::visit(
            [&](auto chosen) {
                threshold_ = options.threshold(chosen.thresholdDivisor);
                cost_ = chosen.cost(options);
                looksAhead_ = chosen.looksAhead;
                remembers_ = chosen.remembers;
            },
            method);
        if (!state_.hasAdversary) cost_.inY = cost_.openingInY = 0;
    }

    /// Plays the present point and sees f_t.
    void beginRound(int t) {
        state_.round = t;
        state_.iterations = 0;
        state_.unprojectedY = state_.point.y;
        descended_ = false;
        status_.reset();
        state_.oracle.setRound(t);
        std::visit([this](auto method) { test(method, method.open(state_)); }, method_);
    }

    /// x's move, or y's move followed by the stop test.
    void halfStep() {
        std::visit([this](auto method) { descended_ ? ascend(method) : descend(method); }, method_);
        descended_ = !descended_;
    }

    /// Up to the end of the present iteration.
    void iterate() {
        if (!descended_) halfStep();
        halfStep();
    }

    void finishRound() {
        if (descended_) halfStep();
        std::visit([this](auto method) { finish(method); }, method_);
    }

    /// From the next half-step on. Drive a learner whose steps change within a round by iterate().
    void setSteps(double etaX, double etaY) {
        state_.options.etaX = etaX;
        state_.options.etaY = etaY;
    }

    /// Empty while the round goes on.
    std::optional<Status> status() const { return status_; }
    const Point& point() const { return state_.point; }
    /// For a game in which y's coordinates come and go: those that are new are set before the round begins.
    Vector& y() { return state_.point.y; }
    /// Where the last descent step led before the projection.
    const Vector& unprojectedX() const {
        return state_.confinesX && state_.iterations > 0 ? unprojectedX_ : state_.point.x;
    }
    /// Where the last ascent step led before the projection.
    const Vector& unprojectedY() const { return state_.unprojectedY; }
    const StopValue& stopValue() const { return stopValue_; }
    int iterations() const { return state_.iterations; }
    double threshold() const { return threshold_; }
    /// The point that the last iteration took its gradient from, if that was not where it stood.
    const Point* lookAhead() const { return looksAhead_ && state_.iterations > 0 ? &state_.memory : nullptr; }
    /// What the learner carries from round to round besides its point, if anything. Restoring it makes replay exact.
    Point* memory() { return remembers_ ? &state_.memory : nullptr; }

    /// Spent in this round, as the paper's algorithm would spend them (ruling 9).
    std::int64_t gradientCalls() const {
        return cost_.calls(std::min(state_.round, state_.options.window), state_.iterations);
    }
    const GradientCost& cost() const { return cost_; }

private:
    void descend(auto method) {
        ++state_.iterations;
        method.aim(state_);
        state_.point.x -= state_.options.etaX * state_.slope.x;
        if (!state_.confinesX) return;
        unprojectedX_ = state_.point.x;
        state_.confine(state_.point.x);
    }

    void ascend(auto method) {
        method.ascend(state_);
        test(method, true);
    }

    /// Flattened, so that an oracle of a fixed size passes its numbers in registers.
    [[gnu::flatten, gnu::noinline]] void iterateUpTo(auto method, int last) {
        if (status_) return;
        do {
            descend(method);
            ascend(method);
        } while (!status_ && state_.iterations < last);
    }

    /// A round that comes back to the very same point repeats from there, and can only end at the cap. Whole turns of
    /// such a cycle are counted without being run, which changes no digit.
    void finish(auto method) {
        const LearnerOptions& options = state_.options;
        const bool repeats = options.steps == 0 && !method.remembers && !state_.oracle.isNoisy();
        iterateUpTo(method, repeats ? 100 : std::numeric_limits<int>::max());  // most rounds end before that
        // Brent's method: the point to come back to is renewed after ever longer stretches.
        for (int stretch = 16; !status_; stretch += stretch / 4) {
            const Point seen = state_.point;
            for (int length = 1; length <= stretch && !status_; ++length) {
                iterateUpTo(method, state_.iterations + 1);
                if (status_ || state_.point.x != seen.x || state_.point.y != seen.y) continue;
                state_.iterations += (options.maxInner - 1 - state_.iterations) / length * length;
                iterateUpTo(method, options.maxInner);
            }
        }
    }

    /// ‖point − P(point + step·slope)‖²/step²
    static double movedSquared(const Vector& point, const Vector& slope, double step, Vector& target, Vector& probe,
                               const auto& project) {
        target = point + step * slope;
        probe = target;
        project(probe);
        // Where the projection does not bite, it is the slope itself. Subtracting would lose a tiny step to rounding.
        return (probe.array() == target.array()).select(slope, (point - probe) / step).squaredNorm();
    }

    double gapSquared() {
        return movedSquared(state_.point.y, state_.slope.y, state_.options.etaY, target_.y, probe_.y,
                            [this](Vector& y) { state_.oracle.project(y); });
    }

    double slopeSquared() {
        if (!state_.confinesX) return state_.slope.x.squaredNorm();
        return movedSquared(state_.point.x, state_.slope.x, -state_.options.etaX, target_.x, probe_.x,
                            [this](Vector& x) { state_.confine(x); });
    }

    /// 0·∞ is undefined. A sum runs on several entries at once, which Eigen's allFinite does not.
    static bool isFinite(const Vector& vector) { return !std::isnan((0 * vector).sum()); }

    void test(auto method, bool mayStop) {
        constexpr double largestX = 1e100;  // ruling 12
        const LearnerOptions& options = state_.options;
        const Point& point = state_.point;
        const Point& slope = state_.slope;
        stopValue_ = {slopeSquared(),
                      options.kappa == 0 ? 0 : method.gapWeight * options.kappa * (options.kappa * gapSquared())};

        const bool inBounds = point.x.squaredNorm() <= largestX * largestX;
        if (!inBounds || std::isnan(stopValue_.total()) || !isFinite(slope.x) || !isFinite(slope.y)) {
            status_ = Status::Diverged;
        } else if (options.steps > 0) {
            if (state_.iterations >= options.steps) status_ = Status::Stepped;
        } else if (mayStop && stopValue_.total() <= threshold_) {
            status_ = Status::Converged;
        } else if (state_.iterations >= options.maxInner) {
            status_ = Status::Capped;
        }
    }

    Method method_;
    LearnerState<AnyOracle> state_;
    Point target_;  // the stop test's steps, before and after the projection
    Point probe_;
    Vector unprojectedX_ = state_.point.x;
    StopValue stopValue_;
    std::optional<Status> status_;
    GradientCost cost_;
    double threshold_ = 0;
    bool looksAhead_ = false;
    bool remembers_ = false;
    bool descended_ = false;
};

}  // namespace sodalab
