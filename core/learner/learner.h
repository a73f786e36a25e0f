#pragma once

#include <optional>

#include "core/learner/options.h"
#include "core/learner/oracle.h"

namespace sodalab {

/// The inner loop that the algorithms share: x descends, y ascends, the stop test decides. It can be driven a half-step
/// at a time. A learner knows no formula, metric or dimension.
class Learner {
public:
    Learner(Oracle& oracle, const LearnerOptions& options, const Point& start);
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;
    virtual ~Learner() = default;

    /// Plays the present point and sees f_t.
    void beginRound(int t);
    /// x's move, or y's move followed by the stop test.
    void halfStep();
    /// Up to the end of the present iteration.
    void iterate();
    void finishRound();

    /// Empty while the round goes on.
    std::optional<Status> status() const { return status_; }
    const Point& point() const { return point_; }
    /// Where the last ascent step led before the projection.
    const Vector& unprojectedY() const { return unprojected_; }
    const StopValue& stopValue() const { return stop_; }
    int iterations() const { return iterations_; }
    /// Spent in this round, as the paper's algorithm would spend them (ruling 9).
    std::int64_t gradientCalls() const;
    virtual double threshold() const;
    /// The point that the last iteration took its gradient from, if that was not where it stood.
    virtual const Point* lookAhead() const { return nullptr; }
    /// What the learner carries from round to round besides its point, if anything. Restoring it makes replay exact.
    virtual Point* memory() { return nullptr; }

protected:
    /// Sets slope_ for a new round. Returns whether the stop test comes before the first iteration.
    virtual bool open();
    /// Turns slope_ into the direction of the coming iteration.
    virtual void aim() {}
    /// Moves y, and leaves in slope_ the gradient at the new point. By default y steps along slope_ as x did.
    virtual void ascend();
    /// For counting gradient calls.
    virtual int ascentsPerIteration() const { return 1; }
    virtual int gradientsPerStep() const { return 1; }
    virtual int openingCalls() const { return 0; }
    virtual double gapWeight() const { return 1; }

    /// y ← P(y + η_y·slope_.y)
    void stepY();
    int round() const { return round_; }
    bool hasAdversary() const { return point_.y.size() > 0; }

    Oracle& oracle_;
    LearnerOptions options_;
    Point point_;
    Point slope_;

private:
    void test(bool mayStop);

    Vector unprojected_;
    Vector target_;  // the stop test's ascent step, before and after the projection
    Vector probe_;
    StopValue stop_;
    std::optional<Status> status_;
    int round_ = 0;
    int iterations_ = 0;
    bool descended_ = false;
};

}  // namespace sodalab
