#pragma once

#include "core/measures/measure.h"

namespace sodalab {

struct Tuned {
    LearnerSpec learner;
    StepSizes steps;
    double value = 0;              // of the measure that it was tuned for
    std::optional<double> before;  // empty if the learner's present settings leave it capped or diverged
};

/// What a learner is tuned for. With a stop test, it is the gradient calls. With a fixed cost it is the sweep's
/// measure, or if that is none or a cost: the accuracy of a network, the regret of a strongly concave game, and else
/// the last gradient's norm.
Measure tuningMeasure(const Setup& setup, std::size_t learner);

/// The steps and the rule's parameters with the best value of that measure and no capped round, among those that a
/// search meets, so not always the best of all. A schedule is left alone, and so is a loop's count where the cost is
/// fixed. With a stop test, η_y stays within Lemma 8, because a huge one passes the test without finding anything.
/// Empty if nothing will do.
std::optional<Tuned> tuneLearner(const Setup& setup, std::size_t learner, const Job& job = {});

/// The steps that are numbers, and the rule's parameters, by their keys.
std::vector<std::pair<std::string, double>> tunedSettings(const Tuned& tuned, const Traits& traits);

}  // namespace sodalab
