#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// A learner has the colour that it names. Else the first of each algorithm with a fast path has that algorithm's, and
/// the others take spare ones.
std::vector<Colour> learnerColours(const Scenario& scenario);
/// A pinned run has the colour that the scenario lists for it, or else one that no learner has.
std::vector<Colour> ghostColours(const Scenario& scenario);

/// Names the colour of each learner that would otherwise lose the one that it had.
void keepLearnerColours(Scenario& scenario, const std::vector<Colour>& before);

}  // namespace sodalab
