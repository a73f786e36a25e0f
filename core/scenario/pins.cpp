#include "core/scenario/pins.h"
#include <fmt/core.h>
#include "core/scenario/colours.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace sodalab {

Scenario pinnedScenario(const Scenario& scenario, std::size_t pin) {
    Scenario pinned = scenario;
    pinned.views.clear();
    pinned.steps.clear();
    pinned.pins = {};
    pinned.pinColours.clear();
    const std::string place = scenario.origins.of("pin");
    pinned.origins = {place, {}};
    applySettings(pinned, scenario.pins.items.at(pin), place);
    return pinned;
}

void pinRun(Scenario& scenario) {
    std::vector<Value> pins = scenario.pins.items;
    if (std::ranges::count(pins, Value::ofTable()) > 0)
        throw InputError("", "This run is pinned already. Change a setting to compare another with it.");
    if (pins.size() >= limits::pinsDrawn)
        throw InputError("",
                         fmt::format("At most {} runs can be pinned. Remove one under Pin run ▾.", limits::pinsDrawn));
    pins.push_back(Value::ofTable());
    scenario.pins = Value::ofList(std::move(pins));
    scenario.pinColours = ghostColours(scenario);
}

void unpinRun(Scenario& scenario, std::size_t pin) {
    std::vector<Value>& pins = scenario.pins.items;
    if (pin >= pins.size()) return;
    const std::vector<Colour> ofLearners = learnerColours(scenario);
    scenario.pinColours = ghostColours(scenario);
    scenario.pinColours.erase(scenario.pinColours.begin() + static_cast<std::ptrdiff_t>(pin));
    pins.erase(pins.begin() + static_cast<std::ptrdiff_t>(pin));
    if (pins.empty()) scenario.pins = {};
    keepLearnerColours(scenario, ofLearners);
}

void unpinAll(Scenario& scenario) {
    while (!scenario.pins.items.empty()) unpinRun(scenario, 0);
}

void holdPins(Scenario& edited, const Scenario& before) {
    if (edited.pins != before.pins || edited.pins.items.empty()) return;
    Scenario renamed = before;  // a learner's new name is no new run
    for (std::size_t i = 0; i < std::min(before.learners.size(), edited.learners.size()); ++i)
        renamed.learners[i].name = edited.learners[i].name;
    if (runDifference(renamed, edited).items.empty()) return;
    for (std::size_t i = 0; i < edited.pins.items.size(); ++i)
        edited.pins.items[i] = runDifference(edited, pinnedScenario(before, i));
}

}  // namespace sodalab
