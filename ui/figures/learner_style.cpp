#include "ui/figures/learner_style.h"

namespace sodalab {

std::vector<Style> learnerStyles(const Scenario& scenario) {
    constexpr std::size_t inks = 8;
    std::vector<bool> taken(algorithms().size());
    std::size_t spare = taken.size();
    std::vector<Style> styles;
    for (const LearnerSpec& learner : scenario.learners) {
        auto slot = static_cast<std::size_t>(learner.algorithm - algorithms().data());
        if (taken[slot]) {
            slot = spare++;
        } else {
            taken[slot] = true;
        }
        const std::size_t pattern = slot + slot / inks;
        styles.push_back({static_cast<Ink>(slot % inks), static_cast<Dash>(pattern % 4),
                          static_cast<Marker>(1 + (pattern + slot / 4) % 4), pattern % 4 == 0 ? 2.6 : 1.7});
    }
    return styles;
}

}  // namespace sodalab
