#pragma once

#include "core/run/setup.h"

namespace sodalab {

void addLearner(Scenario& scenario, const AlgorithmRef& algorithm);

/// Gives the scenario a method of its own that begins as this learner's, and a learner like that one to follow it.
/// `plan` is the model's, if it has run.
void copyAndChange(Scenario& scenario, LearnerSpec model, const LearnerPlan* plan = nullptr);

/// With the learners that follow it. If no other is left, SODA takes their place.
void removeMethod(Scenario& scenario, const std::string& name);

}  // namespace sodalab
