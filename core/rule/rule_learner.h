#pragma once

#include "core/rule/rule_machine.h"
#include "core/rule/step_schedule.h"

namespace sodalab {

/// The inner loop of a learner that follows a rule. It is driven as a Learner is.
class RuleLearner {
public:
    /// The program, the oracle and the schedules outlive it.
    RuleLearner(const RuleProgram& program, RuleOracle& oracle, const LearnerOptions& options,
                const StepSchedules& schedules, RuleMachine::Options ofMachine);

    /// Runs `start` from the point, on F of this round. What it spends is charged to the next round.
    void start(std::span<const double> x, std::span<const double> y, int t = 1);
    /// Runs `each_round`.
    void beginRound(int t);
    void iterate();
    void finishRound();

    std::optional<Status> status() const { return status_; }
    std::span<const double> x() const { return machine[program_[Cell::X]]; }
    std::span<const double> y() const { return machine[program_[Cell::Y]]; }
    StopValue stopValue() const { return {machine[Cell::StopX], machine[Cell::StopY]}; }
    int iterations() const { return iterations_; }
    double threshold() const { return threshold_; }
    std::int64_t gradientCalls() const { return machine.calls; }
    /// What the rule itself is to blame for; "" if nothing. Only a machine that watches knows a line.
    std::string whyDiverged() const;

    /// All that lasts from round to round: x, y, the memory, and the count of iterations last.
    std::vector<double> state() const;
    void addStateTo(std::vector<double>& all) const;
    void restore(std::span<const double> state);

    RuleMachine machine;

private:
    void prepare(int k);
    void judge(bool hasIterated);
    void iterateUpTo(int last);

    const RuleProgram& program_;
    LearnerOptions options_;
    const StepSchedules& schedules_;
    std::stop_token stop_;
    double threshold_;
    bool isCounted_;  // an iteration depends on its number
    bool mayRepeat_;
    std::optional<Status> status_;
    int round_ = 1;
    int iterations_ = 0;
    std::int64_t before_ = 0;  // iterations of the earlier rounds
};

}  // namespace sodalab
