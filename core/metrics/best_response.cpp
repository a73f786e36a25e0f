#include "core/metrics/best_response.h"

#include <algorithm>

#include "core/metrics/cutting.h"
#include "core/metrics/peaks.h"

namespace sodalab {
namespace {

constexpr std::size_t peaksClimbed = 3;

int gridSide(const Game& game) {
    return game.yDimensions() == 1 ? 65 : 17;
}

}  // namespace

BestResponder::BestResponder(const WindowedGame& game, bool concave)
    : game_(game.game()),
      concave_(concave),
      ascent_(game_, Game::Program::Ascent, game.tables()),
      value_(game_, Game::Program::Value, game.tables()),
      climbs_(batchSize) {}

std::vector<Vec2> BestResponder::respond(int t, std::span<const Vec2> x) {
    std::vector<Vec2> y(x.size(), game_.ySet().centre());
    if (!game_.hasAdversary()) return y;
    inBatches(x.size(), [&](std::size_t first, std::size_t count) {
        respondInBatch(t, x.subspan(first, count), std::span(y).subspan(first, count));
    });
    return y;
}

std::vector<double> BestResponder::envelope(int t, std::span<const Vec2> x) {
    const std::vector<Vec2> y = respond(t, x);
    std::vector<double> phi(x.size());
    inBatches(x.size(), [&](std::size_t first, std::size_t count) {
        value_.place(t, x.subspan(first, count));
        value_.run(std::span(y).subspan(first, count));
        for (std::size_t lane = 0; lane < count; ++lane) phi[first + lane] = value_.output(0, lane);
    });
    return phi;
}

void BestResponder::respondInBatch(int t, std::span<const Vec2> x, std::span<Vec2> y) {
    ascent_.place(t, x);
    // Concavity was checked inside x_range only.
    if (concave_ && std::ranges::all_of(x, [&](const Vec2& point) { return contains(game_.xRange(), point); })) {
        climb(y, infinity, game_.isQuadraticInY());
    } else {
        searchAllOfY(t, x, y);
    }
}

void BestResponder::climb(std::span<Vec2> y, double reach, bool exactModel) {
    for (std::size_t lane = 0; lane < y.size(); ++lane) climbs_[lane] = Climb(game_.ySet(), y[lane], reach);
    for (bool done = false; !done;) {
        ascent_.run(y);
        done = true;
        for (std::size_t lane = 0; lane < y.size(); ++lane) {
            Climb& climb = climbs_[lane];
            if (climb.done) continue;
            const Curvature curvature{ascent_.output(3, lane), ascent_.output(4, lane), ascent_.output(5, lane)};
            climb.advance(ascent_.output(0, lane), ascent_.pair(1, lane), curvature, exactModel);
            y[lane] = climb.trial;
            done = done && climb.done;
        }
    }
}

void BestResponder::followCreases(std::span<Vec2> y, double reach) {
    std::vector<Cutting> searches;
    for (const Vec2& start : y) searches.emplace_back(game_.ySet(), start, reach);
    while (!std::ranges::all_of(searches, &Cutting::done)) {
        ascent_.run(y);
        for (std::size_t lane = 0; lane < y.size(); ++lane) {
            searches[lane].advance(ascent_.output(0, lane), ascent_.pair(1, lane));
            y[lane] = searches[lane].trial;
        }
    }
}

void BestResponder::searchAllOfY(int t, std::span<const Vec2> x, std::span<Vec2> y) {
    const int side = gridSide(game_);
    if (yGrid_.empty()) yGrid_ = game_.ySet().grid(side);
    const std::size_t nodes = yGrid_.size();
    std::vector<double> values(x.size() * nodes);
    value_.place(t, x);
    for (std::size_t node = 0; node < nodes; ++node) {
        value_.run(yGrid_[node]);
        for (std::size_t lane = 0; lane < x.size(); ++lane) values[lane * nodes + node] = value_.output(0, lane);
    }

    std::vector<std::vector<std::size_t>> peaks;
    std::vector<double> best(x.size(), -infinity);
    std::size_t ranks = 0;
    for (std::size_t lane = 0; lane < x.size(); ++lane) {
        const auto row = std::span(values).subspan(lane * nodes, nodes);
        const auto& found = peaks.emplace_back(highestPeaks(row, static_cast<std::size_t>(side), peaksClimbed));
        ranks = std::max(ranks, found.size());
        if (found.empty()) continue;
        y[lane] = yGrid_[found[0]];
        best[lane] = row[found[0]];
    }

    const bool creased = game_.yDimensions() == 2 && game_.hasKinksInY();
    std::vector<Vec2> tops(x.size());
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        for (std::size_t lane = 0; lane < x.size(); ++lane) {
            tops[lane] = rank < peaks[lane].size() ? yGrid_[peaks[lane][rank]] : y[lane];
        }
        climb(tops, game_.ySet().bounds()[0].width() / (side - 1), false);
        if (creased) followCreases(tops, 2.0 / (side - 1));
        value_.run(tops);
        for (std::size_t lane = 0; lane < x.size(); ++lane) {
            const double value = value_.output(0, lane);
            if (rank == 0 ? value >= best[lane] : value > best[lane]) {
                best[lane] = value;
                y[lane] = tops[lane];
            }
        }
    }
    if (creased) followCreases(y, 1);  // along a crease, the top may be far from the grid's best point
    for (std::size_t lane = 0; lane < x.size(); ++lane) {
        if (peaks[lane].empty()) y[lane][0] = undefined;  // F has no value anywhere in Y
    }
}

}  // namespace sodalab
