#include "core/metrics/survey.h"

#include <fmt/core.h>

#include <numeric>

#include "core/game/sampler.h"
#include "core/metrics/best_response.h"
#include "core/metrics/flaws.h"
#include "core/metrics/hessian.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

enum Quantity : std::uint8_t { Ell, Convexity, Size, CurvatureX, CurvatureY, Coupling, QuantityCount };

struct Sites {
    std::vector<Vec2> x;
    std::vector<Vec2> y;
};

/// The largest value seen of each quantity, and where.
struct Records {
    std::array<double, QuantityCount> values = {0, -infinity, 0, 0, 0, 0};
    std::array<Site, QuantityCount> sites{};
    std::optional<Site> undefinedSite;

    void offer(std::size_t quantity, double value, const Site& site) {
        if (!(value > values[quantity])) return;
        values[quantity] = value;
        sites[quantity] = site;
    }

    void merge(const Records& other) {
        for (std::size_t q = 0; q < QuantityCount; ++q) offer(q, other.values[q], other.sites[q]);
        if (!undefinedSite) undefinedSite = other.undefinedSite;
    }
};

class Surveyor {
public:
    explicit Surveyor(const Game& game) : game_(game), sampler_(game, Game::Program::Curvature, game.singleRounds()) {}

    void visit(int t, const Sites& sites) {
        inBatches(sites.x.size(), [&](std::size_t first, std::size_t count) {
            sampler_.place(t, std::span(sites.x).subspan(first, count));
            sampler_.run(std::span(sites.y).subspan(first, count));
            readAll(count, [&](std::size_t lane) { return Site{t, sites.x[first + lane], sites.y[first + lane]}; });
        });
    }

    /// The same for each pair of a batch of x and any y, with what is free of y worked out once.
    void visitProduct(int t, const std::vector<Vec2>& xs, const std::vector<Vec2>& ys) {
        sampler_.place(t, xs);
        for (const Vec2& y : ys) {
            sampler_.run(y);
            readAll(xs.size(), [&](std::size_t lane) { return Site{t, xs[lane], y}; });
        }
    }

    Records records;

private:
    void readAll(std::size_t count, const auto& siteOf) {
        for (std::size_t k = 0; k < out_.size(); ++k) out_[k] = sampler_.lanes(k);
        for (std::size_t lane = 0; lane < count; ++lane) {
            if (!planar_ || mayBeRecord(lane)) read(lane, siteOf(lane));
        }
    }

    /// A quick look for one x and one y, which nearly all points fail. Whatever is undefined passes it.
    bool mayBeRecord(std::size_t lane) const {
        const auto& best = records.values;
        const double xx = out_[1][lane];
        const double xy = out_[3][lane];
        const double yy = out_[8][lane];
        const double room = best[Ell] - std::abs(xx + yy) / 2;  // for half the eigenvalues' distance
        return !(std::abs(out_[0][lane]) <= best[Size] && std::abs(xx) <= best[CurvatureX] &&
                 std::abs(xy) <= best[Coupling] && std::abs(yy) <= best[CurvatureY] && yy <= best[Convexity] &&
                 room >= 0 && (xx - yy) * (xx - yy) / 4 + xy * xy < (1 - 1e-12) * room * room);
    }

    void read(std::size_t lane, const Site& site) {
        Hessian hessian{};
        for (std::size_t k = 0; k < hessian.entries.size(); ++k) hessian.entries[k] = out_[k + 1][lane];
        const double value = out_[0][lane];
        if (std::isfinite(value)) records.offer(Size, std::abs(value), site);
        if (!std::isfinite(value) || !hessian.isFinite()) {
            if (!records.undefinedSite) records.undefinedSite = site;
            return;
        }
        const Interval yy = hessian.eigenvaluesInY(game_.yDimensions());
        const bool singular = std::abs(yy.high) < 1e-14 * largestSize(yy);  // but for rounding
        const double xx = hessian.normInX();
        const double xy = hessian.normAcross();
        records.offer(Convexity, singular ? 0 : yy.high, site);
        records.offer(CurvatureX, xx, site);
        records.offer(CurvatureY, largestSize(yy), site);
        records.offer(Coupling, xy, site);
        // The blocks' norms bound the whole, which spares the eigensolver at most points.
        if (planar_ ||
            (eigenvalues(xx, xy, largestSize(yy)).high > records.values[Ell] && hessian.entries != lastSolved_)) {
            lastSolved_ = hessian.entries;
            records.offer(Ell, hessian.norm(), site);
        }
    }

    const Game& game_;
    Sampler sampler_;
    bool planar_ = game_.xDimensions() == 1 && game_.yDimensions() < 2;
    std::array<Lanes, 11> out_{};
    std::array<double, 10> lastSolved_{};
};

int dimensionsOf(const Game& game) {
    return game.xDimensions() + game.yDimensions();
}

/// The largest odd side, so that the middle is visited, of a grid of about this many points.
int sideFor(const Game& game, double points) {
    const auto side = static_cast<int>(std::pow(points, 1.0 / dimensionsOf(game)));
    return std::clamp(side % 2 == 0 ? side - 1 : side, dimensionsOf(game) <= 2 ? 5 : 3,
                      dimensionsOf(game) == 1 ? 513 : 65);
}

Sites productOf(const std::vector<Vec2>& xs, const std::vector<Vec2>& ys) {
    Sites sites;
    for (const Vec2& y : ys) {
        sites.x.insert(sites.x.end(), xs.begin(), xs.end());
        sites.y.insert(sites.y.end(), xs.size(), y);
    }
    return sites;
}

/// A few rounds spread over the run, and those in which a part in t is at an extreme, as f's curvature then
/// tends to be.
std::vector<int> tellingRounds(const Game& game) {
    constexpr int spread = 8;
    constexpr std::size_t most = 48;
    if (game.isStatic()) return {1};
    std::set<int> rounds;
    for (int i = 0; i < spread; ++i) rounds.insert(1 + i * (game.rounds() - 1) / (spread - 1));
    for (const std::vector<double>& column : game.series()) {
        if (rounds.size() >= most) break;
        const auto [low, high] = std::minmax_element(column.begin(), column.end());
        rounds.insert({static_cast<int>(low - column.begin()) + 1, static_cast<int>(high - column.begin()) + 1});
    }
    return {rounds.begin(), rounds.end()};
}

Records sweep(const Game& game, const std::vector<int>& rounds, int side, const Job& job) {
    const auto count = static_cast<int>(rounds.size());
    const std::vector<Vec2> xs = gridOver(game.xRange(), side);
    const std::vector<Vec2> ys = game.ySet().grid(side);
    const bool fillsBatch = xs.size() >= batchSize / 4 && xs.size() <= batchSize;
    const Sites sites = productOf(xs, ys);
    const int grain = std::max(1, 16'384 / static_cast<int>(sites.x.size()));
    std::vector<Records> parts(static_cast<std::size_t>((count + grain - 1) / grain));
    parallelRanges(count, grain, job, [&](int first, int last) {
        Surveyor surveyor(game);
        for (int i = first; i <= last; ++i)
            fillsBatch ? surveyor.visitProduct(rounds[i], xs, ys) : surveyor.visit(rounds[i], sites);
        parts[static_cast<std::size_t>(first / grain)] = surveyor.records;
        job.advance(last - first + 1);
    });
    for (std::size_t i = 1; i < parts.size(); ++i) parts.front().merge(parts[i]);
    return parts.front();
}

/// A pattern search around the record of each quantity, from the scale `widest` down. Returns the scale
/// reached.
double refine(const Game& game, double widest, int steps, Records& records) {
    constexpr double shrink = 0.6;
    const auto around = [](const Box& box, const Vec2& centre, double share) {
        Box near;
        for (std::size_t k = 0; k < box.size(); ++k) {
            near.push_back({centre[k] - share * box[k].width(), centre[k] + share * box[k].width()});
        }
        return gridOver(near, 3);
    };
    Surveyor surveyor(game);
    surveyor.records = records;
    for (std::size_t quantity = 0; quantity < QuantityCount; ++quantity) {
        double share = widest;
        for (int step = 0; step < steps; ++step, share *= shrink) {
            const Site site = surveyor.records.sites[quantity];
            Sites sites = productOf(around(game.xRange(), site.x, share), around(game.ySet().bounds(), site.y, share));
            for (Vec2& x : sites.x) x = clampTo(game.xRange(), x);
            for (Vec2& y : sites.y) y = game.ySet().project(y);
            surveyor.visit(site.t, sites);
        }
    }
    records = surveyor.records;
    return widest * std::pow(shrink, steps);
}

std::string placeOf(const Game& game, const Site& site) {
    const auto text = [](const Vec2& v, int dimensions) {
        return dimensions == 2 ? fmt::format("({}, {})", roundedText(v[0]), roundedText(v[1])) : roundedText(v[0]);
    };
    return fmt::format("at t = {}, x = {}, y = {}", site.t, text(site.x, game.xDimensions()),
                       text(site.y, game.yDimensions()));
}

std::string describe(const Game& game, const Site& site, const char* otherwise) {
    const std::string cause = game.whyUndefined(site.t, site.x, site.y);
    return placeOf(game, site) + ", " + (cause.empty() ? otherwise : cause);
}

void addFlaw(Survey& survey, const Game& game, Flaw flaw) {
    if (flaw.kind == Flaw::Kind::Gap) {
        if (survey.undefinedAt.empty()) survey.undefinedAt = describe(game, flaw.site, "f has no finite value");
        return;
    }
    const auto tidy = [](Vec2& point, const Box& box) {  // the scan stops a little short of a kink at 0
        for (std::size_t k = 0; k < box.size(); ++k)
            point[k] = std::abs(point[k]) < 1e-8 * box[k].width() ? 0 : point[k];
    };
    tidy(flaw.site.x, game.xRange());
    tidy(flaw.site.y, game.ySet().bounds());
    survey.roughAt = placeOf(game, flaw.site) + (flaw.kind == Flaw::Kind::Jump ? ", f jumps" : ", f has a corner");
    survey.roughnessBreaksConcavity = flaw.breaksConcavity;
    if (flaw.breaksConcavity) survey.mu = std::min(survey.mu, 0.0);
}

}  // namespace

Survey surveyGame(const std::shared_ptr<const Game>& shared, const Job& job) {
    const Game& game = *shared;
    // Every round is seen on a coarse grid, so that no spike in the data is missed, and a few on a fine one.
    constexpr double pointsInEachSweep = 60'000;
    std::vector<int> rounds(game.isStatic() ? 1 : static_cast<std::size_t>(game.rounds()));
    std::iota(rounds.begin(), rounds.end(), 1);
    const int coarseSide = sideFor(game, pointsInEachSweep / static_cast<double>(rounds.size()));
    job.begin("estimating ℓ and μ", std::ssize(rounds));
    Records onGrid = sweep(game, rounds, coarseSide, job);
    const std::vector<int> telling = tellingRounds(game);
    if (const int fineSide = sideFor(game, 4000); fineSide > coarseSide)
        onGrid.merge(sweep(game, telling, fineSide, job));
    const bool seemsConcave = game.hasAdversary() && onGrid.values[Convexity] < 0;
    if (const std::optional<Site> bump = seemsConcave ? findBump(game, telling, job) : std::nullopt) {
        Surveyor surveyor(game);
        surveyor.visit(bump->t, {{bump->x}, {bump->y}});
        onGrid.merge(surveyor.records);
    }

    // A true extreme settles as the search looks closer. One that keeps running away is a pole, or a zero of μ.
    Records close = onGrid;
    const double scale = refine(game, 0.5 / (coarseSide - 1), 16, close);
    Records closest = close;
    refine(game, scale, 12, closest);
    const bool pole = closest.values[Ell] > 5 * close.values[Ell];
    double mu = -closest.values[Convexity];
    const bool vanishes = mu > 0 && (mu < -close.values[Convexity] / 5 || mu < -1e-9 * onGrid.values[Convexity]);
    if (!std::isfinite(mu) || vanishes) mu = 0;

    const auto& values = pole ? onGrid.values : closest.values;
    Survey survey{values[Ell],        mu + 0.0,         values[Size], values[CurvatureX],
                  values[CurvatureY], values[Coupling], "",           ""};
    if (pole) survey.undefinedAt = describe(game, closest.sites[Ell], "the curvature grows without bound");
    if (closest.undefinedSite)
        survey.undefinedAt = describe(game, *closest.undefinedSite, "a second derivative has no finite value");
    if (const std::optional<Flaw> flaw = findFlaw(game, telling, survey.ell, job)) addFlaw(survey, game, *flaw);
    if (game.hasAdversary() && (survey.mu <= 0 || game.hasKinksInY() || !survey.isSmooth()))
        survey.search = globalSearchFor(WindowedGame(shared, 1), job);
    return survey;
}

}  // namespace sodalab
