#pragma once

#include "core/run/classical_run.h"
#include "ui/figures/figure.h"
#include "ui/figures/scene.h"

namespace sodalab {

/// One of the things that a view can show, chosen with its `show` key.
struct ViewChoice {
    std::string key;
    std::string label;
    Need needs = nullptr;
};

/// A view is a pure function of the scene, in a file of its own with this description.
struct View {
    enum class Kind : std::uint8_t { OfRun, Dashboard, OfSweep };

    std::string name;
    std::string label;
    std::string summary;
    Kind kind = Kind::OfRun;
    Need needs = nullptr;
    std::vector<ViewChoice> choices{};  // the first that the problem can serve is the default
    std::vector<Figure> (*draw)(const Scene&) = nullptr;
    /// Whether it has two figures side by side, or the width of two.
    bool (*isWide)(const Setup&, const std::string& show) = nullptr;
    /// How much of the classical measures it draws. They arrive after the paths.
    Depth (*depth)(const Setup&, const std::string& show) = nullptr;
    bool drawsVariation = false;  // which arrives after the paths
    bool isDear = false;          // so it is built last
    bool turns = false;           // it has an azimuth and an elevation
    bool slices = false;          // it may show a slice, along coordinates that can be chosen
};

/// All that scenarios and commands may name.
const std::vector<View>& allViews();
/// Those of one run that the problem can serve.
std::vector<std::string> viewsFor(const Traits& traits);
/// Throws an InputError at `place` that names the nearest view.
const View& findView(const std::string& name, const std::string& place = "");
/// The key of what the view shows in this scenario; "" if it has no choices.
std::string choiceShown(const Scenario& scenario, const std::string& view);

/// Throws an InputError at `place` unless they are all views that the scenario's problem can serve.
void requireViews(const Scenario& scenario, const std::vector<std::string>& views, const std::string& place);
/// The engine carries the names of views, of their choices and of a sweep's measure unread. Throws InputError.
void checkViews(const Scenario& scenario);

/// How much of the classical measures these views of the run draw.
Depth depthFor(const Setup& setup, const std::vector<std::string>& views);

/// The figures of a view of one run, with the scenario's view settings applied and the axes fitted.
ViewFigures buildView(const Run& run, const std::string& view, int round, FigureCache& cache, const Job& job = {});

/// Has the figures draw the leading learner's last half-step as an arrow.
void showStep(ViewFigures& view, bool shown);

}  // namespace sodalab
