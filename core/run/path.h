#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/run/setup.h"

namespace sodalab {

/// How a round's inner loop ended.
struct RoundEnd {
    double stopValue = 0;
    int iterations = 0;
    Status status = Status::Converged;

    bool operator==(const RoundEnd&) const = default;
};

/// A learner's run, a few numbers for each round. The iterations are not kept: replayRound gives them back.
struct Path {
    std::vector<Vec2> x;  // x[t − 1] is played in round t; the last is the end point
    std::vector<Vec2> y;
    std::vector<RoundEnd> ends;
    std::vector<NoiseState> noise;            // as every 64th round begins, from the first on; empty without noise
    std::vector<std::array<Vec2, 2>> memory;  // Learner::memory() as each round begins; empty if it has none
    double threshold = 0;
    GradientCost cost;
    int window = 1;
    std::int64_t iterations = 0;
    std::int64_t gradientCalls = 0;
    int cappedRounds = 0;
    std::string whyDiverged;  // empty unless it did
    bool givenUp = false;     // it ends early, because Patience ran out

    int rounds() const { return static_cast<int>(ends.size()); }
    std::int64_t gradientCallsIn(int t) const { return cost.calls(std::min(t, window), ends[t - 1].iterations); }
    bool diverged() const { return !whyDiverged.empty(); }
    Status worst() const {
        if (ends.empty()) return Status::Converged;
        return cappedRounds > 0 && !diverged() ? Status::Capped : ends.back().status;
    }
};

/// When a search over many runs has seen enough of one.
struct Patience {
    bool endsAtCap = false;
    std::int64_t mostGradientCalls = std::numeric_limits<std::int64_t>::max();
};

Path runLearner(const LearnerPlan& plan, const Job& job = {}, Patience patience = {});

/// The state after iteration k. x moves in the first half-step and y in the second. k = 0 is the point played.
struct Iterate {
    int k = 0;
    Vec2 x{};
    Vec2 y{};
    Vec2 unprojectedY{};
    StopValue stop;
    Vec2 trialX{undefined, undefined};  // where extragradient looked ahead
    Vec2 trialY{undefined, undefined};
};

/// Runs round t again, exactly, noise included.
void replayRound(const LearnerPlan& plan, const Path& path, int t, const std::function<void(const Iterate&)>& visit,
                 const Job& job = {});

}  // namespace sodalab
