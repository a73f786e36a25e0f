#include "core/scenario/colours.h"

#include <algorithm>
#include <set>

#include "core/learner/method.h"

namespace sodalab {
namespace {

/// The first that is not taken yet, which it then is. When all are, they start anew.
Colour takeFrom(std::initializer_list<Colour> order, std::set<Colour>& taken) {
    if (taken.size() == order.size()) taken.clear();
    return *std::ranges::find_if(order, [&](Colour colour) { return taken.insert(colour).second; });
}

}  // namespace

std::vector<Colour> learnerColours(const Scenario& scenario) {
    using enum Colour;
    const auto withFastPath = algorithms().first(std::variant_size_v<Method>);
    std::set<Colour> taken(scenario.pinColours.begin(), scenario.pinColours.end());
    for (const LearnerSpec& learner : scenario.learners) {
        if (learner.colour) taken.insert(*learner.colour);
    }
    std::vector<std::optional<Colour>> own;
    for (const LearnerSpec& learner : scenario.learners) {
        const auto found = std::ranges::find(withFastPath, learner.algorithm);
        const auto usual = static_cast<Colour>(found - withFastPath.begin());
        const bool getsUsual = !learner.colour && found != withFastPath.end() && taken.insert(usual).second;
        own.push_back(getsUsual ? usual : learner.colour);
    }
    std::vector<Colour> colours;
    colours.reserve(own.size());
    // The colours of the paper's three learners are the last to be lent.
    for (const std::optional<Colour>& colour : own)
        colours.push_back(colour ? *colour
                                 : takeFrom({Purple, Orange, Sky, Olive, Green, Vermilion, Blue, Grey}, taken));
    return colours;
}

std::vector<Colour> ghostColours(const Scenario& scenario) {
    using enum Colour;
    std::vector<Colour> colours = scenario.pinColours;
    std::set<Colour> taken(colours.begin(), colours.end());
    for (const Colour colour : learnerColours(scenario)) taken.insert(colour);
    while (colours.size() < scenario.pins.items.size())
        colours.push_back(takeFrom({Orange, Green, Purple, Sky, Olive, Vermilion, Grey, Blue}, taken));
    colours.resize(scenario.pins.items.size());
    return colours;
}

void keepLearnerColours(Scenario& scenario, const std::vector<Colour>& before) {
    // Naming one colour may free another, or take it away.
    for (std::size_t pass = 0; pass < before.size(); ++pass) {
        const std::vector<Colour> now = learnerColours(scenario);
        const auto lost = std::ranges::mismatch(before, now).in1;
        if (lost == before.end()) return;
        scenario.learners[lost - before.begin()].colour = *lost;
    }
}

}  // namespace sodalab
