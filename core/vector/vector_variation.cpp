#include "core/vector/vector_variation.h"

#include "core/vector/reply.h"

namespace sodalab {
namespace {

constexpr int roundsInRange = 32;

/// One round's terms of V_x and V_y at a point.
class VariationTerms {
public:
    VariationTerms(const VectorWindow& window, const Survey& survey, Minimiser::Care care, const Job& job)
        : window_(window.window()),
          now_(window, survey, care, job),
          before_(window, survey, care, job),
          newest_(window.game(), window.game().singleRounds(job)),
          oldest_(window.game(), window.game().singleRounds(job)) {}

    Variation at(int t, const Coordinates& x) {
        const Low top = now_.respond(t, x, hint_.size() > 0 ? &hint_ : nullptr);
        if (!std::isfinite(top.value)) return {undefined, undefined};
        hint_ = top.point;
        newest_.place(t, x, top.point);
        newest_.slopes(inX_, inY_);
        if (t > window_) {
            oldest_.place(t - window_, x, top.point);
            inX_ -= oldest_.slopeX();
            oldest_.setY(before_.respond(t - 1, x, &hint_).point);
            inY_ -= oldest_.slopeY();
        }
        return {inX_.squaredNorm(), inY_.squaredNorm()};
    }

private:
    int window_;
    VectorResponder now_, before_;
    Probe newest_, oldest_;
    Coordinates hint_, inX_, inY_;
};

/// The highest point so far of one of the two terms.
struct Summit {
    void offer(const Coordinates& point, double height) {
        if (!std::isfinite(height)) return;
        lowest = std::min(lowest, height);
        if (height > value) std::tie(x, value) = std::tie(point, height);
    }

    Coordinates x{};
    double value = -infinity;
    double lowest = infinity;
};

std::vector<Coordinates> candidatesIn(const Set& set, bool areCheap) {
    std::vector<Coordinates> points(set.freeDimensions() <= 2 && areCheap ? 33 : 5, asCoordinates(set.wholeCentre()));
    for (int i = 1; i < std::ssize(points); ++i)
        set.drawPoint({3, Purpose::Search, i}, i < 4 || i % 2 == 0, entriesOf(points[i]));
    for (int k = 0; areCheap && set.shape() == Set::Shape::Simplex && k < set.dimensions(); ++k)
        points.emplace_back(Coordinates::Unit(set.dimensions(), k));
    return points;
}

/// Steps each way along the coordinates, from `first` on, and shortens the step after a turn that gained nothing.
void climbFrom(Summit& summit, const Set& set, int first, int tries,
               const std::function<double(const Coordinates&)>& height) {
    const int ways = 2 * set.dimensions();
    double share = 1;
    for (int i = 0, failures = 0; i < tries && share > 1e-4; ++i) {
        const int k = (first + i) % ways / 2;
        Coordinates point = summit.x;
        point[k] += ((first + i) % 2 == 0 ? share : -share) * set.bounds()[k].width();
        set.projectInPlace(entriesOf(point));
        const double before = summit.value;
        if (point != summit.x) summit.offer(point, height(point));
        failures = summit.value > before ? 0 : failures + 1;
        if (failures > 0 && failures % ways == 0) share /= 4;
    }
}

}  // namespace

std::vector<Variation> variationOverRange(const VectorWindow& window, const Survey& survey, Effort effort,
                                          const Job& job) {
    const VectorGame& game = window.game();
    const Set set = game.xSet().searched();
    const Bend bend = bendInY(game.form(), survey, game.ySet());
    const bool isEasy = bend <= Bend::Convex;
    const std::vector<Coordinates> candidates =
        candidatesIn(set, bend == Bend::Linear || (isEasy && set.dimensions() <= 3));
    const int tries = effort == Effort::Quick ? 0 : (isEasy ? 2 * set.dimensions() + 40 : 12);
    std::vector<Variation> terms = tableOf<Variation>(game.rounds(), job);
    job.begin(effort == Effort::Quick ? "measuring the variation" : "refining the variation", game.rounds());
    parallelRanges(game.rounds(), roundsInRange, job, [&](int first, int last) {
        VariationTerms measure(window, survey, isEasy ? Minimiser::Care::Nested : Minimiser::Care::ForPictures, job);
        std::array<Summit, 2> summits;
        for (int t = first + 1; t <= last + 1; ++t) {
            const auto offer = [&](const Coordinates& x) {
                const Variation term = measure.at(t, x);
                summits[0].offer(x, term.x);
                summits[1].offer(x, term.y);
            };
            for (const Summit& earlier : std::exchange(summits, {})) {
                if (earlier.x.size() > 0) offer(earlier.x);
            }
            for (const Coordinates& x : candidates) offer(x);
            for (const auto& [summit, side] : {std::pair{&summits[0], &Variation::x}, {&summits[1], &Variation::y}}) {
                // A term that is the same at all those points is taken to be so everywhere, as where the drift is
                // linear.
                const bool isFlat = !(summit->value - summit->lowest > 1e-9 * (summits[0].value + summits[1].value));
                const auto height = [&, part = side](const Coordinates& x) { return measure.at(t, x).*part; };
                if (!isFlat) climbFrom(*summit, set, t % roundsInRange * tries, tries, height);
                terms[t - 1].*side = std::max(summit->value, 0.0);
            }
            job.advance();
        }
    });
    return terms;
}

std::vector<Variation> variationWithPlayed(const VectorWindow& window, const Survey& survey,
                                           std::span<const Variation> overRange, const Points& played, int rounds,
                                           const Job& job) {
    std::vector<Variation> terms(overRange.begin(), overRange.begin() + rounds);
    parallelRanges(rounds, roundsInRange, job, [&](int first, int last) {
        VariationTerms measure(window, survey, Minimiser::Care::Full, job);
        for (int row = first; row <= last; ++row) {
            const Variation own = measure.at(row + 1, asCoordinates(played.whole(row)));
            terms[row] = {std::max(own.x, terms[row].x), std::max(own.y, terms[row].y)};  // an undefined one stays so
        }
    });
    return terms;
}

}  // namespace sodalab
