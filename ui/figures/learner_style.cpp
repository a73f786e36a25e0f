#include "ui/figures/learner_style.h"
#include "core/scenario/colours.h"
#include "core/support/text.h"
#include "ui/figures/markup.h"

namespace sodalab {

std::vector<Style> learnerStyles(const Scenario& scenario) {
    std::vector<Style> styles;
    for (const Colour colour : learnerColours(scenario)) {
        const std::size_t place = styles.size();
        styles.push_back({static_cast<Ink>(colour), static_cast<Dash>(place % 4),
                          static_cast<Marker>(1 + (place + place / 4) % 4), place % 4 == 0 ? 2.6 : 2});
    }
    return styles;
}

std::string learnerLegend(const Setup& setup, std::size_t learner) {
    return escapedHtml(abridged(replaced(setup.label(learner), "\n", " "), 28));
}

}  // namespace sodalab
