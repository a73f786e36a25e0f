#include "core/vector/probe.h"

namespace sodalab {

void Probe::slopes(Coordinates& inX, Coordinates& inY) {
    inX = output(VectorGame::Learner, 0);
    inY = asCoordinates(runner_.output(VectorGame::Learner, 1).first(game_.ySet().dimensions()));
    if (!std::isfinite(runner_.output(VectorGame::Learner, 2)[0])) inX[0] = undefined;
}

Matrix Probe::hessian() {
    const int m = game_.xSet().dimensions();
    const int n = game_.ySet().dimensions();
    Matrix hessian(m + n, m + n);
    Coordinates direction = Coordinates::Zero(m + n);
    for (int k = 0; k < m + n; ++k) {
        direction[k] = 1;
        runner_.setDirection(entriesOf(direction));
        direction[k] = 0;
        hessian.col(k).head(m) = output(VectorGame::Curvature, 0);
        hessian.col(k).tail(n) = asCoordinates(runner_.output(VectorGame::Curvature, 1).first(n));
    }
    return hessian;
}

}  // namespace sodalab
