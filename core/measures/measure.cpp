#include "core/measures/measure.h"
#include <fmt/core.h>
#include "core/problem/kinds.h"
#include "core/support/text.h"

namespace sodalab {

Measures measuresFor(const Traits& traits) {
    Measures all;
// A file of measures defines one such function.
#define MEASURES(add)                          \
    extern void add(Measures&, const Traits&); \
    add(all, traits)
    MEASURES(addRegret);
    MEASURES(addWork);
    MEASURES(addEndPoint);
    MEASURES(addAccuracy);
    MEASURES(addClassical);
    MEASURES(addStability);
#undef MEASURES
    return all;
}

Measure running(Measure measure) {
    measure.inRound = [sum = measure.inRound](const LearnerRun& of, int t) {
        return of.path().ends[t - 1].status == Status::Diverged ? undefined : sum(of, t);
    };
    measure.total = [sum = measure.inRound](const LearnerRun& of) {
        return of.path().rounds() == 0 ? undefined : sum(of, of.path().rounds());
    };
    return measure;
}

Measures totalsFor(const Traits& traits) {
    Measures totals = measuresFor(traits);
    std::erase_if(totals, [](const Measure& measure) { return !measure.total; });
    return totals;
}

Measures sweepMeasuresFor(Traits traits) {
    traits.measuresClassical = traits.measuresStability = traits.hasLandscape;
    return totalsFor(traits);
}

Measure measureOf(const Scenario& scenario) {
    const std::string& key = scenario.sweep.measure;
    for (Measure& measure : sweepMeasuresFor(traitsOf(scenario))) {
        if (key.empty() ? measure.isFilled : key == measure.key) return std::move(measure);
    }
    std::vector<std::string> keys;
    for (const Measure& measure :
         sweepMeasuresFor({.xCoordinates = 2, .yCoordinates = 2, .hasLandscape = true, .hasSamples = true})) {
        if (key == measure.key)
            return {.key = key, .label = measure.label, .isFilled = false};  // it is another problem's
        keys.push_back(measure.key);
    }
    refuse(scenario, "sweep.measure", fmt::format("'{}' is no measure; write {}", abridged(key), listOf(keys)));
}

double totalOf(std::string_view key, const Run& run, std::size_t learner) {
    const Measures totals = totalsFor(run.setup->traits());
    const auto found = std::ranges::find(totals, key, &Measure::key);
    return found == totals.end() ? undefined : found->total({run, learner});
}

}  // namespace sodalab
