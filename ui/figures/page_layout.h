#pragma once

#include "core/run/setup.h"

namespace sodalab {

/// A view's place on a page, in shares of its width and height.
struct PageCell {
    std::string view;
    double left, top, width, height;

    bool sharesRowWith(const PageCell& other) const { return top == other.top && height == other.height; }
    bool operator==(const PageCell&) const = default;
};

/// The side panel's cell goes by this name.
constexpr const char* panelCell = "panel";
/// And that of a step's words in Present.
constexpr const char* wordsCell = "words";

/// Whether it is a game that is the same in every round.
bool standsStill(const Setup& setup);

/// The views that the scenario chooses for its page, each once. Empty if it leaves the choice to the dashboard.
std::vector<std::string> chosenViews(const Scenario& scenario);

/// The chosen views, or else the dashboard's.
std::vector<std::string> viewsOnPage(const Setup& setup);

/// How many figures the view has side by side, or has the width of.
int plotsIn(const Setup& setup, const std::string& view);

/// The layout of the window's page and of the exported dashboard. `aspect` is the page's width over its height.
std::vector<PageCell> pageCells(const Setup& setup, double aspect, bool withPanel = false);

/// The few views that Present shows in place of the dashboard, whose type is too small for a room.
std::vector<std::string> viewsForRoom(const Setup& setup, bool withPanel);

/// In Present the first view takes most of the page, and the words and the other views share the rest. This is the most
/// that the words may have.
PageCell wordsInRoom(const Setup& setup, const std::vector<std::string>& views);
/// The views around the words, which have taken the height that they need.
std::vector<PageCell> roomCells(const Setup& setup, const std::vector<std::string>& views, const PageCell& words,
                                double aspect);
/// These views in reading order, in as many rows as give each plot the best shape.
std::vector<PageCell> flowCells(const Setup& setup, const std::vector<std::string>& views, double aspect);

}  // namespace sodalab
