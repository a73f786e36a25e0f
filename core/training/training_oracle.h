#pragma once

#include "core/learner/oracle.h"
#include "core/training/network_crew.h"
#include "core/training/training_game.h"

namespace sodalab {

/// Robust training as a learner sees it: an Oracle in single precision. y has a place for each sample of each round in
/// the window, and a new round takes the place of the one that leaves. Its slope is that of the sample's own term, not
/// divided by N·w. Without an adversary y is empty.
class TrainingOracle {
public:
    using Vector = Eigen::VectorXf;
    using Point = PointOf<Vector>;

    struct Options {
        int window = 1;
        int minibatch = 0;        // for the estimates
        bool needsSlopeY = true;  // whether gradient() must give it. A learner that alternates asks gradientY()
    };

    TrainingOracle(const TrainingGame& game, Options options, const Job& job);

    bool hasAdversary() const { return game_.hasAdversary(); }
    bool isNoisy() const { return options_.minibatch > 0; }
    void setRound(int t);
    void gradient(const Point& at, Point& slope);
    void gradientY(const Point& at, Vector& slope);
    /// Of F, or with a round i of the window, of f_i, whose slope in y is 0 at the other rounds' samples. Either target
    /// may be null.
    void gradientOf(int i, const Point& at, Vector* inX, Vector* inY);
    void slideEstimate(const Point& at, Point& estimate);
    void redrawEstimate(const Point& at, int iteration, Point& estimate);
    void project(Vector& y) const;

    /// The length of y.
    Eigen::Index ySize() const { return hasAdversary() ? originals_.size() : 0; }
    /// Where round t's samples begin in y.
    Eigen::Index placeOf(int t) const { return (t - 1) % rounds_ * roundSize(); }
    Eigen::Index roundSize() const { return Eigen::Index{game_.task.batch} * game_.data.size(); }
    /// The ξ_i of the present round's window, laid out as y is.
    const Vector& originals() const { return originals_; }
    const std::vector<int>& labels() const { return labels_; }
    /// The samples that the last estimate holds, round by round. A learner that is taken up again needs them back.
    std::vector<int>& held() { return held_; }

private:
    /// `weight` multiplies each sample's gradient in x. Either target may be null.
    void differentiate(const Point& at, std::span<const int> samples, double weight, Vector* inX, Vector* inY);
    void draw(int t, int iteration);
    void sumHeld(const Point& at, Point& slope);

    const TrainingGame& game_;
    Options options_;
    int rounds_;  // that y has places for
    int round_ = 0;
    Vector originals_;
    Vector low_;
    Vector high_;
    std::vector<int> labels_;
    std::vector<int> inWindow_;
    std::vector<int> held_;
    std::vector<Vector> shares_;  // of the gradient in x
    NetworkCrew crew_;
};

}  // namespace sodalab
