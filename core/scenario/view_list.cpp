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
         {{"contours", "Contours"}, {"flow", "Contours and gradient flow"}},
         Subject::Game},
        {"envelope",
         "Envelope",
         "Φ in the present round",
         {{"history", "With earlier rounds"},
          {"plain", "This round alone"},
          {"functions", "With the window's single functions"}},
         Subject::Game},
        {"envelope-map", "Envelope map", "contours of Φ over all rounds, with the played x", {}, Subject::Game},
        {"surface", "Surface", "F, or Φ in two dimensions, as a surface with the paths on it", {}, Subject::Game},
        {"trajectory",
         "Trajectory",
         "the played x and y against the round",
         {{"both", "Both players"}, {"x", "x alone"}},
         Subject::Game},
        {"regions",
         "Decision regions",
         "a network's answers over the plane, plain beside robust",
         {{"both", "Plain beside robust"}, {"own", "This training alone"}},
         Subject::Network},
        {"twins", "Twins", "samples beside what the adversary has made of them", {}, Subject::Network},
        {"stop",
         "Stop test",
         "the stop value on its way to the threshold",
         {{"round", "This round, with its parts", Subject::Game}, {"run", "The whole run"}, {"plain", "This round"}}},
        {"regret",
         "Regret",
         "the local regret and its bound; for a network, R_avg",
         {{"total", "Regret and its bound", Subject::Game},
          {"plain", "Regret alone", Subject::Game},
          {"average", "Regret per round", Subject::Game},
          {"proxy", "The paper's cheap proxy"},
          {"terms", "Single terms", Subject::Game}}},
        {"variation",
         "Variation",
         "how fast the game changes, V_x and V_y",
         {{"settled", "Sums after the first window"}, {"total", "Sums from round 1"}, {"terms", "Single terms"}},
         Subject::Game},
        {"accuracy",
         "Accuracy",
         "a network's accuracy on each batch before it learns it",
         {{"calls", "Average, against gradient calls"},
          {"rounds", "Average, against the round"},
          {"terms", "Single batches"}},
         Subject::Network},
        {"cost",
         "Cost",
         "gradient calls and iterations",
         {{"calls", "Gradient calls in total"},
          {"iterations", "Iterations per round"},
          {"bound", "Iterations in total, and their bound", Subject::Game}}},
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
                        {"basins", "Where the runs end", Subject::Game},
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

void requireViews(const Scenario& scenario, const std::vector<std::string>& views, const std::string& place) {
    for (const std::string& view : views) {
        try {
            if (suits(findView(view).subject, scenario)) continue;
        } catch (const InputError& error) {
            throw InputError(place, error.problem());
        }
        std::vector<std::string> names;
        for (const ViewInfo& other : viewList()) {
            if (suits(other.subject, scenario)) names.push_back(other.name);
        }
        throw InputError(
            place, fmt::format("{} has no {} view; write {}", scenario.trains() ? "a network" : "a game with a formula",
                               view, listOf(names)));
    }
}

std::string choiceShown(const Scenario& scenario, const std::string& view) {
    std::string shown;
    for (const ViewChoice& choice : findView(view).choices) {
        if (suits(choice.subject, scenario) && (shown.empty() || choice.key == scenario.specOf(view).show))
            shown = choice.key;
    }
    return shown;
}

MainPage pageOf(const Scenario& scenario) {
    if (explores(scenario)) return MainPage::Explore;
    return scenario.trains() ? MainPage::Train : MainPage::Watch;
}

}  // namespace sodalab
