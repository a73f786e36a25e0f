#include "core/solver/minimiser.h"

#include "core/solver/cuts.h"
#include "core/solver/newton.h"
#include "core/solver/peaks.h"

namespace sodalab {
namespace {

/// The point of a set of one or two free dimensions at these shares of its extent.
Coordinates pointAt(const Set& set, double first, double second) {
    Coordinates point(set.dimensions());
    if (set.shape() == Set::Shape::Simplex) {
        point[0] = first;
        point[1] = (1 - first) * (1 - second);
        if (point.size() == 3) point[2] = (1 - first) * second;
        return point;
    }
    for (int k = 0; k < point.size(); ++k) point[k] = set.bounds()[k].at(k == 0 ? first : second);
    set.projectInPlace(entriesOf(point));
    return point;
}

void keepLower(Low& best, Low other) {
    const bool isLower = other.value < best.value - 1e-15 * std::abs(best.value);
    if (isLower || !std::isfinite(best.value)) best = std::move(other);
}

}  // namespace

Minimiser::Minimiser(Set set, Bend bend, Care care)
    : set_(std::move(set)), bend_(bend), care_(care), centre_(asCoordinates(set_.wholeCentre())) {
    if (isConvex(bend)) return;
    const int dimensions = set_.freeDimensions();
    if (dimensions > 2) {
        starts_.assign(care == Care::ForPictures ? 3 : 7, centre_);
        for (int i = 1; i < std::ssize(starts_); ++i)
            set_.drawPoint({1, Purpose::Search, 0, 0, i}, i % 2 == 0, entriesOf(starts_[i]));
        return;
    }
    side_ = (dimensions == 1 ? std::array{65, 129, 1025} : std::array{9, 17, 49})[static_cast<std::size_t>(care)];
    for (int j = 0; j < (dimensions == 1 ? 1 : side_); ++j) {
        for (int i = 0; i < side_; ++i) starts_.push_back(pointAt(set_, i / (side_ - 1.0), j / (side_ - 1.0)));
    }
}

Descent::Limits Minimiser::limits(int iterations, double reach) const {
    if (care_ == Care::ForPictures) return {1e-6, iterations / 20 + 60, reach};
    return {care_ == Care::Full ? 1e-15 : 1e-12, iterations, reach};
}

Low Minimiser::lowest(const Objective& objective, const Coordinates* hint, double slack) {
    if (bend_ == Bend::Linear) {
        Low low{centre_};
        Coordinates slope(centre_.size());
        objective.slope(centre_, slope);
        if (!slope.allFinite()) return low;
        set_.lowestAlong(entriesOf(slope), slack, entriesOf(low.point));
        low.value = objective.value(low.point);
        low.isSure = true;
        return low;
    }
    if (isConvex(bend_)) {
        Low low = lowestOfConvex(objective, hint != nullptr && hint->allFinite() ? *hint : centre_);
        return hint == nullptr || std::isfinite(low.value) ? low : lowestOfConvex(objective, centre_);
    }
    if (side_ > 0) return lowestOnGrid(objective);
    Low best{centre_};
    for (const Coordinates& start : starts_) {
        descent_ = {};
        keepLower(best, descent_.from(objective, set_, start, false, limits(bend_ == Bend::Rough ? 300 : 2000)));
    }
    best.isSure = false;
    return best;
}

Low Minimiser::lowestOfSmooth(const Objective& objective, const Coordinates& start) {
    constexpr int mostTurns = 40;
    const bool isQuadratic = bend_ == Bend::Quadratic;
    const Descent::Limits turn = limits(500);
    Low low = descent_.from(objective, set_, start, isQuadratic, turn);
    for (int k = 0; k < mostTurns && !low.isSure && std::isfinite(low.value) && low.point.norm() < 1e90; ++k) {
        low = descent_.from(objective, set_, afterNewtonStep(objective, set_, low, isQuadratic), isQuadratic, turn);
        if (care_ == Care::ForPictures) break;
    }
    return low;
}

Low Minimiser::lowestOfConvex(const Objective& objective, const Coordinates& start) {
    if (bend_ != Bend::ConvexWithKinks) return lowestOfSmooth(objective, start);
    const double tolerance = care_ == Care::ForPictures ? 1e-4 : 1e-14;
    if (set_.freeDimensions() <= mostDimensionsForCuts) {
        // A free minimum may lie outside the range, so the first ellipsoid grows until it holds it well.
        for (double radius = set_.diameter();; radius *= 64) {
            Low low = lowestByCuts(objective, set_, centre_, radius, tolerance);
            if (set_.confines() || !((low.point - centre_).norm() > radius / 2) || radius > 1e12 * set_.diameter())
                return low;
        }
    }
    // Descent stalls on a kink, so its end counts only if the slope there proves it.
    descent_ = {};
    Low low = descent_.from(objective, set_, start, false, limits(2000));
    Coordinates slope(start.size());
    objective.slope(centre_, slope);
    const double scale = slope.norm() * set_.diameter() + std::abs(low.value);
    objective.slope(low.point, slope);
    low.isSure = descentLeft(set_, low.point, slope) <= 1e-9 * scale;
    return low;
}

Low Minimiser::lowestNear(const Objective& objective, const Coordinates& start, double reach) {
    descent_ = {};
    if (bend_ == Bend::Smooth) return descent_.from(objective, set_, start, false, limits(1000, reach));
    Low low{start, objective.value(start)};
    // A crease may lead out of the ellipsoid, and the next one then follows it.
    for (int turn = 0; turn < 8; ++turn) {
        const Coordinates from = low.point;
        keepLower(low, lowestByCuts(objective, set_, from, reach, care_ == Care::ForPictures ? 1e-3 : 1e-12));
        if ((low.point - from).norm() < 0.7 * reach) break;
    }
    return low;
}

Low Minimiser::lowestOnGrid(const Objective& objective) {
    std::vector<double> depths;
    depths.reserve(starts_.size());
    for (const Coordinates& point : starts_) depths.push_back(-objective.value(point));
    Low best{centre_};
    for (const std::size_t peak : highestPeaks(depths, side_, care_ == Care::Full ? 6 : 3)) {
        keepLower(best, {starts_[peak], -depths[peak]});
        // A smooth function's last digits of value hide the better point, so that is kept on a tie.
        Low near = lowestNear(objective, starts_[peak], set_.diameter() / (side_ - 1));
        if (best.point == starts_[peak] && near.value <= best.value)
            best = std::move(near);
        else
            keepLower(best, std::move(near));
    }
    best.isSure = std::isfinite(best.value);
    return best;
}

}  // namespace sodalab
