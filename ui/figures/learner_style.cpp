#include "ui/figures/learner_style.h"
#include "core/support/text.h"
#include "ui/figures/markup.h"

namespace sodalab {

std::vector<Style> learnerStyles(const Scenario& scenario) {
    constexpr std::size_t inks = 8;
    constexpr std::size_t firstSpare = 3;  // the paper's three learners keep their looks to themselves
    const auto ownSlot = [](const LearnerSpec& learner) {
        const auto own = algorithms().first(std::variant_size_v<Method>);
        const auto found = std::ranges::find(own, learner.algorithm);
        return found == own.end() ? std::nullopt : std::optional<std::size_t>(found - own.begin());
    };
    std::set<std::optional<std::size_t>> reserved;
    for (const LearnerSpec& learner : scenario.learners) reserved.insert(ownSlot(learner));
    std::set<std::size_t> taken;
    std::size_t spare = firstSpare;
    std::vector<Style> styles;
    for (const LearnerSpec& learner : scenario.learners) {
        std::size_t slot = ownSlot(learner).value_or(0);
        if (!ownSlot(learner) || !taken.insert(slot).second) {
            while (reserved.contains(spare)) ++spare;
            slot = spare++;
        }
        const std::size_t pattern = slot + slot / inks;
        styles.push_back({static_cast<Ink>(slot % inks), static_cast<Dash>(pattern % 4),
                          static_cast<Marker>(1 + (pattern + slot / 4) % 4), pattern % 4 == 0 ? 2.6 : 1.7});
    }
    // A learner that is alone has nothing to be told apart from.
    if (std::ranges::count(scenario.learners, false, &LearnerSpec::hidden) == 1) {
        for (Style& style : styles) style = {style.ink, Dash::Solid, style.marker, 2.6};
    }
    return styles;
}

std::string learnerLegend(const Setup& setup, std::size_t learner) {
    return escapedHtml(abridged(replaced(setup.label(learner), "\n", " "), 28));
}

}  // namespace sodalab
