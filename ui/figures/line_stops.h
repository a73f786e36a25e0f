#pragma once

#include "core/problem/problem.h"

namespace sodalab {

/// Where the playhead stands in an iteration, from 0 to 2, once a line of a rule has run.
struct LineStop {
    double halfStep;
    std::size_t line;  // among the program's; one past the last for the stop test
};

/// Empty for a learner on its fast path. The lines crowd around the half-steps, so that the marker moves with the line
/// that moves the point.
std::vector<LineStop> lineStopsOf(const LearnerPlan& plan);

}  // namespace sodalab
