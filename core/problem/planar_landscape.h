#pragma once

#include "core/game/game.h"
#include "core/problem/landscape.h"

namespace sodalab {

/// The landscape of a game in the plane. Its learners are compiled for vectors of one or two coordinates.
class PlanarLandscape final : public Landscape {
public:
    PlanarLandscape(std::shared_ptr<const Game> game, YSearch search, int window, const Job& job)
        : windowed_(std::move(game), window, job), search_(search) {}

    const WindowedGame& windowed() const { return windowed_; }

    int window() const override { return windowed_.window(); }
    std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const override;
    void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                const Job& job) const override;
    std::unique_ptr<RuleOracle> oracle(const Set& xSet, const Set& ySet, const Job& job) const override;
    std::string whyUndefined(int t, std::span<const double> x, std::span<const double> y) const override {
        return windowed_.game().whyUndefined(t, x, y);
    }
    std::vector<Score> scores(const Path& path, SlopeMeasure measure, const Job& job) const override;
    std::vector<Variation> variationOverRange(Effort effort, const Job& job) const override;
    std::vector<Variation> variationWithPlayed(std::span<const Variation> overRange, const Path& path,
                                               const Job& job) const override;
    std::vector<PlayedCurvature> curvatureAlong(const Path& path, std::span<const Score> scores,
                                                const Job& job) const override;
    std::vector<double> envelopeSlopes(int t, std::span<const Iterate> iterates, SlopeMeasure measure,
                                       const Job& job) const override;
    std::vector<double> values(int t, SlicePoints x, SlicePoints y, const Job& job) const override;
    std::vector<Vec2> slopes(int t, SlicePoints x, SlicePoints y, const Job& job) const override;
    std::vector<double> envelope(int t, SlicePoints x, const Job& job) const override;
    std::vector<Vec2> ridge(int t, SlicePoints x, const Job& job) const override;
    std::vector<std::vector<double>> alongRidge(int t, SlicePoints x, std::span<const int> rounds,
                                                const Job& job) const override;
    int sideOfPictures() const override { return search_ == YSearch::Climb ? 88 : 48; }

private:
    WindowedGame windowed_;
    YSearch search_;
};

}  // namespace sodalab
