// SODA on a game of one's own, with x in five dimensions and y in the cube [−1, 1]³:
//
//     f_t(x, y) = ‖x − c_t‖²/2 + y·Ax − ‖y‖²/2,    where the target c_t moves.

#include <sodalab/learner.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>

namespace {

using Vector = Eigen::VectorXd;

constexpr int window = 4;
constexpr int rounds = 50;
const Eigen::MatrixXd coupling{{1, 0.5, 0, 0, -0.5}, {0, 1, -0.5, 0, 0}, {0.25, 0, 0, 0.5, 0.25}};  // A

Vector target(int t) {
    return 3 * (Eigen::ArrayXd::LinSpaced(5, 0, 4) + 0.2 * t).sin();
}

/// The learner works on the mean of the last w functions, where those before round 1 are zero.
class MovingTarget : public sodalab::Oracle {
public:
    void setRound(int t) override {
        const int seen = std::min(t, window);
        share_ = static_cast<double>(seen) / window;
        centre_ = Vector::Zero(5);
        for (int i = 0; i < seen; ++i) centre_ += target(t - i) / seen;
    }

    void gradient(const Point& at, Point& slope) override {
        slope.x = share_ * (at.x - centre_ + coupling.transpose() * at.y);
        gradientY(at, slope.y);
    }
    void gradientY(const Point& at, Vector& slope) override { slope = share_ * (coupling * at.x - at.y); }
    void project(Vector& y) const override { y = y.cwiseMax(-1).cwiseMin(1); }
    bool hasAdversary() const override { return true; }

    // With no noise, SODA-SFO's estimates are the gradient itself.
    bool isNoisy() const override { return false; }
    void slideEstimate(const Point& at, Point& estimate) override { gradient(at, estimate); }
    void redrawEstimate(const Point& at, int /*iteration*/, Point& estimate) override { gradient(at, estimate); }

private:
    double share_ = 0;
    Vector centre_;
};

/// ∇Φ in closed form, without the oracle: the best response to x is Ax, cut off at the cube's faces.
Vector envelopeGradient(const Vector& x, int t) {
    const Vector response = (coupling * x).cwiseMax(-1).cwiseMin(1);
    Vector sum = Vector::Zero(5);
    for (int i = std::max(1, t - window + 1); i <= t; ++i) sum += x - target(i) + coupling.transpose() * response;
    return sum / window;
}

}  // namespace

int main() try {
    // Here μ = 1 and ℓ² ≤ 1 + ‖A‖². The steps are the program's "auto" ones.
    const double normSquared = coupling.squaredNorm();
    const sodalab::LearnerOptions options{.etaX = 1 / (1 + 4 * normSquared),
                                          .etaY = 0.5,
                                          .kappa = std::sqrt(1 + normSquared),
                                          .delta = 1e-6,
                                          .window = window};
    MovingTarget game;
    sodalab::Learner<> learner(sodalab::Soda(), game, options, {Vector::Zero(5), Vector::Zero(3)});

    // The paper's Lemma 8: where SODA's stop test passes, ‖∇Φ‖ ≤ δ/w.
    const double bound = options.delta / window;
    double worst = 0;
    for (int t = 1; t <= rounds; ++t) {
        learner.beginRound(t);
        learner.finishRound();
        const double norm = envelopeGradient(learner.point().x, t).norm();
        if (learner.status() != sodalab::Status::Converged || !(norm <= bound)) {
            std::printf("Round %d failed: |grad Phi| is %.3g, and the bound is %.3g\n", t, norm, bound);
            return 1;
        }
        worst = std::max(worst, norm);
    }
    std::printf("In %d rounds, |grad Phi| was at most %.3g; the bound is %.3g\n", rounds, worst, bound);
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
