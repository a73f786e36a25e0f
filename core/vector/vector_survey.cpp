#include "core/vector/vector_survey.h"

#include <fmt/core.h>
#include <numeric>

#include "core/support/numbers.h"
#include "core/vector/curvature.h"
#include "core/vector/probe.h"

namespace sodalab {
namespace {

struct Place {
    int t = 1;
    Coordinates x{};
    Coordinates y{};
};

struct Findings {
    /// ℓ, the convexity in y and the concavity in x, which the search raises.
    std::array<double, 3> heights() const { return {curvature.ell, curvature.inY.high, -curvature.inX.low}; }

    CurvatureRecords curvature;
    std::array<Place, 3> places;  // of the heights
    double bound = 0;
    unsigned wrongCorners = 0;  // the players in whom a corner bends f the wrong way
    std::string undefinedAt;
};

class VectorSurveyor {
public:
    VectorSurveyor(const VectorGame& game, const Job& job) : game_(game), probe_(game, game.singleRounds(job)) {}

    /// The first is the centre, and every third after it an extreme point.
    Place placeNumbered(int number, int t) const {
        Place place{t, asCoordinates(game_.xSet().wholeCentre()), asCoordinates(game_.ySet().wholeCentre())};
        if (number == 0) return place;
        game_.xSet().drawPoint({1, Purpose::Search, number}, number % 3 == 0, entriesOf(place.x));
        game_.ySet().drawPoint({2, Purpose::Search, number}, number % 3 == 0, entriesOf(place.y));
        return place;
    }

    void bendAt(const Place& place) {
        probe_.place(place.t, place.x, place.y);
        const Matrix hessian = probe_.hessian();
        if (!std::isfinite(probe_.value()) || !hessian.allFinite()) return noteUndefined(place);
        const std::array before = found.heights();
        found.curvature.offer(hessian, game_.xSet().dimensions());
        for (std::size_t k = 0; k < before.size(); ++k) {
            if (found.heights()[k] > before[k]) found.places[k] = place;
        }
        for (std::size_t i = 0; i < game_.corners().size(); ++i) {
            const auto [pointsDown, dependence] = game_.corners()[i];
            const Coordinates convexity = (pointsDown ? 1 : -1) * probe_.output(VectorGame::Corners, i);
            if (convexity.maxCoeff() > 0) found.wrongCorners |= dependence & depends::onY;
            if (convexity.minCoeff() < 0) found.wrongCorners |= dependence & depends::onX;
        }
    }

    /// |f| at the place, and at the corners that its slopes lead to from there, up and down.
    void sizeFrom(const Place& start, int jumps) {
        for (const double sign : {-1, 1}) {
            Place place = start;
            for (int jump = 0; jump <= jumps; ++jump) {
                probe_.place(place.t, place.x, place.y);
                if (!std::isfinite(probe_.value())) return noteUndefined(place);
                found.bound = std::max(found.bound, std::abs(probe_.value()));
                if (jump == jumps) break;
                const bool movesY = jump % 2 == 0;
                const Coordinates slope = sign * (movesY ? probe_.slopeY() : probe_.slopeX());
                (movesY ? game_.ySet() : game_.xSet())
                    .lowestAlong(entriesOf(slope), 0, entriesOf(movesY ? place.y : place.x));
            }
        }
    }

    void searchAround(std::size_t height, int tries) {
        for (int i = 0; i < tries && found.places[height].x.size() > 0; ++i) {
            Place place = found.places[height];
            const Place toward = placeNumbered(1 + i + static_cast<int>(height) * tries, place.t);
            const double share = 0.5 * std::pow(1e-3, 1.0 * i / tries) * (i % 2 == 0 ? 1 : -1);
            place.x += share * (toward.x - place.x);
            place.y += share * (toward.y - place.y);
            game_.xSet().searched().projectInPlace(entriesOf(place.x));
            game_.ySet().searched().projectInPlace(entriesOf(place.y));
            bendAt(place);
        }
    }

    Findings found;

private:
    void noteUndefined(const Place& place) {
        if (!found.undefinedAt.empty()) return;
        const std::string cause = game_.whyUndefined(place.t, entriesOf(place.x), entriesOf(place.y));
        found.undefinedAt = fmt::format("at a point of round {}, {}", place.t,
                                        cause.empty() ? "a second derivative has no finite value" : cause);
    }

    const VectorGame& game_;
    Probe probe_;
};

/// About so many multiplications, to find one Hessian and test it.
double workOfHessian(const VectorGame& game) {
    const double size = game.xSet().dimensions() + game.ySet().dimensions();
    double product = 0;
    for (const ArrayProgram::Step& step : game.program().steps()) {
        if ((step.changes & depends::onDirection) == 0) continue;
        const ArrayOperation& operation = step.operation;
        const double inner = operation.op == Op::MatrixProduct ? operation.operands[0].columns : 1;
        product += 50 + inner * static_cast<double>(std::max(operation.shape.size(), operation.operands[0].size()));
    }
    return size * (product + size * size) + 20'000;
}

/// A stride that visits every round once, with each stretch of them soon. Records are then set early, and seldom
/// broken.
std::int64_t scatteringStride(int rounds) {
    auto stride = static_cast<std::int64_t>(0.618 * rounds) + 1;
    while (std::gcd(stride, rounds) > 1) ++stride;
    return stride;
}

Findings findingsOver(const VectorGame& game, int hessians, int rounds, bool atCorners, const Job& job) {
    const int visits = std::max({hessians, std::min(rounds, 20'000), 16});
    const int grain = std::max(8, (visits + 1) / 2);
    const std::int64_t stride = scatteringStride(rounds);
    std::vector<Findings> parts(2);
    job.begin("estimating ℓ and μ", visits);
    parallelRanges(visits, grain, job, [&](int first, int last) {
        VectorSurveyor surveyor(game, job);
        for (int i = first; i <= last; ++i) {
            Place place = surveyor.placeNumbered(atCorners ? 0 : i, 1 + static_cast<int>(i * stride % rounds));
            if (i < hessians) surveyor.bendAt(place);
            if (!atCorners) surveyor.sizeFrom(place, 6);
            for (int k = 0; atCorners && i < rounds && k < place.x.size(); ++k) {
                place.x = Coordinates::Unit(place.x.size(), k);
                surveyor.sizeFrom(place, 1);
            }
            job.advance();
        }
        parts[first / grain] = std::move(surveyor.found);
    });
    Findings& all = parts[0];
    for (std::size_t k = 0; k < all.places.size(); ++k) {
        if (parts[1].heights()[k] > all.heights()[k]) all.places[k] = parts[1].places[k];
    }
    all.curvature.merge(parts[1].curvature);
    all.bound = std::max(all.bound, parts[1].bound);
    all.wrongCorners |= parts[1].wrongCorners;
    if (all.undefinedAt.empty()) all.undefinedAt = parts[1].undefinedAt;
    return all;
}

}  // namespace

Survey surveyVectorGame(const VectorGame& game, const Job& job) {
    const Form& form = game.form();
    const int rounds = form.changesWithRound ? game.rounds() : 1;
    const bool isQuadratic = form.degree <= 2;
    const int distinct = game.hessianChangesWithRound() ? rounds : 1;
    // A quadratic game is worth a few seconds, since its constants are then exact.
    const double affordable = (isQuadratic ? 2e10 : 2e8) / workOfHessian(game);
    const int hessians = static_cast<int>(isQuadratic ? std::min<double>(distinct, affordable + 1)
                                                      : std::clamp(affordable, 24.0, std::max(1000.0, 1.0 * distinct)));
    // A matrix game's payoffs are largest at corners of the simplex.
    const bool atCorners = form.degreeInX <= 1 && form.degreeInY <= 1 && game.xSet().shape() == Set::Shape::Simplex;

    VectorSurveyor surveyor(game, job);
    surveyor.found = findingsOver(game, hessians, rounds, atCorners, job);
    for (std::size_t height = 0; height < 3 && !isQuadratic; ++height)
        surveyor.searchAround(height, std::clamp(hessians / 6, 8, 120));

    const Findings& found = surveyor.found;
    const CurvatureRecords& records = found.curvature;
    const unsigned rough = found.wrongCorners | game.jumpsWith();
    const bool sawAny = records.inX.low < infinity;
    const auto unlessRounding = [](double eigenvalue, Interval block) {
        return std::abs(eigenvalue) <= 1e-13 * largestSizeIn(block) || !std::isfinite(eigenvalue) ? 0 : eigenvalue;
    };
    Survey survey;
    survey.ell = records.ell;
    survey.mu = 0.0 - unlessRounding(records.inY.high, records.inY);
    survey.bound = found.bound;
    survey.curvatureX = largestSizeIn(records.inX);
    survey.curvatureY = largestSizeIn(records.inY);
    survey.coupling = records.coupling;
    survey.undefinedAt = found.undefinedAt;
    if (form.kinksInX || form.kinksInY) survey.roughAt = "its formula has a corner or a step";
    survey.roughnessBreaksConcavity = (rough & depends::onY) != 0;
    if (survey.roughnessBreaksConcavity) survey.mu = std::min(survey.mu, 0.0);
    survey.convexInX = sawAny && unlessRounding(records.inX.low, records.inX) >= 0 && (rough & depends::onX) == 0;
    survey.concaveInY = sawAny && survey.mu >= 0 && !survey.roughnessBreaksConcavity;
    survey.curvaturesAreExact = isQuadratic && hessians == distinct && found.undefinedAt.empty();
    survey.boundIsExact = atCorners && rounds <= 20'000 && found.undefinedAt.empty();
    return survey;
}

}  // namespace sodalab
