#include "core/solver/newton.h"

namespace sodalab {

Coordinates afterNewtonStep(const Objective& objective, const Set& set, const Low& from, bool isQuadratic) {
    const Coordinates& point = from.point;
    const bool onSimplex = set.shape() == Set::Shape::Simplex;
    const bool hasWalls = onSimplex || set.shape() == Set::Shape::Walled;
    std::vector<int> loose;
    for (int k = 0; k < point.size(); ++k) {
        if (!hasWalls || (point[k] > set.bounds()[k].low && point[k] < set.bounds()[k].high)) loose.push_back(k);
    }
    const auto count = std::ssize(loose);
    if (count == 0) return point;

    // On a simplex, one more row keeps the sum at 1.
    Matrix system = Matrix::Ones(count + (onSimplex ? 1 : 0), count + (onSimplex ? 1 : 0));
    Coordinates downhill = Coordinates::Zero(system.rows());
    if (onSimplex) system(count, count) = 0;
    Coordinates slope(point.size());
    Coordinates moved(point.size());
    objective.slope(point, slope);
    const double step = (isQuadratic ? 1 : 1e-8) * (set.diameter() + point.norm());
    for (int j = 0; j < count; ++j) {
        objective.slope(point + step * Coordinates::Unit(point.size(), loose[j]), moved);
        for (int i = 0; i < count; ++i) system(i, j) = (moved[loose[i]] - slope[loose[i]]) / step;
        downhill[j] = -slope[loose[j]];
    }
    const Coordinates way = solved(system, downhill);
    for (double share = 1; share > 1e-6 && way.allFinite(); share /= 2) {
        moved = point;
        for (int i = 0; i < count; ++i) moved[loose[i]] += share * way[i];
        set.projectInPlace(entriesOf(moved));
        if (objective.value(moved) <= from.value + 1e-10 * std::abs(from.value)) return moved;
    }
    return point;
}

}  // namespace sodalab
