#include "core/metrics/best_response.h"

#include "core/metrics/cutting.h"
#include "core/solver/peaks.h"

namespace sodalab {
namespace {

constexpr std::size_t peaksClimbed = 3;

int gridSide(const Game& game) {
    return game.yDimensions() == 1 ? 65 : 17;
}

}  // namespace

BestResponder::BestResponder(const WindowedGame& game, YSearch search, const Job& job)
    : game_(game.game()),
      search_(search),
      ascent_(game_, Game::Program::Ascent, game.tables(job)),
      value_(game_, Game::Program::Value, game.tables(job)) {
    if (search == YSearch::Boxes) boxes_.emplace(game, BoxSearch::Care::ForPictures, job);
}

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
        const Lanes value = value_.lanes(0);
        for (std::size_t lane = 0; lane < count; ++lane) phi[first + lane] = value[lane];
    });
    return phi;
}

void BestResponder::respondInBatch(int t, std::span<const Vec2> x, std::span<Vec2> y) {
    ascent_.place(t, x);
    // Concavity was checked inside x_range only.
    if (search_ == YSearch::Climb &&
        std::ranges::all_of(x, [&](const Vec2& point) { return contains(game_.xRange(), point); })) {
        if (!jumpToVertex(y)) climb(y, infinity, game_.isQuadraticInY());
    } else {
        searchAllOfY(t, x, y);
    }
    for (std::size_t lane = 0; boxes_ && lane < x.size(); ++lane) y[lane] = boxes_->highest(t, x[lane], y[lane]).y;
}

/// For a parabola in one y. It is what a Climb would do, without its bookkeeping. False if some point needs that.
bool BestResponder::jumpToVertex(std::span<Vec2> y) {
    if (!game_.isQuadraticInY() || game_.yDimensions() != 1) return false;
    ascent_.run(y.front());
    const Lanes value = ascent_.lanes(0);
    const Lanes slope = ascent_.lanes(1);
    const Lanes curvature = ascent_.lanes(3);
    const Interval side = game_.ySet().bounds()[0];
    const Vec2 start = y.front();
    bool sound = true;
    for (std::size_t lane = 0; lane < y.size(); ++lane) {
        sound = sound && curvature[lane] < 0 && std::isfinite(value[lane] + slope[lane] + curvature[lane]);
        y[lane][0] = std::clamp(start[0] - slope[lane] / curvature[lane], side.low, side.high);
    }
    if (!sound) std::ranges::fill(y, start);
    return sound;
}

void BestResponder::climb(std::span<Vec2> y, double reach, bool exactModel) {
    climbs_.clear();
    for (const Vec2& start : y) climbs_.emplace_back(game_.ySet(), start, reach);
    const std::array out = {ascent_.lanes(0), ascent_.lanes(1), ascent_.lanes(2),
                            ascent_.lanes(3), ascent_.lanes(4), ascent_.lanes(5)};
    for (bool done = false; !done;) {
        ascent_.run(y);
        done = true;
        for (std::size_t lane = 0; lane < y.size(); ++lane) {
            Climb& climb = climbs_[lane];
            if (climb.done) continue;
            climb.advance(out[0][lane], {out[1][lane], out[2][lane]}, {out[3][lane], out[4][lane], out[5][lane]},
                          exactModel);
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
        const Lanes value = value_.lanes(0);
        for (std::size_t lane = 0; lane < x.size(); ++lane) values[lane * nodes + node] = value[lane];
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

YSearch globalSearchFor(const WindowedGame& game, const Job& job) {
    const Box& range = game.game().xRange();
    std::vector<Vec2> x;
    for (int i = 1; i <= 24; ++i) {  // spread evenly, and off any round number
        const double second = range.size() == 2 ? range[1].at(std::fmod(0.569840 * i, 1)) : 0;
        x.push_back({range[0].at(std::fmod(0.754878 * i, 1)), second});
    }
    BestResponder grid(game, YSearch::Grid, job);
    BoxSearch boxes(game, BoxSearch::Care::ForPictures, job);
    const int rounds = game.game().isStatic() ? 1 : game.game().rounds();
    for (const int t : std::set{1, (rounds + 1) / 2, rounds}) {
        const std::vector<Vec2> y = grid.respond(t, x);
        const std::vector<double> phi = grid.envelope(t, x);
        for (std::size_t i = 0; i < x.size(); ++i) {
            const double top = boxes.highest(t, x[i], y[i]).value;
            if (std::isnan(top) != std::isnan(phi[i]) || top - phi[i] > 1e6 * boxes.slack()) return YSearch::Boxes;
        }
    }
    return YSearch::Grid;
}

}  // namespace sodalab
