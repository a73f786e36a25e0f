#include "core/measures/classical_measures.h"

namespace sodalab {

/// What the paper defines its local regret against (Section 3.1 and Appendix A.1).
void addClassical(Measures& all, const Traits& traits) {
    if (!traits.measuresClassical) return;
    for (const auto& [key, label, part] : classicalColumns) {
        const auto value = [member = part](const LearnerRun& of, int t) {
            return of.trace().classical ? of.trace().classical->rounds[t - 1].*member : undefined;
        };
        const bool hasSign = part == &Classical::regretX || part == &Classical::regretY;
        all.push_back(running({.key = key,
                               .label = label,
                               .form = hasSign ? Measure::Form::Balance : Measure::Form::Amount,
                               .isClassical = true,
                               .inRound = value,
                               .heading = key,
                               .rank = 3}));
    }
}

}  // namespace sodalab
