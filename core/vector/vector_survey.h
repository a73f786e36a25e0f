#pragma once

#include "core/metrics/survey.h"
#include "core/vector/vector_game.h"

namespace sodalab {

/// ℓ, μ and M from exact Hessians: in every round for a quadratic game, else at seeded random points, with a random
/// search around the extremes (ruling 19).
Survey surveyVectorGame(const VectorGame& game, const Job& job = {});

}  // namespace sodalab
