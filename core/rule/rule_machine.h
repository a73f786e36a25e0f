#pragma once

#include "core/game/noise.h"
#include "core/rule/rule_code.h"

namespace sodalab {

/// Runs a rule's blocks on its own memory. One for each thread.
class RuleMachine {
public:
    struct Options {
        int window = 1;
        VectorNoise noise;
        std::stop_token stop{};
        bool watches = false;  // for the first value that is not finite
    };

    RuleMachine(const RuleProgram& program, RuleOracle& oracle, Options options);

    std::span<double> operator[](Place place) { return {memory_.data() + place.offset, place.size}; }
    std::span<const double> operator[](Place place) const { return {memory_.data() + place.offset, place.size}; }
    /// The first cells are single numbers, and lie at their own index.
    double& operator[](Cell cell) { return memory_.data()[static_cast<std::size_t>(cell)]; }
    double operator[](Cell cell) const { return memory_.data()[static_cast<std::size_t>(cell)]; }

    /// `firstDraw` sets the noise of the start apart from that of round 1.
    void setRound(int t, unsigned firstDraw = 0);

    /// Throws InputError and Cancelled.
    void run(std::size_t block) {
        calls += callsOfBlock_[block];
        for (const auto& [function, step] : code_.blocks[block])
            function != nullptr ? function(memory_.data()) : interpret(*step);
    }

    std::int64_t calls = 0;
    const RuleStep* firstUndefined = nullptr;  // if it watches

private:
    void interpret(const RuleStep& step);
    void answer(const RuleStep& step);
    void loop(const RuleStep& step);
    void hessian(const RuleStep& step);
    void solve(const RuleStep& step);
    /// The i of f_i, or 0 before the first.
    int roundOf(const RuleStep& step) const;
    [[noreturn]] void refuse(const RuleStep& step, const std::string& problem) const;

    const RuleProgram& program_;
    RuleOracle& oracle_;
    Options options_;
    AlignedNumbers memory_;
    RuleCode code_;
    std::vector<std::int64_t> callsOfBlock_;
    std::vector<double> direction_;
    std::vector<double> product_;
    int round_ = 1;
    unsigned draws_ = 0;
    double passes_ = 1;  // of the loops that are open
};

}  // namespace sodalab
