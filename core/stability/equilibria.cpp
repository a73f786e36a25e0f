#include "core/stability/equilibria.h"

#include <tuple>
#include "core/stability/free_game.h"
#include "core/support/error.h"

namespace sodalab {
namespace {

class EquilibriumSearch {
public:
    EquilibriumSearch(RuleOracle& oracle, const Set& xSet, const Set& ySet, const Job& job)
        : game_(oracle, xSet, ySet), xSet_(xSet), ySet_(ySet), job_(job), widths_(game_.size()) {
        for (Eigen::Index k = 0; k < game_.size(); ++k) widths_[k] = game_.bounds()[k].width();
    }

    Equilibria run(Thoroughness thoroughness) {
        const bool full = thoroughness == Thoroughness::Full;
        const std::vector<Coordinates> starts = game_.size() <= 4
                                                    ? startsOnGrid(full ? 60'000 : 1100)
                                                    : drawnStarts(!full ? 2 : (game_.size() <= 30 ? 60 : 8));
        for (const Coordinates& start : starts) {
            if (found_.size() < mostEquilibria) offer(start);
        }
        std::ranges::sort(found_, {}, [](const Equilibrium& point) { return std::tie(point.x, point.y); });
        return std::move(found_);
    }

private:
    std::vector<Coordinates> drawnStarts(int count) {
        std::vector<Coordinates> starts;
        Coordinates slope;
        for (int i = 0; i <= count; ++i) {
            std::vector<double> x = xSet_.wholeCentre();
            std::vector<double> y = ySet_.wholeCentre();
            if (i > 0) xSet_.searched().drawPoint({.purpose = Purpose::Search, .round = i}, false, x);
            if (i > 0 && !y.empty())
                ySet_.searched().drawPoint({.purpose = Purpose::Search, .round = i, .index = 1}, false, y);
            x.insert(x.end(), y.begin(), y.end());
            game_.gradient(starts.emplace_back(game_.freeOf(asCoordinates(x))), slope);
            if (slope.allFinite()) sizes_.push_back(slope.norm());
        }
        settleScale();
        return starts;
    }

    /// The middle of each cell in which every slope changes its sign, and each point where ‖∇F‖ is least nearby, which
    /// also finds a slope that only touches 0.
    std::vector<Coordinates> startsOnGrid(double budget) {
        const Eigen::Index size = game_.size();
        const int side = static_cast<int>(std::pow(std::min(budget, std::pow(budget, 0.7 * static_cast<double>(size))),
                                                   1.0 / static_cast<double>(size))) |
                         1;
        const auto count = static_cast<int>(std::pow(side, size));
        const auto pointAt = [&](int index, double shift, Coordinates& point) {
            for (Eigen::Index k = 0; k < size; ++k, index /= side)
                point[k] = game_.bounds()[k].at((index % side + shift) / (side - 1));
        };
        std::vector<double> norms(count);
        std::vector<unsigned> signs(count);  // two bits for each slope: it is ≤ 0, it is ≥ 0
        Coordinates point(size);
        Coordinates slope;
        for (int i = 0; i < count; ++i) {
            throwIfCancelled(job_.stop);
            pointAt(i, 0, point);
            game_.gradient(point, slope);
            norms[i] = slope.norm();
            if (std::isfinite(norms[i])) sizes_.push_back(norms[i]);
            for (const double entry : slope)
                signs[i] = signs[i] << 2U | (entry <= 0 ? 1U : 0U) | (entry >= 0 ? 2U : 0U);
        }
        settleScale();

        std::vector<std::pair<double, Coordinates>> ranked;
        for (int i = 0; i < count; ++i) {
            bool isLeast = std::isfinite(norms[i]);
            std::array<int, 16> corners{i};
            int cornerCount = 1;
            for (int k = 0, stride = 1; k < size; ++k, stride *= side) {
                const int place = i / stride % side;
                if ((place > 0 && norms[i - stride] < norms[i]) || (place + 1 < side && norms[i + stride] < norms[i]))
                    isLeast = false;
                cornerCount = place + 1 < side ? 2 * cornerCount : 0;
                for (int c = cornerCount / 2; c < cornerCount; ++c) corners[c] = corners[c - cornerCount / 2] + stride;
            }
            unsigned seen = 0;
            for (int c = 0; c < cornerCount; ++c) seen |= signs[corners[c]];
            for (const double shift : {0.0, 0.5}) {
                if (shift == 0 ? !isLeast : seen + 1 != 1U << (2 * size)) continue;
                pointAt(i, shift, point);
                ranked.emplace_back(std::isnan(norms[i]) ? infinity : norms[i], point);
            }
        }
        std::ranges::stable_sort(ranked, {}, &std::pair<double, Coordinates>::first);
        std::vector<Coordinates> starts;
        for (std::size_t i = 0; i < ranked.size() && static_cast<double>(i) < budget / 16; ++i)
            starts.push_back(ranked[i].second);
        return starts;
    }

    void settleScale() {
        if (sizes_.empty()) return;
        const auto usual = sizes_.begin() + 3 * std::ssize(sizes_) / 4;
        std::ranges::nth_element(sizes_, usual);
        usualSlope_ = *usual;
    }

    double shareOf(const Coordinates& step) const { return step.cwiseQuotient(widths_).cwiseAbs().maxCoeff(); }

    /// Newton's step, or where that is no use, a damped least-squares one.
    Coordinates stepFrom(const Matrix& hessian, const Coordinates& slope) const {
        Coordinates step = solved(hessian, -slope);
        if (step.allFinite() && shareOf(step) < 1e3) return step;
        Matrix normal = gramOf(hessian);
        normal.diagonal().array() += 1e-12 * normal.diagonal().maxCoeff();
        return solved(normal, -(hessian * slope));
    }

    /// It has arrived if the steps die down with the slope. On a flat tail only the slope does.
    bool settle(Coordinates& point) {
        constexpr int mostSteps = 400;  // where the Hessian vanishes too, each step gains only a fixed share
        Coordinates slope;
        Coordinates next;
        game_.gradient(point, slope);
        double last = infinity;
        for (int i = 0; i < mostSteps && slope.stableNorm() > 0 && last > 1e-15 && !isKnown(point); ++i) {
            throwIfCancelled(job_.stop);
            Coordinates step = stepFrom(game_.hessian(point), slope);
            if (!step.allFinite()) return false;
            last = shareOf(step);
            step /= std::max(1.0, 4 * last);
            int halvings = 0;
            for (; halvings < 10; ++halvings, step /= 2) {
                game_.gradient(point + step, next);
                if (next.stableNorm() < slope.stableNorm()) break;
            }
            if (halvings == 10) break;
            point += step;
            slope = next;
            if (shareOf(point - centre()) > 3) return false;
        }
        return slope.stableNorm() == 0 ? !isOnPlateau(point) : last < 1e-6 && slope.stableNorm() <= 1e-9 * usualSlope_;
    }

    /// Where exp or tanh has run out of digits, the slope is 0 all around.
    bool isOnPlateau(const Coordinates& point) {
        Coordinates slope;
        const auto slopesAt = [&](Eigen::Index k, double share) {
            game_.gradient(point + share * widths_[k] * Coordinates::Unit(point.size(), k), slope);
            return slope.stableNorm() > 0;
        };
        for (Eigen::Index k = 0; k < point.size(); ++k) {
            if (slopesAt(k, 1e-7) && slopesAt(k, -1e-7)) return false;
        }
        return true;
    }

    Coordinates centre() const {
        return Coordinates::NullaryExpr(game_.size(), [&](Eigen::Index k) { return game_.bounds()[k].at(0.5); });
    }

    bool isKnown(const Coordinates& point) const {
        return std::ranges::any_of(places_, [&](const Coordinates& place) { return shareOf(point - place) < 1e-5; });
    }

    static bool fitsInto(const Set& set, std::vector<double>& point) {
        const std::vector<double> given = point;
        for (std::size_t k = 0; k < point.size(); ++k) {
            if (std::abs(point[k]) < 1e-14 * set.bounds()[k].width()) point[k] = 0;  // what rounding leaves of it
        }
        std::vector<double> inside = point;
        if (!point.empty()) set.searched().projectInPlace(inside);
        return (asCoordinates(inside) - asCoordinates(given)).norm() <= 1e-9 * set.searched().diameter();
    }

    void offer(Coordinates point) {
        if (!settle(point) || isKnown(point)) return;
        places_.push_back(point);
        const Coordinates& whole = game_.wholeOf(point);
        const double* y = whole.data() + xSet_.dimensions();
        Equilibrium found{{whole.data(), y}, {y, y + ySet_.dimensions()}};
        if (!fitsInto(xSet_, found.x) || (!found.y.empty() && !fitsInto(ySet_, found.y))) return;
        found.kind = kindAt(point);
        found_.push_back(std::move(found));
    }

    /// In units of the ranges, a curvature far below the others counts as 0.
    Equilibrium::Kind kindAt(const Coordinates& point) {
        using Kind = Equilibrium::Kind;
        const Matrix h = widths_.asDiagonal() * game_.hessian(point) * widths_.asDiagonal();
        if (!h.allFinite()) return Kind::Degenerate;
        const double tiny = 1e-10 * std::max(h.cwiseAbs().maxCoeff(), usualSlope_ * widths_.minCoeff());
        const Eigen::Index m = game_.sizeOfX();
        const Eigen::Index n = game_.size() - m;
        Matrix envelope = h.topLeftCorner(m, m);
        if (n > 0) {
            const double flattest = eigenvalueRange(h.bottomRightCorner(n, n)).high;
            if (flattest >= -tiny) return flattest > tiny ? Kind::Neither : Kind::Degenerate;
        }
        if (eigenvalueRange(envelope).low > tiny) return Kind::LocalNash;
        if (n > 0)
            envelope -= h.topRightCorner(m, n).lazyProduct(
                solvedIfRegular(h.bottomRightCorner(n, n), h.bottomLeftCorner(n, m)));
        const double least = eigenvalueRange(envelope).low;
        return least > tiny ? Kind::LocalMinimax : (least < -tiny ? Kind::Neither : Kind::Degenerate);
    }

    FreeGame game_;
    const Set& xSet_;
    const Set& ySet_;
    const Job& job_;
    Coordinates widths_;
    std::vector<double> sizes_;  // of the slopes at the starts
    double usualSlope_ = 0;
    std::vector<Coordinates> places_;  // those outside the sets too
    Equilibria found_;
};

double distanceOf(const Equilibrium& point, std::span<const double> x, std::span<const double> y) {
    return std::hypot((asCoordinates(point.x) - asCoordinates(x)).stableNorm(),
                      point.y.empty() ? 0 : (asCoordinates(point.y) - asCoordinates(y)).stableNorm());
}

}  // namespace

Equilibria findEquilibria(RuleOracle& oracle, const Set& xSet, const Set& ySet, Thoroughness thoroughness,
                          const Job& job) {
    return EquilibriumSearch(oracle, xSet, ySet, job).run(thoroughness);
}

const Equilibrium* nearestTo(const Equilibria& all, std::span<const double> x, std::span<const double> y) {
    return all.empty()
               ? nullptr
               : &*std::ranges::min_element(all, {}, [&](const Equilibrium& point) { return distanceOf(point, x, y); });
}

double distanceToNearest(const Equilibria& all, std::span<const double> x, std::span<const double> y) {
    return all.empty() ? undefined : distanceOf(*nearestTo(all, x, y), x, y);
}

}  // namespace sodalab
