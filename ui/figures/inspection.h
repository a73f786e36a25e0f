#pragma once

#include "core/run/theorems.h"
#include "ui/figures/scene.h"

namespace sodalab {

/// One of the paper's results beside what was measured up to a round.
struct TheoremCheck {
    Theorem theorem;
    std::string statement;  // with formulas between dollar signs
    std::string finding;
    Verdict outcome = Verdict::Unknown;  // whether the measured value is within the bound
};

/// What the side panel shows of the leading learner in one round.
struct Inspection {
    std::shared_ptr<const Run> run;
    std::size_t learner = 0;
    int round = 1;
    std::shared_ptr<const std::vector<Iterate>> iterates;
    std::vector<TheoremCheck> theorems;  // none without a stop test
};

Inspection inspect(const std::shared_ptr<const Run>& run, int round, FigureCache& cache, const Job& job = {});

}  // namespace sodalab
