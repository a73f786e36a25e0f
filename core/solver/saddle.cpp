#include "core/solver/saddle.h"

namespace sodalab {
namespace {

class SaddleSearch {
public:
    SaddleSearch(const SaddleField& field, const Set& xSet, const Set& ySet)
        : field_(field), xSet_(xSet), ySet_(ySet), m_(xSet.dimensions()), n_(ySet.dimensions()), slope_(m_ + n_) {}

    void project(Coordinates& point) const {
        xSet_.projectInPlace(entriesOf(point).first(m_));
        ySet_.projectInPlace(entriesOf(point).last(n_));
    }

    /// No less than the duality gap at the point. It is infinite where the field is undefined.
    double gapAt(const Coordinates& point) {
        field_(point, slope_);
        if (!slope_.allFinite()) return infinity;
        return descentLeft(xSet_, point.head(m_), slope_.head(m_)) +
               descentLeft(ySet_, point.tail(n_), slope_.tail(n_));
    }

    /// Returns the trial point, which is what the method's mean is taken over.
    const Coordinates& advance(Coordinates& point, double& step) {
        field_(point, slope_);
        trialSlope_.resize(point.size());
        for (int attempt = 0; attempt < 100; ++attempt, step /= 2) {
            trial_ = point - step * slope_;
            project(trial_);
            field_(trial_, trialSlope_);
            if (step * (trialSlope_ - slope_).norm() <= 0.8 * (trial_ - point).norm()) break;
        }
        point -= step * trialSlope_;
        project(point);
        step *= 1.01;
        return trial_;
    }

private:
    const SaddleField& field_;
    const Set& xSet_;
    const Set& ySet_;
    int m_;
    int n_;
    Coordinates slope_, trial_, trialSlope_;
};

}  // namespace

std::optional<Coordinates> saddleOf(const SaddleField& field, const Set& xSet, const Set& ySet,
                                    const std::vector<Coordinates>& starts, int iterations) {
    SaddleSearch search(field, xSet, ySet);
    Coordinates best(xSet.dimensions() + ySet.dimensions());
    xSet.drawPoint({1, Purpose::Search}, false, entriesOf(best).first(xSet.dimensions()));
    ySet.drawPoint({2, Purpose::Search}, false, entriesOf(best).last(ySet.dimensions()));
    double least = search.gapAt(best);
    const double range = least;
    if (!std::isfinite(range)) return std::nullopt;
    const auto offer = [&](const Coordinates& point) {
        const double gap = search.gapAt(point);
        if (gap < least) std::tie(best, least) = std::tie(point, gap);
        return gap;
    };
    for (Coordinates start : starts) {
        search.project(start);
        if (start.allFinite()) offer(start);
    }

    constexpr int betweenChecks = 32;
    Coordinates point = best;
    Coordinates sum = Coordinates::Zero(best.size());
    double weight = 0;
    double step = (std::pow(xSet.diameter(), 2) + std::pow(ySet.diameter(), 2)) / range;
    double atRestart = least;
    for (int k = 1; k <= iterations && least > 1e-13 * range; ++k) {
        const Coordinates& trial = search.advance(point, step);
        sum += step * trial;
        weight += step;
        if (k % betweenChecks != 0) continue;
        if (k > iterations / 10 && least <= 1e-10 * range) break;
        const Coordinates mean = sum / weight;
        const double ofMean = offer(mean);
        const double ofPoint = offer(point);
        if (std::min(ofMean, ofPoint) > 0.3 * atRestart) continue;
        if (ofMean < ofPoint) point = mean;
        atRestart = std::min(ofMean, ofPoint);
        sum.setZero();
        weight = 0;
    }
    return least <= (iterations > 0 ? 1e-9 : 1e-13) * range ? std::optional(best) : std::nullopt;
}

}  // namespace sodalab
