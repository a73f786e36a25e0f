#pragma once

#include "core/game/set.h"
#include "core/solver/dense.h"

namespace sodalab {

/// x'·coupling·y + a'x + b'y
struct BilinearGame {
    Matrix coupling;
    Coordinates a;
    Coordinates b;
};

/// An equilibrium, x and then y in one vector, for sets that are boxes or simplices. GLPK solves the linear program.
/// Empty if it fails.
std::optional<Coordinates> equilibriumOf(BilinearGame game, const Set& xSet, const Set& ySet);

}  // namespace sodalab
