#pragma once

#include <string>
#include <vector>

#include "ui/figures/scene.h"

namespace sodalab {

/// A view is a pure function of the scene, in a file of its own.
using ViewFunction = std::vector<Figure>(const Scene&);
ViewFunction planeView, envelopeView, envelopeMapView, surfaceView, trajectoryView, stopView, regretView, variationView,
    costView, regionsView, twinsView, accuracyView;

/// The figures of any view but the dashboard, with the scenario's view settings applied and the axes fitted.
ViewFigures buildView(const Run& run, const std::string& view, int round, FigureCache& cache, const Job& job = {});

/// Whether the view changes when the variation arrives, after the paths.
bool drawsVariation(const std::string& view);

/// Has the figures draw the leading learner's last half-step as an arrow.
void showStep(ViewFigures& view, bool shown);

}  // namespace sodalab
