#include "core/measures/measure.h"
#include "core/run/theorems.h"

namespace sodalab {

/// What the rounds cost, and how they ended.
void addWork(Measures& all, const Traits& /*traits*/) {
    const auto spent = [](std::int64_t Path::*count) {
        return [count](const LearnerRun& of) {
            return of.path().diverged() ? undefined : static_cast<double>(of.path().*count);
        };
    };
    all.push_back(
        {.key = "stop_value", .inRound = [](const LearnerRun& of, int t) { return of.path().ends[t - 1].stopValue; }});
    all.push_back({.key = "threshold", .inRound = [](const LearnerRun& of, int) { return of.path().threshold; }});
    // Iterations ≲ wT/δ², each of which takes w gradient calls.
    all.push_back({.key = "iterations",
                   .label = "iterations",
                   .form = Measure::Form::Count,
                   .inRound = [](const LearnerRun& of, int t) { return of.path().ends[t - 1].iterations; },
                   .total = spent(&Path::iterations),
                   .heading = "iterations",
                   .rank = 2,
                   .theorem = Bounded::Iterations,
                   .powers = {{"window", 1}, {"delta", -2}, {"rounds", 1}}});
    all.push_back(
        {.key = gradientCallsKey,
         .label = "gradient calls",
         .form = Measure::Form::Count,
         .inRound = [](const LearnerRun& of, int t) { return static_cast<double>(of.path().gradientCallsIn(t)); },
         .total = spent(&Path::gradientCalls),
         .heading = "gradient calls",
         .rank = 2,
         .theorem = Bounded::Iterations,
         .powers = {{"window", 2}, {"delta", -2}, {"rounds", 1}}});
    all.push_back({.key = "capped_rounds",
                   .label = "capped rounds",
                   .form = Measure::Form::Tally,
                   .total = [](const LearnerRun& of) { return of.path().cappedRounds; }});
    all.push_back({.key = "status",
                   .label = "share not capped or diverged",
                   .form = Measure::Form::Fate,
                   .total = [](const LearnerRun& of) { return of.path().worst() >= Status::Stepped ? 1 : 0; }});
}

}  // namespace sodalab
