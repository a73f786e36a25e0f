#include "core/game/game_oracle.h"
#include "core/problem/oracle_player.h"
#include "core/problem/planar_landscape.h"

namespace sodalab {
namespace {

template <int size>
using PlanarPlayer = OraclePlayer<GameOracle<size>, WindowedGame>;

bool isOnLines(const Game& game) {
    return game.xDimensions() < 2 && game.yDimensions() < 2;
}

}  // namespace

std::unique_ptr<Player> PlanarLandscape::player(const LearnerPlan& plan, Path& path, const Job& job) const {
    if (isOnLines(windowed_.game())) return std::make_unique<PlanarPlayer<1>>(windowed_, plan, path, job);
    return std::make_unique<PlanarPlayer<2>>(windowed_, plan, path, job);
}

void PlanarLandscape::replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                             const Job& job) const {
    (isOnLines(windowed_.game()) ? PlanarPlayer<1>::replay : PlanarPlayer<2>::replay)(windowed_, plan, path, t, visit,
                                                                                      job);
}

}  // namespace sodalab
