#pragma once

#include "core/run/run.h"
#include "ui/figures/figure.h"

namespace sodalab {

/// How playing time is spread over a run, in the window and in an animation.
class Pace {
public:
    explicit Pace(const Run& run);

    /// The same for every round, however many iterations it holds.
    double secondsForRound() const { return seconds_; }

    /// Of the learner that takes the most in this round, among those shown.
    int iterationsIn(int round) const;

    /// Where the playhead is when this share of the round's time has passed, and back again.
    Moment momentAt(int round, double share) const;
    double shareAt(Moment moment) const;

private:
    /// The half-step at which all motion has ended.
    double lastMoveIn(int round) const;

    std::vector<std::shared_ptr<const Path>> shown_;
    bool allAtOnce_ = true;
    double seconds_ = 0;
};

}  // namespace sodalab
