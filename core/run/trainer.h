#pragma once

#include "core/run/run.h"
#include "core/run/training_trace.h"

namespace sodalab {

/// Trains one learner a round at a time. If a round is cancelled, trace() is that of the rounds before it, and another
/// Trainer goes on from there to the very same numbers.
class Trainer {
public:
    /// `from` is empty, or comes from a plan that trains alike.
    Trainer(LearnerPlan plan, const Trace& from, std::optional<double> attackRadius, Job job);
    ~Trainer();

    bool isFinished() const { return training_.finished; }
    bool hasRoundsLeft() const { return !path_.diverged() && path_.rounds() < plan_.training->task.rounds; }
    int rounds() const { return path_.rounds(); }
    void playRound();
    /// On held-out samples, once no round is left.
    void test();
    Trace trace() const;

private:
    class Player;

    LearnerPlan plan_;
    std::optional<double> attackRadius_;
    Job job_;
    Path path_;
    std::vector<Score> scores_;
    TrainingTrace training_;
    std::unique_ptr<Player> player_;
    mutable Trace lastTrace_;  // empty once there is more to tell
};

/// Whether two plans for networks lead to the same numbers.
bool trainAlike(const LearnerPlan& a, const LearnerPlan& b);

}  // namespace sodalab
