#include "core/solver/objective.h"

namespace sodalab {

double descentLeft(const Set& set, const Coordinates& point, const Coordinates& slope) {
    Coordinates corner(point.size());
    set.lowestAlong(entriesOf(slope), 0, entriesOf(corner));
    return slope.dot(point - corner);
}

}  // namespace sodalab
