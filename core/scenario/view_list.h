#pragma once

#include <string>
#include <vector>
#include "core/game/game.h"
#include "core/scenario/scenario.h"
#include "core/training/network.h"

namespace sodalab {

/// What a view, or one of its choices, can be drawn for.
enum class Subject : std::uint8_t { Any, Game, Network };

inline bool suits(Subject subject, const Scenario& scenario) {
    return subject != (scenario.trains() ? Subject::Game : Subject::Network);
}

/// One of the things that a view can show, chosen with its `show` key.
struct ViewChoice {
    std::string key;
    std::string label;
    Subject subject = Subject::Any;
};

struct ViewInfo {
    std::string name;
    std::string label;
    std::string summary;
    std::vector<ViewChoice> choices;  // the first that suits is the default
    Subject subject = Subject::Any;
};

/// The views that scenarios and commands may name.
const std::vector<ViewInfo>& viewList();
/// Throws an InputError that names the nearest view.
const ViewInfo& findView(const std::string& name);

/// Throws an InputError at `place` unless they are all views that suit the scenario.
void requireViews(const Scenario& scenario, const std::vector<std::string>& views, const std::string& place);

/// The key of what the view shows in this scenario; "" if it has no choices.
std::string choiceShown(const Scenario& scenario, const std::string& view);

/// The view of many runs. It has a page of its own, Explore, and so is not in viewList().
constexpr const char* sweepView = "sweep";
const std::vector<ViewInfo>& allViews();

/// The window's pages. Train is to a network what Watch is to a game.
enum class MainPage : std::uint8_t { Watch, Explore, Train };
MainPage pageOf(const Scenario& scenario);

/// Whether the scenario shows its sweep, in place of its run.
bool explores(const Scenario& scenario);
void setExploring(Scenario& scenario, bool exploring);

}  // namespace sodalab
