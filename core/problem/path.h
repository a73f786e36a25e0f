#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "core/learner/options.h"
#include "core/support/points.h"
#include "core/support/vec2.h"

namespace sodalab {

/// How a round's inner loop ended.
struct RoundEnd {
    double stopValue = 0;
    int iterations = 0;
    Status status = Status::Converged;

    bool operator==(const RoundEnd&) const = default;
};

/// A learner's run, a few numbers for each round. Problem::replay gives the iterations back.
struct Path {
    Points x;  // x[t − 1] is played in round t, and the last is the end point. Empty unless the problem has points
    Points y;
    std::vector<RoundEnd> ends;
    std::any notes;         // the problem's own: what it needs to replay a round, or to go on
    std::size_t bytes = 0;  // about what a slow problem's notes hold
    double threshold = 0;
    GradientCost cost;
    std::vector<std::int64_t> calls;  // in each round, where they do not follow from the cost
    double largestEtaY = 0;           // with which a round's last stop test was made
    int window = 1;
    std::int64_t iterations = 0;
    std::int64_t gradientCalls = 0;
    int cappedRounds = 0;
    std::string whyDiverged;    // empty unless it did
    bool isRulesFault = false;  // that, and not its steps'
    bool givenUp = false;       // it ends early, because Patience ran out

    int rounds() const { return static_cast<int>(ends.size()); }
    std::int64_t gradientCallsIn(int t) const {
        return calls.empty() ? cost.calls(std::min(t, window), ends[t - 1].iterations) : calls[t - 1];
    }
    bool diverged() const { return !whyDiverged.empty(); }
    Status worst() const {
        if (ends.empty()) return Status::Converged;
        return cappedRounds > 0 && !diverged() ? Status::Capped : ends.back().status;
    }
};

/// The points of one iteration.
template <class Point>
struct IteratePoints {
    Point x{};
    Point y{};
    Point unprojectedX{};
    Point unprojectedY{};
    std::optional<std::pair<Point, Point>> trial{};  // where extragradient looked ahead
};

/// A value in a rule's line: a number, or else the first entries and the length of an array.
struct LineValue {
    Vec2 first{};
    double norm = 0;
    std::size_t size = 1;
};
using LineValues = std::vector<std::vector<LineValue>>;

/// The state after iteration k. x moves in the first half-step and y in the second. k = 0 is the point played.
struct Iterate : IteratePoints<Vec2> {
    int k = 0;
    StopValue stop{};
    std::shared_ptr<const IteratePoints<std::vector<double>>> whole{};  // where a player has more than two coordinates
    Vec2 steps{};                                                       // η_x and η_y
    std::shared_ptr<const LineValues> lines{};                          // of a rule, as each last ran
};

using IterateSink = std::function<void(const Iterate&)>;

}  // namespace sodalab
