#include "core/problem/planar_landscape.h"

#include "core/game/sampler.h"
#include "core/metrics/best_response.h"
#include "core/metrics/envelope_probe.h"
#include "core/support/stopwatch.h"

namespace sodalab {
namespace {

std::span<const Vec2> playedOf(const Path& path, Points Path::*player) {
    return (path.*player).pairs().first(path.rounds());
}

/// read(sampler, lane) at each pair of points.
template <class Result>
std::vector<Result> sampled(Sampler sampler, int t, std::span<const Vec2> x, std::span<const Vec2> y, const Job& job,
                            const auto& read) {
    std::vector<Result> results(x.size());
    inBatches(x.size(), [&](std::size_t first, std::size_t count) {
        job.advance(0);
        sampler.place(t, x.subspan(first, count));
        sampler.run(y.subspan(first, count));
        for (std::size_t lane = 0; lane < count; ++lane) results[first + lane] = read(sampler, lane);
    });
    return results;
}

constexpr auto valueIn = [](const Sampler& sampler, std::size_t lane) { return sampler.output(0, lane); };

}  // namespace

std::vector<Score> PlanarLandscape::scores(const Path& path, SlopeMeasure measure, const Job& job) const {
    return scoreRounds(windowed_, search_, measure, playedOf(path, &Path::x), playedOf(path, &Path::y), job);
}

std::vector<Variation> PlanarLandscape::variationOverRange(Effort effort, const Job& job) const {
    return sodalab::variationOverRange(windowed_, search_, effort, job);
}

std::vector<Variation> PlanarLandscape::variationWithPlayed(std::span<const Variation> overRange, const Path& path,
                                                            const Job& job) const {
    return sodalab::variationWithPlayed(windowed_, search_, overRange, playedOf(path, &Path::x), job);
}

std::vector<PlayedCurvature> PlanarLandscape::curvatureAlong(const Path& path, std::span<const Score> scores,
                                                             const Job& job) const {
    return sodalab::curvatureAlong(windowed_, playedOf(path, &Path::x), playedOf(path, &Path::y), scores, job);
}

std::vector<double> PlanarLandscape::envelopeSlopes(int t, std::span<const Iterate> iterates, SlopeMeasure measure,
                                                    const Job& job) const {
    EnvelopeProbe probe(windowed_, search_, job);
    std::vector<double> squares;
    for (const Iterate& iterate : iterates) {
        job.advance(0);
        squares.push_back(measure(iterate.x, probe.at(t, iterate.x).slope));
    }
    return squares;
}

std::vector<double> PlanarLandscape::values(int t, SlicePoints x, SlicePoints y, const Job& job) const {
    return sampled<double>({windowed_.game(), Game::Program::Value, windowed_.tables(job)}, t, x.points, y.points, job,
                           valueIn);
}

std::vector<Vec2> PlanarLandscape::slopes(int t, SlicePoints x, SlicePoints y, const Job& job) const {
    return sampled<Vec2>({windowed_.game(), Game::Program::Gradient, windowed_.tables(job)}, t, x.points, y.points, job,
                         [](const Sampler& sampler, std::size_t lane) {
                             return Vec2{sampler.output(0, lane), sampler.output(2, lane)};
                         });
}

std::vector<double> PlanarLandscape::envelope(int t, SlicePoints x, const Job& job) const {
    job.advance(0);
    return BestResponder(windowed_, search_, job).envelope(t, x.points);
}

std::vector<Vec2> PlanarLandscape::ridge(int t, SlicePoints x, const Job& job) const {
    return BestResponder(windowed_, search_, job).respond(t, x.points);
}

std::vector<std::vector<double>> PlanarLandscape::alongRidge(int t, SlicePoints x, std::span<const int> rounds,
                                                             const Job& job) const {
    const Game& game = windowed_.game();
    const std::vector<Vec2> y = ridge(t, x, job);
    std::vector<std::vector<double>> curves;
    for (const int round : rounds)
        curves.push_back(
            sampled<double>({game, Game::Program::Value, game.singleRounds()}, round, x.points, y, job, valueIn));
    return curves;
}

CompiledGame compileInPlane(const Formula& formula, const Set& xSet, const Set& ySet, int rounds, std::uint64_t seed,
                            const Job& job) {
    const auto game = std::make_shared<const Game>(formula, xSet.bounds(), ySet.searched(), rounds, seed, job);
    const Stopwatch stopwatch;
    const Survey survey = surveyGame(game, job);
    return {{game, &game->formula()},
            survey,
            stopwatch.seconds(),
            game->series().size(),
            [game, search = survey.search](int window, const Job& later) {
                return std::make_shared<const PlanarLandscape>(game, search, window, later);
            }};
}

}  // namespace sodalab
