#pragma once

#include <string>
#include <vector>

#include "ui/figures/scene.h"

namespace sodalab {

/// A view is a pure function of the scene, in a file of its own.
using ViewFunction = std::vector<Figure>(const Scene&);
ViewFunction planeView, envelopeView, envelopeMapView, trajectoryView, stopView, regretView, variationView, costView;

/// The figures of any view but the dashboard, with the scenario's view settings applied and the axes fitted.
ViewFigures buildView(const Run& run, const std::string& view, int round, FigureCache& cache, const Job& job = {});

/// Whether the view changes when the variation arrives, after the paths.
bool drawsVariation(const std::string& view);

/// A view's place on a page, in shares of its width and height.
struct PageCell {
    std::string view;
    double left, top, width, height;

    bool sharesRowWith(const PageCell& other) const { return top == other.top && height == other.height; }
};

/// The layout of the window's Watch page, and of the exported dashboard.
std::vector<PageCell> dashboardCells(const Game& game);
/// Any other choice of views, in a grid.
std::vector<PageCell> gridCells(const std::vector<std::string>& views);

}  // namespace sodalab
