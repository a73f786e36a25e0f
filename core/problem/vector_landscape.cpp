#include "core/problem/landscape.h"
#include "core/problem/oracle_player.h"
#include "core/support/stopwatch.h"
#include "core/vector/curvature.h"
#include "core/vector/reply.h"
#include "core/vector/vector_oracle.h"
#include "core/vector/vector_rule_oracle.h"
#include "core/vector/vector_survey.h"
#include "core/vector/vector_variation.h"

namespace sodalab {
namespace {

using Care = Minimiser::Care;
using VectorPlayer = OraclePlayer<VectorOracle, VectorWindow>;

void moveTo(Coordinates& point, SlicePoints on, std::size_t i) {
    const auto& [origin, axes] = on.slice;
    point = asCoordinates(origin) + on.points[i][0] * asCoordinates(axes[0]) + on.points[i][1] * asCoordinates(axes[1]);
}

class VectorLandscape final : public Landscape {
public:
    VectorLandscape(std::shared_ptr<const VectorGame> game, Survey survey, int window, const Job& job)
        : window_(std::move(game), window, job), survey_(std::move(survey)) {}

    int window() const override { return window_.window(); }

    std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const override {
        return std::make_unique<VectorPlayer>(window_, plan, path, job);
    }

    void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                const Job& job) const override {
        VectorPlayer::replay(window_, plan, path, t, visit, job);
    }

    std::unique_ptr<RuleOracle> oracle(const Set& xSet, const Set& ySet, const Job& job) const override {
        return vectorRuleOracle(window_, xSet, ySet, job);
    }

    std::string whyUndefined(int t, std::span<const double> x, std::span<const double> y) const override {
        return game_.whyUndefined(t, x, y);
    }

    std::vector<Score> scores(const Path& path, SlopeMeasure measure, const Job& job) const override {
        std::vector<Score> scores = tableOf<Score>(path.rounds(), job);
        parallelRanges(path.rounds(), 64, job, [&](int first, int last) {
            VectorResponder responder(window_, survey_, Care::Full, job);
            Probe mean(window_, job);
            Probe single(game_, game_.singleRounds(job));
            for (int t = first + 1; t <= last + 1; ++t) {
                const Coordinates x = asCoordinates(path.x.whole(t - 1));
                const Coordinates y = asCoordinates(path.y.whole(t - 1));
                single.place(t, x, y);
                mean.place(t, x, y);
                const Coordinates slope = mean.slopeX();
                const Low top = responder.respond(t, x, &y);
                scores[t - 1] = {
                    .loss = single.value(),
                    .phi = top.value,
                    .gradPhiSquared = measure(entriesOf(x), entriesOf(responder.slope(t, x, top))),
                    .bestResponse = firstTwo(entriesOf(top.point)),
                    .rAvg = std::isfinite(mean.value()) ? measure(entriesOf(x), entriesOf(slope)) : undefined,
                    .isSure = top.isSure || !std::isfinite(top.value)};
                job.advance();
            }
        });
        accumulate(scores);
        return scores;
    }

    std::vector<Variation> variationOverRange(Effort effort, const Job& job) const override {
        return sodalab::variationOverRange(window_, survey_, effort, job);
    }

    std::vector<Variation> variationWithPlayed(std::span<const Variation> overRange, const Path& path,
                                               const Job& job) const override {
        return sodalab::variationWithPlayed(window_, survey_, overRange, path.x, path.rounds(), job);
    }

    std::vector<PlayedCurvature> curvatureAlong(const Path& path, std::span<const Score> /*scores*/,
                                                const Job& job) const override {
        std::vector<PlayedCurvature> found;
        const bool mayHaveBound =
            !game_.xSet().confines() && survey_.isSmooth() && (survey_.mu > 0 || game_.ySet().dimensions() == 0);
        if (survey_.curvaturesAreExact || !mayHaveBound) return found;
        VectorResponder responder(window_, survey_, Care::Nested, job);
        Probe probe(window_, job);
        CurvatureRecords records;
        for (int t = 1; t <= path.rounds(); ++t) {
            const Coordinates x = asCoordinates(path.x.whole(t - 1));
            const Coordinates y = asCoordinates(path.y.whole(t - 1));
            for (const Coordinates& reply : {y, responder.respond(t, x, &y).point}) {
                probe.place(t, x, reply);
                const Matrix hessian = probe.hessian() * (1.0 * window() / std::min(t, window()));
                if (!hessian.allFinite()) records.ell = infinity;
                if (records.ell < infinity) records.offer(hessian, game_.xSet().dimensions());
            }
            found.push_back({t, records.ell, -records.inY.high, largestSizeIn(records.inY)});
        }
        return found;
    }

    std::vector<double> envelopeSlopes(int t, std::span<const Iterate> iterates, SlopeMeasure measure,
                                       const Job& job) const override {
        VectorResponder responder(window_, survey_, bend() <= Bend::Convex ? Care::Nested : Care::ForPictures, job);
        std::vector<double> squares;
        Low top;
        for (const Iterate& iterate : iterates) {
            const Coordinates x =
                asCoordinates(iterate.whole ? std::span(iterate.whole->x)
                                            : std::span<const double>(iterate.x).first(game_.xSet().dimensions()));
            top = responder.respond(t, x, squares.empty() ? nullptr : &top.point);
            squares.push_back(measure(entriesOf(x), entriesOf(responder.slope(t, x, top))));
        }
        return squares;
    }

    std::vector<double> values(int t, SlicePoints x, SlicePoints y, const Job& job) const override {
        std::vector<double> heights;
        atPairs(t, x, y, job, [&](Probe& probe) { heights.push_back(probe.value()); });
        return heights;
    }

    std::vector<Vec2> slopes(int t, SlicePoints x, SlicePoints y, const Job& job) const override {
        std::vector<Vec2> along;
        atPairs(t, x, y, job, [&](Probe& probe) {
            const double inX = probe.slopeX().dot(asCoordinates(x.slice.axes[0]));
            along.push_back({inX, probe.slopeY().dot(asCoordinates(y.slice.axes[0]))});
        });
        return along;
    }

    std::vector<double> envelope(int t, SlicePoints x, const Job& job) const override {
        std::vector<double> heights;
        onRidge(t, x, job, [&](const Coordinates& /*x*/, const Low& top) { heights.push_back(top.value); });
        return heights;
    }

    std::vector<Vec2> ridge(int t, SlicePoints x, const Job& job) const override {
        std::vector<Vec2> replies;
        onRidge(t, x, job,
                [&](const Coordinates& /*x*/, const Low& top) { replies.push_back(firstTwo(entriesOf(top.point))); });
        return replies;
    }

    std::vector<std::vector<double>> alongRidge(int t, SlicePoints x, std::span<const int> rounds,
                                                const Job& job) const override {
        Probe single(game_, game_.singleRounds(job));
        std::vector<std::vector<double>> curves(rounds.size());
        onRidge(t, x, job, [&](const Coordinates& point, const Low& top) {
            for (std::size_t i = 0; i < rounds.size(); ++i) {
                single.place(rounds[i], point, top.point);
                curves[i].push_back(single.value());
            }
        });
        return curves;
    }

    int sideOfPictures() const override {
        const bool isSmall = game_.xSet().dimensions() + game_.ySet().dimensions() <= 12;
        return bend() == Bend::Linear ? (isSmall ? 88 : 56) : (bend() <= Bend::Convex ? (isSmall ? 56 : 36) : 20);
    }

private:
    Bend bend() const { return bendInY(game_.form(), survey_, game_.ySet()); }

    void atPairs(int t, SlicePoints x, SlicePoints y, const Job& job, const std::function<void(Probe&)>& read) const {
        Probe probe(window_, job);
        Coordinates xPoint;
        Coordinates yPoint;
        for (std::size_t i = 0; i < x.points.size(); ++i) {
            moveTo(xPoint, x, i);
            moveTo(yPoint, y, i);
            probe.place(t, xPoint, yPoint);
            read(probe);
        }
    }

    /// Along a row of a grid y* moves almost in a line, so each search starts from where the last two point.
    void onRidge(int t, SlicePoints x, const Job& job,
                 const std::function<void(const Coordinates&, const Low&)>& read) const {
        VectorResponder responder(window_, survey_, Care::ForPictures, job);
        Coordinates point;
        Coordinates last;
        Coordinates hint;
        for (std::size_t i = 0; i < x.points.size(); ++i) {
            moveTo(point, x, i);
            const Low top = responder.respond(t, point, i > 0 ? &hint : nullptr);
            hint = i > 0 ? 2 * top.point - last : top.point;
            last = top.point;
            read(point, top);
        }
    }

    VectorWindow window_;
    const VectorGame& game_ = window_.game();
    Survey survey_;
};

}  // namespace

CompiledGame compileVectors(const Formula& formula, const Set& xSet, const Set& ySet, int rounds, std::uint64_t seed,
                            const Job& job) {
    const auto game = std::make_shared<const VectorGame>(formula, xSet, ySet, rounds, seed, true, job);
    const Stopwatch stopwatch;
    const Survey survey = surveyVectorGame(*game, job);
    return {{game, &game->formula()},
            survey,
            stopwatch.seconds(),
            game->program().numbersInRound(),
            [game, survey](int window, const Job& later) {
                return std::make_shared<const VectorLandscape>(game, survey, window, later);
            }};
}

}  // namespace sodalab
