#pragma once

#include <ostream>
#include <string>

#include "core/run/run.h"

namespace sodalab {

/// A learner's totals. They are undefined if it diverged, so that a short sum never wins a comparison (ruling 12).
struct Totals {
    double regret = undefined;
    double rAvg = undefined;
    double variationX = undefined;
    double variationY = undefined;
    double regretBound = undefined;
    double iterations = undefined;
    double gradientCalls = undefined;
    double accuracy = undefined;  // these three of a network
    double testAccuracy = undefined;
    double attackedAccuracy = undefined;
};

Totals totalsOf(const Run& run, std::size_t learner);

/// The columns of the rounds table that hold numbers: all but the learner's name, which is first, and the status.
std::vector<std::string> roundColumns(const Setup& setup);
std::vector<double> roundNumbers(const Run& run, std::size_t learner, int t);

/// One row for each learner and round.
void writeRoundsCsv(const Run& run, std::ostream& out);
/// One row for each inner iteration, replayed as it is written.
void writeStepsCsv(const Run& run, std::ostream& out, const Job& job = {});
std::string summaryJson(const Run& run);

}  // namespace sodalab
