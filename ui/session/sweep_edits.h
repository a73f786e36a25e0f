#pragma once

#include "ui/figures/sweep_scene.h"
#include "ui/session/document.h"

namespace sodalab {

/// The keys that Explore offers as axes.
std::vector<std::string> sweepKeys(const Document& document);

/// KEY=VALUES over a range that suits the setting, for a curve or a map. `automatic` are the steps to centre on.
std::string usualAxis(const Document& document, const std::string& key, bool forMap, StepSizes automatic);

/// Replaces the axes, and forgets a zoom and a title that were meant for the old ones.
void setAxes(Scenario& scenario, std::vector<std::string> axes);
/// A map of the step sizes with these in sight; with no adversary, a curve over η_x.
void sweepSteps(Scenario& scenario, const std::vector<StepSizes>& inSight);
/// Turns the sweep into this kind of picture, and keeps as much of it as that allows.
void choosePicture(Document& document, SweepPicture picture, StepSizes automatic);

/// Shows the spot's run in Watch, as one step of undo. Throws InputError if the point is invalid.
void openSpot(Document& document, const SweepPlan& plan, const Spot& spot);

}  // namespace sodalab
