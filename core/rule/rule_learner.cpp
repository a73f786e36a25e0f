#include "core/rule/rule_learner.h"

#include <fmt/core.h>
#include <limits>
#include <tuple>
#include <utility>

namespace sodalab {

RuleLearner::RuleLearner(const RuleProgram& program, RuleOracle& oracle, const LearnerOptions& options,
                         const StepSchedules& schedules, RuleMachine::Options ofMachine)
    : machine(program, oracle, ofMachine),
      program_(program),
      options_(options),
      schedules_(schedules),
      stop_(std::move(ofMachine.stop)),
      threshold_(options.threshold(OnlineGda::thresholdDivisor)),
      isCounted_(program.countsIterations || schedules.changeInRound()),
      mayRepeat_(!isCounted_ && options.steps == 0 && !ofMachine.noise.isOn()) {}

void RuleLearner::prepare(int k) {
    machine[Cell::Iteration] = k;
    machine[Cell::Count] = static_cast<double>(before_ + k);
    std::tie(machine[Cell::EtaX], machine[Cell::EtaY]) = schedules_.at(options_, round_, k, before_ + k);
}

void RuleLearner::start(std::span<const double> x, std::span<const double> y, int t) {
    std::ranges::copy(x, machine[program_[Cell::X]].begin());
    std::ranges::copy(y, machine[program_[Cell::Y]].begin());
    machine.setRound(round_ = t, 1U << 31U);
    machine.calls = 0;
    status_.reset();
    prepare(1);
    machine.run(RuleProgram::start);
}

void RuleLearner::beginRound(int t) {
    before_ += std::exchange(iterations_, 0);
    if (status_) machine.calls = 0;
    status_.reset();
    machine.setRound(round_ = t);
    machine.firstUndefined = nullptr;
    prepare(1);
    machine.run(RuleProgram::opening);
    judge(false);
}

inline void RuleLearner::judge(bool hasIterated) {
    constexpr double largestX = 1e100;  // ruling 12
    const double stop = machine[Cell::StopX] + machine[Cell::StopY];
    if (!(machine[Cell::Health] <= largestX * largestX) || std::isnan(stop) || machine[Cell::OutsideX] > 0 ||
        machine[Cell::OutsideY] > 0) {
        status_ = Status::Diverged;
    } else if (options_.steps > 0) {
        if (iterations_ >= options_.steps) status_ = Status::Stepped;
    } else if (hasIterated && stop <= threshold_) {
        status_ = Status::Converged;
    } else if (iterations_ >= options_.maxInner) {
        status_ = Status::Capped;
    }
}

void RuleLearner::iterateUpTo(int last) {
    while (!status_ && iterations_ < last) {
        ++iterations_;
        if (isCounted_) prepare(iterations_);
        machine.run(RuleProgram::iteration);
        judge(true);
        throwIfCancelled(stop_);
    }
}

void RuleLearner::iterate() {
    machine.firstUndefined = nullptr;
    iterateUpTo(iterations_ + 1);
}

/// As in Learner::finish, but the memory must come back with the point.
void RuleLearner::finishRound() {
    iterateUpTo(mayRepeat_ ? 100 : std::numeric_limits<int>::max());
    for (int stretch = 16; !status_; stretch += stretch / 4) {
        const std::vector<double> seen = state();
        const std::int64_t calls = machine.calls;
        const auto isBack = [&] {
            auto old = seen.begin();
            return std::ranges::all_of(program_.state, [&](Place place) {
                const std::span<const double> now = machine[place];
                return std::equal(now.begin(), now.end(), std::exchange(old, old + std::ssize(now)));
            });
        };
        for (int length = 1; length <= stretch && !status_; ++length) {
            iterateUpTo(iterations_ + 1);
            if (status_ || !isBack()) continue;
            const int turns = (options_.maxInner - 1 - iterations_) / length;
            machine.calls += turns * (machine.calls - calls);
            iterations_ += turns * length;
            iterateUpTo(options_.maxInner);
        }
    }
}

std::string RuleLearner::whyDiverged() const {
    const RuleStep* step = machine.firstUndefined;
    const bool isSolve = step != nullptr && step->kind == RuleStep::Kind::Question && step->ask == Ask::Solve;
    for (const auto& [cell, player] : {std::pair(Cell::OutsideX, 'x'), {Cell::OutsideY, 'y'}}) {
        if (machine[cell] > 0)
            return fmt::format("the rule left {0} outside its set; end its line with proj_{0}(…)", player);
    }
    if (step == nullptr || step->line < 0 || (step->kind == RuleStep::Kind::Question && step->ask <= Ask::OneGradientY))
        return "";
    const Statement& statement = program_.lines[step->line].statement;
    return fmt::format("in line {} of its {}, {}", statement.line, statement.block,
                       isSolve ? "solve met a singular matrix" : "a value is undefined or infinite");
}

std::vector<double> RuleLearner::state() const {
    std::vector<double> all;
    addStateTo(all);
    return all;
}

void RuleLearner::addStateTo(std::vector<double>& all) const {
    for (const Place place : program_.state) std::ranges::copy(machine[place], std::back_inserter(all));
    all.push_back(static_cast<double>(before_ + iterations_));
}

void RuleLearner::restore(std::span<const double> state) {
    for (const Place place : program_.state) {
        std::ranges::copy(state.first(place.size), machine[place].begin());
        state = state.subspan(place.size);
    }
    before_ = static_cast<std::int64_t>(state.front());
    iterations_ = 0;
}

}  // namespace sodalab
