#pragma once

#include "core/formula/graph.h"
#include "core/rule/rule_inputs.h"

namespace sodalab {

/// A step size as a formula in t, k and count.
class StepSchedule {
public:
    /// `place` is for its messages. Throws FormulaError.
    StepSchedule(std::string place, std::string text, NamedNumbers numbers);

    /// Throws InputError if it is negative or undefined.
    double operator()(int t, int k, std::int64_t count) const;
    bool changesInRound() const { return changesInRound_; }
    bool operator==(const StepSchedule& other) const { return text_ == other.text_ && numbers_ == other.numbers_; }

private:
    std::string place_;
    std::string text_;
    NamedNumbers numbers_;
    std::vector<Node> nodes_;  // operands first, and numbered by their places here
    bool changesInRound_ = false;
};

/// A learner's two steps. Without a schedule, each is the number in its options.
struct StepSchedules {
    std::optional<StepSchedule> x;
    std::optional<StepSchedule> y;

    bool isAny() const { return x || y; }
    bool changeInRound() const { return (x && x->changesInRound()) || (y && y->changesInRound()); }
    /// In iteration k of round t, which is the run's `count`-th.
    std::pair<double, double> at(const LearnerOptions& options, int t, int k, std::int64_t count) const {
        return {x ? (*x)(t, k, count) : options.etaX, y ? (*y)(t, k, count) : options.etaY};
    }
    bool operator==(const StepSchedules&) const = default;
};

/// A method's auto_x or auto_y. `numbers` has SODA's steps and the game's constants. Throws FormulaError.
StepSchedule autoStepFormula(const MethodSpec& method, const std::string& text, NamedNumbers numbers);

}  // namespace sodalab
