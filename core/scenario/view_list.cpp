#include "core/scenario/view_list.h"

#include <fmt/core.h>

#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab {

const std::vector<ViewInfo>& viewList() {
    static const std::vector<ViewInfo> views = {
        {"plane",
         "Plane",
         "contours of F, the ridge y*(x) and the paths",
         {{"contours", "Contours"}, {"flow", "Contours and gradient flow"}}},
        {"envelope",
         "Envelope",
         "Φ in the present round",
         {{"history", "With earlier rounds"},
          {"plain", "This round alone"},
          {"functions", "With the window's single functions"}}},
        {"envelope-map", "Envelope map", "contours of Φ over all rounds, with the played x", {}},
        {"surface", "Surface", "F, or Φ in two dimensions, as a surface with the paths on it", {}},
        {"trajectory",
         "Trajectory",
         "the played x and y against the round",
         {{"both", "Both players"}, {"x", "x alone"}}},
        {"stop",
         "Stop test",
         "the stop value on its way to the threshold",
         {{"round", "This round, with its parts"}, {"plain", "This round"}, {"run", "The whole run"}}},
        {"regret",
         "Regret",
         "the local regret and its bound",
         {{"total", "Regret and its bound"},
          {"plain", "Regret alone"},
          {"average", "Regret per round"},
          {"proxy", "The paper's cheap proxy"},
          {"terms", "Single terms"}}},
        {"variation",
         "Variation",
         "how fast the game changes, V_x and V_y",
         {{"settled", "Sums after the first window"}, {"total", "Sums from round 1"}, {"terms", "Single terms"}}},
        {"cost",
         "Cost",
         "gradient calls and iterations",
         {{"calls", "Gradient calls in total"},
          {"iterations", "Iterations per round"},
          {"bound", "Iterations in total, and their bound"}}},
        {"dashboard", "Dashboard", "the window's page of views", {}},
    };
    return views;
}

const std::vector<ViewInfo>& allViews() {
    static const std::vector<ViewInfo> views = [] {
        std::vector<ViewInfo> all = viewList();
        all.push_back({sweepView,
                       "Sweep",
                       "the scenario's sweep, as curves, a map or a front",
                       {{"auto", "As suits the settings"},
                        {"measure", "The measure"},
                        {"basins", "Where the runs end"},
                        {"front", "The measure against gradient calls"}}});
        return all;
    }();
    return views;
}

bool explores(const Scenario& scenario) {
    return std::ranges::count(scenario.layout, sweepView) > 0;
}

void setExploring(Scenario& scenario, bool exploring) {
    if (exploring && !explores(scenario)) scenario.layout.emplace_back(sweepView);
    if (!exploring) std::erase(scenario.layout, sweepView);
}

const ViewInfo& findView(const std::string& name) {
    std::vector<std::string> names;
    for (const ViewInfo& view : allViews()) {
        if (view.name == name) return view;
        names.push_back(view.name);
    }
    throw InputError("", fmt::format("unknown view '{}'; the nearest is '{}'. The views are {}", abridged(name),
                                     nearestWord(name, names), listOf(names, "and")));
}

}  // namespace sodalab
