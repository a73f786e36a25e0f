#pragma once

#include "core/problem/problem.h"
#include "core/training/training_oracle.h"

namespace sodalab {

/// A learner on a network, on its fast path or by its rule.
class Trainee {
public:
    using Point = TrainingOracle::Point;

    virtual ~Trainee() = default;

    /// The oracle is in round t already, whose samples take their places in y. `before` counts the iterations so far.
    virtual void beginRound(int t, std::int64_t before) = 0;
    virtual void iterate() = 0;
    /// The round as far as it has come. It has no status while it goes on.
    virtual std::optional<Status> status() const = 0;
    virtual StopValue stopValue() const = 0;
    virtual int iterations() const = 0;
    virtual std::int64_t gradientCalls() const = 0;
    virtual const Point& point() = 0;
    virtual std::string whyDiverged() const { return ""; }

    /// What it carries from round to round besides its point.
    struct Memory {
        Point ofFastPath;
        std::vector<double> ofRule;
    };
    virtual Memory memory() = 0;
};

/// It refers to the plan and the oracle. Without a memory it begins anew.
std::unique_ptr<Trainee> traineeFor(const LearnerPlan& plan, TrainingOracle& oracle, const Trainee::Point& point,
                                    const Trainee::Memory* memory, const Job& job);

}  // namespace sodalab
