#pragma once

#include "core/game/noise.h"
#include "core/learner/oracle.h"
#include "core/vector/probe.h"

namespace sodalab {

/// A vector game as a learner sees it.
class VectorOracle final : public Oracle {
public:
    using Noise = VectorNoise;
    using Seen = Oracle;

    VectorOracle(const VectorWindow& window, const Set& xSet, const Set& ySet, Noise noise, const Job& job = {})
        : probe_(window, job), xSet_(xSet), ySet_(ySet), noise_(std::move(noise)) {}

    static Vector toVector(std::span<const double> value) { return asCoordinates(value); }
    const Noise& noise() const { return noise_; }

    bool hasAdversary() const override { return ySet_.dimensions() > 0; }
    bool isNoisy() const override { return noise_.isOn(); }
    void setRound(int t) override { round_ = t; }
    void gradient(const Point& at, Point& slope) override {
        probe_.place(round_, at.x, at.y);
        probe_.slopes(slope.x, slope.y);
    }
    void gradientY(const Point& at, Vector& slope) override {
        probe_.place(round_, at.x, at.y);
        slope = probe_.slopeY();
    }
    void slideEstimate(const Point& at, Point& estimate) override {
        noise_.slide(round_);
        noisyGradient(at, estimate);
    }
    void redrawEstimate(const Point& at, int iteration, Point& estimate) override {
        noise_.redraw(round_, iteration);
        noisyGradient(at, estimate);
    }
    void project(Vector& y) const override { ySet_.projectInPlace(entriesOf(y)); }
    bool confinesX() const override { return xSet_.confines(); }
    void projectX(Vector& x) const override { xSet_.projectInPlace(entriesOf(x)); }

private:
    void noisyGradient(const Point& at, Point& estimate) {
        gradient(at, estimate);
        if (!noise_.isOn()) return;
        std::size_t k = 0;
        for (double& entry : entriesOf(estimate.x)) entry += noise_.inEstimate(k++);
        for (double& entry : entriesOf(estimate.y)) entry += noise_.inEstimate(k++);
    }

    Probe probe_;
    const Set& xSet_;
    const Set& ySet_;
    Noise noise_;
    int round_ = 1;
};

}  // namespace sodalab
