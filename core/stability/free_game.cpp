#include "core/stability/free_game.h"

namespace sodalab {
namespace {

/// Of Helmert's basis: its k-th vector is k ones and then −k, over this.
double helmertLength(Eigen::Index k) {
    return std::sqrt(static_cast<double>(k * (k + 1)));
}

}  // namespace

FreeGame::FreeGame(RuleOracle& oracle, const Set& xSet, const Set& ySet)
    : oracle_(oracle),
      xSet_(xSet),
      ySet_(ySet),
      origin_(Coordinates::Zero(xSet.dimensions() + std::max(1, ySet.dimensions()))),
      point_(origin_),
      slope_(origin_) {
    for (const Set* set : {&xSet, &ySet}) {
        if (set->shape() != Set::Shape::Simplex) {
            bounds_.insert(bounds_.end(), set->bounds().begin(), set->bounds().end());
            continue;
        }
        std::ranges::copy(set->wholeCentre(), partOf(origin_, set == &xSet).begin());
        for (int k = 1; k < set->dimensions(); ++k) bounds_.push_back({-k / helmertLength(k), 1 / helmertLength(k)});
    }
}

std::span<double> FreeGame::partOf(Coordinates& whole, bool ofX) const {
    return ofX ? entriesOf(whole).first(xSet_.dimensions()) : entriesOf(whole).subspan(xSet_.dimensions());
}

void FreeGame::spread(const Coordinates& free, Coordinates& whole) const {
    whole.setZero(origin_.size());
    for (const bool ofX : {true, false}) {
        const Set& set = ofX ? xSet_ : ySet_;
        const double* from = free.data() + (ofX ? 0 : sizeOfX());
        const std::span<double> to = partOf(whole, ofX);
        if (set.shape() != Set::Shape::Simplex) {
            std::copy_n(from, set.dimensions(), to.begin());
            continue;
        }
        double later = 0;
        for (int k = set.dimensions() - 1; k > 0; --k) {
            to[k] = later - k * from[k - 1] / helmertLength(k);
            later += from[k - 1] / helmertLength(k);
        }
        to[0] = later;
    }
}

void FreeGame::gather(const Coordinates& whole, Coordinates& free) const {
    free.resize(size());
    for (const bool ofX : {true, false}) {
        const Set& set = ofX ? xSet_ : ySet_;
        const double* from = whole.data() + (ofX ? 0 : xSet_.dimensions());
        double* to = free.data() + (ofX ? 0 : sizeOfX());
        if (set.shape() != Set::Shape::Simplex) {
            std::copy_n(from, set.dimensions(), to);
            continue;
        }
        double earlier = from[0];
        for (int k = 1; k < set.dimensions(); earlier += from[k++])
            to[k - 1] = (earlier - k * from[k]) / helmertLength(k);
    }
}

const Coordinates& FreeGame::wholeOf(const Coordinates& at) {
    spread(at, point_);
    return point_ += origin_;
}

Coordinates FreeGame::freeOf(const Coordinates& whole) const {
    Coordinates free;
    gather(whole, free);
    return free;
}

void FreeGame::gradient(const Coordinates& at, Coordinates& slope) {
    wholeOf(at);
    oracle_.gradient(partOf(point_, true), partOf(point_, false), 0, partOf(slope_, true),
                     partOf(slope_, false).first(ySet_.dimensions()));
    gather(slope_, slope);
}

Matrix FreeGame::hessian(const Coordinates& at) {
    wholeOf(at);
    Matrix hessian(size(), size());
    Coordinates direction;
    for (Eigen::Index k = 0; k < size(); ++k) {
        spread(Coordinates::Unit(size(), k), direction);
        oracle_.hessianTimes(partOf(point_, true), partOf(point_, false), entriesOf(direction), entriesOf(slope_));
        hessian.col(k) = freeOf(slope_);
    }
    return hessian;
}

}  // namespace sodalab
