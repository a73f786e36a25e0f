#pragma once

#include <span>
#include <vector>

#include "core/game/sampler.h"
#include "core/metrics/climb.h"

namespace sodalab {

/// Finds y*_t(x) = argmax over Y of F_{t,w}(x, ·). No search starts from an earlier answer, so a result depends on
/// neither the order of asking nor the number of threads. One for each thread.
class BestResponder {
public:
    /// `concave`: F is known to have one maximum in y for every x in x_range. Otherwise all of Y is searched.
    BestResponder(const WindowedGame& game, bool concave, const Job& job = {});

    std::vector<Vec2> respond(int t, std::span<const Vec2> x);
    /// Φ_{t,w} at each x.
    std::vector<double> envelope(int t, std::span<const Vec2> x);

private:
    void respondInBatch(int t, std::span<const Vec2> x, std::span<Vec2> y);
    void searchAllOfY(int t, std::span<const Vec2> x, std::span<Vec2> y);
    void followCreases(std::span<Vec2> y, double reach);
    bool jumpToVertex(std::span<Vec2> y);
    void climb(std::span<Vec2> y, double reach, bool exactModel);

    const Game& game_;
    bool concave_;
    Sampler ascent_;
    Sampler value_;
    std::vector<Climb> climbs_;
    std::vector<Vec2> yGrid_;
};

}  // namespace sodalab
