#pragma once

#include <algorithm>

#include "core/game/game.h"
#include "core/game/noise.h"
#include "core/learner/oracle.h"
#include "core/support/error.h"
#include "core/tape/point_runner.h"

namespace sodalab {

/// A game in the plane as a learner sees it: an Oracle whose x and y have `size` coordinates, 1 or 2. A coordinate that
/// the game lacks stays 0.
template <int size>
class GameOracle {
public:
    using Vector = Eigen::Matrix<double, size, 1>;
    using Point = PointOf<Vector>;

    using Noise = PlanarNoise;
    using Seen = GameOracle;  // by a learner

    /// A set is free, or the game's own: for x, a box.
    GameOracle(const WindowedGame& game, const Set& xSet, const Set& ySet, const Noise& noise, const Job& job = {})
        : game_(game.game()),
          runner_(game_.tape(Game::Program::Learner), game.tables(job)),
          noise_(noise),
          stop_(job.stop) {
        std::ranges::copy(ySet.bounds(), sides_.begin());
        if (ySet.shape() == Set::Shape::Free) sides_.fill({-infinity, infinity});
        std::ranges::copy(xSet.bounds(), xSides_.begin());
        confinesX_ = xSet.confines();
    }

    static Vector toVector(std::span<const double> value) { return Vector::Map(firstTwo(value).data()); }
    static Vec2 toVec2(const Vector& value) { return {value[0], second(value)}; }

    bool hasAdversary() const { return game_.hasAdversary(); }
    bool isNoisy() const { return noise_.isOn(); }

    void setRound(int t) {
        round_ = t;
        runner_.setRound(t);
    }

    void gradient(const Point& at, Point& slope) {
        assign(slope.x, run(fullPass, at));
        assign(slope.y, {slopeY1_, slopeY2_});
        if (!std::isfinite(guard_)) [[unlikely]]
            slope.x[0] = undefined;
    }

    void gradientY(const Point& at, Vector& slope) { assign(slope, run(ascentPass, at)); }

    void slideEstimate(const Point& at, Point& estimate) {
        noise_.slide(round_);
        noisyGradient(at, estimate);
    }

    void redrawEstimate(const Point& at, int iteration, Point& estimate) {
        noise_.redraw(round_, iteration);
        noisyGradient(at, estimate);
    }

    void project(Vector& y) const {
        if (size == 2 && onDisc_) {
            y = toVector(game_.ySet().project(toVec2(y)));
            return;
        }
        for (int k = 0; k < size; ++k) y[k] = std::clamp(y[k], sides_[k].low, sides_[k].high);
    }

    bool confinesX() const { return confinesX_; }
    void projectX(Vector& x) const {
        for (int k = 0; k < size; ++k) x[k] = std::clamp(x[k], xSides_[k].low, xSides_[k].high);
    }

    const Noise& noise() const { return noise_; }

private:
    static constexpr std::size_t ascentPass = 0;
    static constexpr std::size_t fullPass = 1;

    static double second(const Vector& value) { return size == 2 ? value[size - 1] : 0; }

    static void assign(Vector& target, PointRunner::Pair values) {
        target[size - 1] = values.second;
        target[0] = values.first;
    }

    /// Reading the stop token makes the compiler reload all from memory, so it is done where the call has just done so.
    PointRunner::Pair run(std::size_t pass, const Point& at) {
        const PointRunner::Pair pair = runner_.run(pass, at.x[0], second(at.x), at.y[0], second(at.y));
        throwIfCancelled(stop_);
        return pair;
    }

    /// All the samples that an estimate holds were taken where the learner now stands, so their exact parts sum to ∇F.
    void noisyGradient(const Point& at, Point& estimate) {
        gradient(at, estimate);
        if (!noise_.isOn()) return;

        const int inX = game_.xDimensions();
        for (int k = 0; k < size; ++k) {
            if (k < inX) estimate.x[k] += noise_.inEstimate(k);
            if (k < game_.yDimensions()) estimate.y[k] += noise_.inEstimate(inX + k);
        }
    }

    const Game& game_;
    PointRunner runner_;
    Noise noise_;
    std::stop_token stop_;
    const double& slopeY1_ = runner_.output(fullPass, 2);
    const double& slopeY2_ = runner_.output(fullPass, 3);
    const double& guard_ = runner_.output(fullPass, 4);
    std::array<Interval, 2> sides_{};
    std::array<Interval, 2> xSides_{};
    bool confinesX_ = false;
    bool onDisc_ = game_.ySet().isDisc();
    int round_ = 0;
};

}  // namespace sodalab
