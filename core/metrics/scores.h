#pragma once

#include <span>
#include <vector>

#include "core/game/game.h"
#include "core/metrics/y_search.h"

namespace sodalab {

/// What a round costs at the point that was played (ruling 2).
struct Score {
    double loss = 0;            // f_t
    double phi = 0;             // Φ_{t,w}
    double gradPhiSquared = 0;  // ‖∇Φ_{t,w}‖²
    Vec2 bestResponse{};        // its first two coordinates
    double regret = 0;          // R(t)
    double rAvg = 0;
    bool isSure = true;  // or y* is only the best point that a search met
};

/// How the regret measures a gradient in x: by its squared length, after the projection if x has a set (ruling 17).
struct SlopeMeasure {
    double operator()(std::span<const double> x, std::span<const double> slope) const {
        const auto dimensions = static_cast<std::size_t>(xSet.dimensions());
        return xSet.projectedSlopeSquared(x.first(dimensions), slope.first(dimensions), ell);
    }

    const Set& xSet;
    double ell;
};

/// Turns each round's terms, which stand in `gradPhiSquared` and `rAvg`, into the running sum and mean.
void accumulate(std::span<Score> scores);

/// x and y hold the played points, from round 1 on.
std::vector<Score> scoreRounds(const WindowedGame& game, YSearch search, SlopeMeasure measure, std::span<const Vec2> x,
                               std::span<const Vec2> y, const Job& job);

}  // namespace sodalab
