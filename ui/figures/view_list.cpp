#include <fmt/core.h>
#include "core/measures/measure.h"
#include "core/problem/kinds.h"
#include "core/scenario/key.h"
#include "core/scenario/pins.h"
#include "core/support/text.h"
#include "ui/figures/views.h"

namespace sodalab {

const std::vector<View>& allViews() {
    static const std::vector<View> views = [] {
        std::vector<View> all;
// A view's file defines one such function.
#define VIEW(describe)      \
    extern View describe(); \
    all.push_back(describe())
        VIEW(planeView);
        VIEW(envelopeView);
        VIEW(envelopeMapView);
        VIEW(surfaceView);
        VIEW(trajectoryView);
        VIEW(regionsView);
        VIEW(twinsView);
        VIEW(stopView);
        VIEW(distanceView);
        VIEW(eigenvaluesView);
        VIEW(regretView);
        VIEW(classicalView);
        VIEW(variationView);
        VIEW(accuracyView);
        VIEW(costView);
#undef VIEW
        all.push_back({dashboardView, "Dashboard", "the window's page of views", View::Kind::Dashboard});
        all.push_back({.name = sweepView,
                       .label = "Sweep",
                       .summary = "the scenario's sweep, as curves, a map or a front",
                       .kind = View::Kind::OfSweep,
                       .choices = {{"auto", "As suits the settings"},
                                   {"measure", "The measure"},
                                   {"basins", "Where the runs end", &Traits::hasPoints},
                                   {"front", "The measure against gradient calls"}}});
        return all;
    }();
    return views;
}

std::vector<std::string> viewsFor(const Traits& traits) {
    std::vector<std::string> names;
    for (const View& view : allViews()) {
        if (view.kind == View::Kind::OfRun && traits.offers(view.needs)) names.push_back(view.name);
    }
    return names;
}

const View& findView(const std::string& name, const std::string& place) {
    if (const auto found = std::ranges::find(allViews(), name, &View::name); found != allViews().end()) return *found;
    std::vector<std::string> names;
    for (const View& view : allViews()) names.push_back(view.name);
    throw InputError(place, fmt::format("unknown view '{}'; the nearest is '{}'. The views are {}", abridged(name),
                                        nearestWord(name, names), listOf(names, "and")));
}

std::string choiceShown(const Scenario& scenario, const std::string& view) {
    std::string shown;
    for (const ViewChoice& choice : findView(view).choices) {
        if (traitsOf(scenario).offers(choice.needs) && (shown.empty() || choice.key == scenario.specOf(view).show))
            shown = choice.key;
    }
    return shown;
}

Depth depthFor(const Setup& setup, const std::vector<std::string>& views) {
    Depth most = Depth::None;
    for (const std::string& name : views) {
        if (const auto depth = findView(name).depth)
            most = std::max(most, depth(setup, choiceShown(setup.scenario, name)));
    }
    return most;
}

void requireViews(const Scenario& scenario, const std::vector<std::string>& views, const std::string& place) {
    const Traits traits = traitsOf(scenario);
    for (const std::string& view : views) {
        if (!traits.offers(findView(view, place).needs))
            throw InputError(place,
                             fmt::format("{} has no {} view; write {}", traits.phrase, view, listOf(viewsFor(traits))));
    }
}

void checkViews(const Scenario& scenario) {
    for (const auto& [name, spec] : scenario.views) {
        const std::string table = "view." + name;
        const View& view = findView(name, scenario.origins.of(table));
        if (!view.turns && (spec.azimuth || spec.elevation))
            refuse(scenario, table + (spec.azimuth ? ".azimuth" : ".elevation"),
                   "only the surface view turns; remove this key");
        for (const auto& [player, chosen, dimensions] :
             {std::tuple('x', spec.xCoordinates, scenario.game.x.dimensions()),
              {'y', spec.yCoordinates, scenario.game.y.dimensions()}}) {
            if (chosen.empty() || (view.slices && std::ranges::max(chosen) <= dimensions)) continue;
            refuse(scenario, fmt::format("{}.{}_coordinates", table, player),
                   view.slices ? fmt::format("{} has no coordinate {}; choose two from 1 to {}, or remove this key",
                                             player, std::ranges::max(chosen), dimensions)
                               : "this view shows no slice; remove this key");
        }
        std::vector<std::string> keys;
        keys.reserve(view.choices.size());
        for (const ViewChoice& choice : view.choices) keys.push_back(choice.key);
        if (spec.show.empty() || std::ranges::count(keys, spec.show) > 0) continue;
        refuse(scenario, table + ".show",
               fmt::format(R"("{}" does not fit here; write {})", abridged(spec.show),
                           keys.empty() ? "no show key for this view" : listOf(keys)));
    }
    requireViews(scenario, scenario.layout.views, scenario.origins.of("views"));
    if (!scenario.sweep.measure.empty()) measureOf(scenario);
    const auto isOfViews = [](const Value& item) { return item.key == "views" || Key(item.key).group == Group::View; };
    for (std::size_t i = 0; i < scenario.pins.items.size(); ++i) {
        if (std::ranges::any_of(scenario.pins.items[i].items, isOfViews)) checkViews(pinnedScenario(scenario, i));
    }
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        for (const std::string& view : scenario.steps[i].layout.views)
            findView(view, scenario.origins.of(fmt::format("step {}, views", i + 1)));
    }
}

}  // namespace sodalab
