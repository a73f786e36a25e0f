#include "core/vector/curvature.h"

namespace sodalab {
namespace {

Interval hullOf(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval widened(Interval record, const Matrix& block) {
    if (block.size() == 0) return record;
    if (block.isDiagonal(0)) return hullOf(record, {block.diagonal().minCoeff(), block.diagonal().maxCoeff()});
    const double slack =
        record.low < infinity ? 1e-14 * std::max(0.0, std::min(std::abs(record.low), std::abs(record.high))) : 0;
    return hasEigenvaluesWithin(block, {record.low - slack, record.high + slack})
               ? record
               : hullOf(record, eigenvalueRange(block));
}

}  // namespace

void CurvatureRecords::offer(const Matrix& hessian, int m) {
    const Eigen::Index n = hessian.rows() - m;
    const auto isNew = [&](const auto& part) { return last_.size() == 0 || part(hessian) != part(last_); };
    const auto ofX = [&](const Matrix& whole) { return whole.topLeftCorner(m, m); };
    const auto ofY = [&](const Matrix& whole) { return whole.bottomRightCorner(n, n); };
    const auto across = [&](const Matrix& whole) { return whole.topRightCorner(m, n); };
    if (last_.size() > 0 && hessian == last_) return;
    if (isNew(ofX)) inX = widened(inX, ofX(hessian));
    if (isNew(ofY)) inY = widened(inY, ofY(hessian));
    if (const double size = n > 0 ? across(hessian).lpNorm<Eigen::Infinity>() : 0; size > 0 && isNew(across)) {
        const double record = std::pow(coupling / size, 2);
        const double top = widened({-infinity, record}, gramOf(across(hessian) / size)).high;
        if (top > record) coupling = size * std::sqrt(top);
    }
    const double blocks = std::max(largestSizeIn(inX), largestSizeIn(inY));
    ell =
        blocks == 0 || coupling == 0 ? std::max({ell, blocks, coupling}) : largestSizeIn(widened({-ell, ell}, hessian));
    last_ = hessian;
}

void CurvatureRecords::merge(const CurvatureRecords& other) {
    ell = std::max(ell, other.ell);
    coupling = std::max(coupling, other.coupling);
    inX = hullOf(inX, other.inX);
    inY = hullOf(inY, other.inY);
}

}  // namespace sodalab
