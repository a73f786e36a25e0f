#pragma once

#include <any>
#include <functional>
#include <string>
#include <vector>
#include "core/learner/options.h"
#include "core/support/vec2.h"

namespace sodalab {

/// Points of any one number of dimensions. They are kept as pairs of coordinates, which is what plots read.
class Points {
public:
    Points() = default;
    explicit Points(int dimensions) : stride_(std::max(1, (dimensions + 1) / 2)) {}

    std::size_t size() const { return pairs_.size() / stride_; }
    void reserve(std::size_t count) { pairs_.reserve(count * stride_); }
    void add(std::span<const double> point) {
        for (std::size_t k = 0; k < 2 * stride_; k += 2)
            pairs_.push_back(firstTwo(point.subspan(std::min(k, point.size()))));
    }

    /// Undefined if there is no such point.
    double coordinate(std::size_t point, int k) const {
        return point < size() ? pairs_[point * stride_ + k / 2][k % 2] : undefined;
    }
    /// A point's first two coordinates.
    const Vec2& operator[](std::size_t point) const { return pairs_[point * stride_]; }
    const Vec2& back() const { return (*this)[size() - 1]; }
    /// In up to two dimensions, the points themselves.
    std::span<const Vec2> pairs() const { return pairs_; }

    bool operator==(const Points&) const = default;

private:
    std::size_t stride_ = 1;
    std::vector<Vec2> pairs_;
};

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

/// The state after iteration k. x moves in the first half-step and y in the second. k = 0 is the point played.
struct Iterate {
    int k = 0;
    Vec2 x{};
    Vec2 y{};
    Vec2 unprojectedY{};
    StopValue stop{};
    Vec2 trialX{undefined, undefined};  // where extragradient looked ahead
    Vec2 trialY{undefined, undefined};
    std::vector<double> furtherX{};  // the coordinates after the first two
    std::vector<double> furtherY{};
};

using IterateSink = std::function<void(const Iterate&)>;

}  // namespace sodalab
