#pragma once

#include <ostream>
#include <string>

#include "core/measures/measure.h"
#include "core/run/run.h"

namespace sodalab {

/// The columns of the rounds table after the learner's name. All but the status have `inRound`.
Measures roundColumns(const Traits& traits);

/// One row for each learner and round.
void writeRoundsCsv(const Run& run, std::ostream& out);
/// One row for each inner iteration, replayed as it is written.
void writeStepsCsv(const Run& run, std::ostream& out, const Job& job = {});
std::string summaryJson(const Run& run);

}  // namespace sodalab
