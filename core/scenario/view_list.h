#pragma once

#include <string>
#include <vector>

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

}  // namespace sodalab
