#include "core/metrics/quadratic_step.h"

#include <Eigen/Core>
#include <Eigen/LU>

namespace sodalab {
namespace {

using Eigen::Matrix2d;
using Eigen::Vector2d;

/// Maximises b·z − z·Az/2 over ‖z‖ ≤ radius. Newton's method on 1/‖z(λ)‖, with z(λ) = (A + λ)⁻¹b, rises to its root.
Vector2d maximiseInDisc(const Matrix2d& a, const Vector2d& b, double radius) {
    double lambda = 0;
    Vector2d z = Vector2d::Zero();
    for (int i = 0; i < 50; ++i) {
        const Matrix2d inverse = (a + lambda * Matrix2d::Identity()).inverse();
        z = inverse * b;
        const double length = z.norm();
        if (length <= radius * (1 + 1e-14)) break;
        lambda += (length / radius - 1) * length * length / z.dot(inverse * z);
    }
    return z;
}

/// Maximises g·s − s·As/2 over low ≤ s ≤ high. If the free maximum is outside, the best of the four edges wins.
Vector2d maximiseInBox(const Matrix2d& a, const Vector2d& g, const Vector2d& low, const Vector2d& high) {
    Vector2d best = a.inverse() * g;
    if ((best.array() >= low.array()).all() && (best.array() <= high.array()).all()) return best;
    double bestGain = -infinity;
    for (int held = 0; held < 2; ++held) {
        const int free = 1 - held;
        for (const double wall : {low[held], high[held]}) {
            Vector2d step;
            step[held] = wall;
            step[free] = std::clamp((g[free] - a(free, held) * wall) / a(free, free), low[free], high[free]);
            const double gain = g.dot(step) - step.dot(a * step) / 2;
            if (gain > bestGain) {
                bestGain = gain;
                best = step;
            }
        }
    }
    return best;
}

}  // namespace

Vec2 quadraticStep(const Set& set, const Vec2& y, const Vec2& gradient, Curvature curvature) {
    const Vector2d g(gradient[0], gradient[1]);
    const Vector2d here(y[0], y[1]);
    Matrix2d a;
    a << -curvature.h11, -curvature.h12, -curvature.h12, -curvature.h22;
    if (!a.allFinite()) a.setZero();
    const double least = a.trace() / 2 - std::hypot((a(0, 0) - a(1, 1)) / 2, a(0, 1));
    if (least <= 1e-13 * a.norm()) {
        if (g.isZero(0)) return y;
        a += (1e-9 * a.norm() - least + 0.01 * g.norm() / set.diameter()) * Matrix2d::Identity();
    }
    Vector2d target;
    if (set.isDisc()) {
        const Vector2d centre(set.centre()[0], set.centre()[1]);
        target = centre + maximiseInDisc(a, g + a * (here - centre), set.radius());
    } else {
        const Box& box = set.bounds();
        target = here + maximiseInBox(a, g, Vector2d(box[0].low, box[1].low) - here,
                                      Vector2d(box[0].high, box[1].high) - here);
    }
    return set.project({target[0], target[1]});
}

}  // namespace sodalab
