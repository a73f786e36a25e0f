#pragma once

#include "core/run/run.h"

namespace sodalab {

/// Pictures also need the pinned runs, and for points in the plane the same training without its adversary.
enum class Company : std::uint8_t { Alone, ForPictures };

/// Takes a run that is not finished yet, on the training's own thread.
using GrowthSink = std::function<void(const Run&)>;

/// Trains the learners side by side, a round of each in turn. What `earlier` and the runs before it have trained is
/// kept or taken further, so an edit of a view, an undo or a cancelled job costs at most the round that was under way.
Run train(const Scenario& scenario, const Job& job, const Run* earlier, Company company, const GrowthSink& grown = {});

/// The last round that every learner who is still training has played; if none is, the last round played.
int frontierOf(const Run& run);

}  // namespace sodalab
