#pragma once

#include "core/run/run.h"

namespace sodalab {

/// One condition of a step's goal, such as "regret < 0.5".
struct Condition {
    enum class Relation : std::uint8_t { Below, AtMost, Equal, AtLeast, Above };

    std::string name;     // a measure's column, or the key of a setting that has a slider
    std::string label{};  // of a measure; empty for a setting
    Relation relation = Relation::Equal;
    double bound = 0;
    double value = undefined;  // once it is judged

    const char* sign() const;
    /// Never with an undefined value, as that of a learner that diverged.
    bool holds() const;
};

/// A goal as one learner stands to it.
struct GoalState {
    std::vector<Condition> conditions;
    std::string learner{};  // its label; empty if the run shows no other

    bool isMet() const { return !conditions.empty() && std::ranges::all_of(conditions, &Condition::holds); }
};

/// None for a step with no goal. Throws an InputError with no place.
std::vector<Condition> conditionsOf(const LessonStep& step, const Scenario& scenario);

/// For the learner that the step names, or else the shown one that meets the most conditions. It measures what the run
/// lacks for that.
GoalState judge(std::vector<Condition> conditions, const std::string& learner, const Run& run, const Job& job = {});

/// Runs each step that has an answer. Throws InputError if the answer misses its goal.
void checkAnswers(const Scenario& lesson, const Job& job = {});

}  // namespace sodalab
