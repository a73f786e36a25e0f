#pragma once

#include <algorithm>

#include "core/game/game.h"
#include "core/game/noise.h"
#include "core/learner/oracle.h"
#include "core/support/error.h"
#include "core/tape/point_runner.h"

namespace sodalab {

/// A formula game as a learner sees it: an Oracle whose x and y have `size` coordinates, 1 or 2. A coordinate that the
/// game lacks stays 0.
template <int size>
class GameOracle {
public:
    using Vector = Eigen::Matrix<double, size, 1>;
    using Point = PointOf<Vector>;

    GameOracle(const WindowedGame& game, const WindowNoise& noise, const Job& job = {})
        : game_(game.game()),
          runner_(game_.tape(Game::Program::Learner), game.tables(job)),
          noise_(noise),
          stop_(job.stop) {
        std::ranges::copy(game_.ySet().bounds(), sides_.begin());
    }

    static Vector toVector(const Vec2& value) { return Vector::Map(value.data()); }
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

    NoiseState& noiseState() { return noise_.state; }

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
        const NoiseVector noise = noise_.inEstimate();
        const int inX = game_.xDimensions();
        for (int k = 0; k < size; ++k) {
            if (k < inX) estimate.x[k] += noise[k];
            if (k < game_.yDimensions()) estimate.y[k] += noise[inX + k];
        }
    }

    const Game& game_;
    PointRunner runner_;
    WindowNoise noise_;
    std::stop_token stop_;
    const double& slopeY1_ = runner_.output(fullPass, 2);
    const double& slopeY2_ = runner_.output(fullPass, 3);
    const double& guard_ = runner_.output(fullPass, 4);
    std::array<Interval, 2> sides_{};
    bool onDisc_ = game_.ySet().isDisc();
    int round_ = 0;
};

}  // namespace sodalab
