#pragma once

#include "core/metrics/played_curvature.h"
#include "core/metrics/variation.h"
#include "core/problem/problem.h"
#include "core/run/guarantee.h"

namespace sodalab {

struct ClassicalTrace;

struct VariationTrace {
    std::shared_ptr<const std::vector<Variation>> overRange;
    std::vector<Variation> terms;
    std::vector<Variation> sums;  // V_x(t) and V_y(t)
    Effort effort = Effort::Refined;
    std::vector<PlayedCurvature> curvature;  // the other thing that only the bounds need
};

/// One learner's results. The parts are immutable and shared between runs that an edit left them equal in.
struct Trace {
    std::shared_ptr<const Path> path{};
    std::shared_ptr<const std::vector<Score>> scores{};
    bool isFinished = false;  // it has diverged or played every round, and the problem has concluded it
    std::shared_ptr<const VariationTrace> variation{};  // null until it is measured
    Guarantee guarantee{};
    std::shared_ptr<const ClassicalTrace> classical{};  // null until it is measured
};

/// Limits at which a sweep or the tuner ends a run early.
struct Patience {
    bool endsAtCap = false;
    std::int64_t mostGradientCalls = std::numeric_limits<std::int64_t>::max();
};

/// One learner's way through the rounds of any problem. After Cancelled, only trace() is of use.
class Course {
public:
    /// `from` is empty, or as much of another plan's trace as serves this one.
    explicit Course(LearnerPlan given, Trace from = {});
    Course(const Course&) = delete;  // its player refers to its path

    /// Until it is finished.
    const Path& path() const { return path_; }
    bool isFinished() const { return trace_.isFinished; }
    bool hasRoundsLeft() const {
        return !isFinished() && !path_.diverged() && !path_.givenUp && path_.rounds() < plan.problem->rounds;
    }

    /// The round loop: plays up to so many more.
    void play(int rounds, const Job& job, Patience patience = {});
    /// Once no round is left.
    void finish(const Job& job);
    const Trace& trace();

    const LearnerPlan plan;

private:
    Path path_;
    std::unique_ptr<Player> player_;
    Trace trace_;  // empty once there is more to tell
};

}  // namespace sodalab
