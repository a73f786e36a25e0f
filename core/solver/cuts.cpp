#include "core/solver/cuts.h"

namespace sodalab {

Low lowestByCuts(const Objective& objective, const Set& set, const Coordinates& centre, double radius,
                 double tolerance) {
    const Eigen::Index size = centre.size();
    const double n = set.freeDimensions();
    const double growth = n > 1 ? n / std::sqrt(n * n - 1) : 1;
    const double squeeze = n > 1 ? std::sqrt((n - 1) / (n + 1)) : 0.5;
    Matrix axes = radius * Matrix::Identity(size, size);  // the ellipsoid is middle + axes·(the unit ball)
    const bool onSimplex = set.shape() == Set::Shape::Simplex;
    if (onSimplex) axes.array() -= radius / static_cast<double>(size);
    Coordinates middle = centre;
    Coordinates inside(size);
    Coordinates cut(size);
    Coordinates turned(size);
    Coordinates way(size);
    Low best{centre};
    double scale = 0;
    for (int k = 0; k < 100 * n * (n + 1); ++k) {
        inside = middle;
        set.projectInPlace(entriesOf(inside));
        const double value = objective.value(inside);
        if (std::isfinite(value) && !(value >= best.value)) best = {inside, value};
        cut = middle - inside;
        const bool isInside = cut.norm() <= 1e-14 * (radius + middle.norm());
        if (isInside) objective.slope(inside, cut);
        if (!std::isfinite(value) || !cut.allFinite()) cut = middle - (std::isfinite(best.value) ? best.point : centre);
        if (onSimplex) cut.array() -= cut.mean();
        turned = axes.transpose().lazyProduct(cut);
        const double depth = turned.norm();  // no value in the ellipsoid is lower by more
        if (isInside) scale = std::max(scale, depth);
        if (!(depth > (isInside ? tolerance * scale : 0))) break;
        turned /= depth;
        way = axes.lazyProduct(turned);
        middle -= way / (n + 1);
        axes += (squeeze - 1) * way.lazyProduct(turned.transpose());
        axes *= growth;
    }
    best.isSure = std::isfinite(best.value);
    return best;
}

}  // namespace sodalab
