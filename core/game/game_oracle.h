#pragma once

#include "core/game/game.h"
#include "core/game/noise.h"
#include "core/learner/oracle.h"
#include "core/tape/point_runner.h"

namespace sodalab {

Vector toVector(const Vec2& value, int dimensions);
Vec2 toVec2(const Vector& value);

/// A formula game as a learner sees it.
class GameOracle final : public Oracle {
public:
    GameOracle(const WindowedGame& game, const WindowNoise& noise);

    void setRound(int t) override;
    void gradient(const Point& at, Point& slope) override;
    void gradientY(const Point& at, Vector& slope) override;
    void slideEstimate(const Point& at, Point& estimate) override;
    void redrawEstimate(const Point& at, int iteration, Point& estimate) override;
    void project(Vector& y) const override;

    NoiseState& noiseState() { return noise_.state; }

private:
    void noisyGradient(const Point& at, Point& estimate);

    const YSet& ySet_;
    PointRunner runner_;
    WindowNoise noise_;
    int round_ = 0;
};

}  // namespace sodalab
