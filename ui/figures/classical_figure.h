#pragma once

#include "core/measures/classical_measures.h"
#include "ui/figures/scene.h"

namespace sodalab {

/// One of the classical measures for each learner, or else why it cannot be drawn.
Figure classicalFigure(const Scene& scene, const ClassicalColumn& column);
/// The four sums for the focused learner, beside its local regret.
Figure allRegretsFigure(const Scene& scene);

}  // namespace sodalab
