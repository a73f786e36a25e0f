#pragma once

#include <string>
#include <vector>
#include "core/scenario/scenario.h"

namespace sodalab {

/// One of the things that a view can show, chosen with its `show` key.
struct ViewChoice {
    std::string key;
    std::string label;
};

struct ViewInfo {
    std::string name;
    std::string label;
    std::string summary;
    std::vector<ViewChoice> choices;  // the first is the default
};

/// The views that scenarios and commands may name.
const std::vector<ViewInfo>& viewList();
/// Throws an InputError that names the nearest view.
const ViewInfo& findView(const std::string& name);

/// The view of many runs. It has a page of its own, Explore, and so is not in viewList().
constexpr const char* sweepView = "sweep";
const std::vector<ViewInfo>& allViews();

/// Whether the scenario shows its sweep, in place of its run.
bool explores(const Scenario& scenario);
void setExploring(Scenario& scenario, bool exploring);

}  // namespace sodalab
