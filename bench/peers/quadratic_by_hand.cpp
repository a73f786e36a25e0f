// SODA on x'Ax/2 + x'By − y'Cy/2 + sin(0.1t)·b'x as a careful person would write it with Eigen: each of the four
// products once in an iteration, and nothing allocated in the loop. vectors.py writes the numbers that it reads.
#include <Eigen/Core>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>

int main(int argc, char** argv) {
    if (argc != 2) return std::fputs("usage: quadratic_by_hand NUMBERS\n", stderr), 2;
    constexpr int rounds = 1000, w = 8;
    constexpr double delta = 0.001, kappa = 4, eta = 0.2;
    std::ifstream file(argv[1]);
    int n = 0;
    file >> n;
    Eigen::MatrixXd a(n, n), b(n, n), c(n, n);
    Eigen::VectorXd tilt(n);
    for (Eigen::MatrixXd* matrix : {&a, &b, &c}) {
        for (int i = 0; i < n * n; ++i) file >> (*matrix)(i / n, i % n);
    }
    for (double& entry : tilt) file >> entry;

    const auto begin = std::chrono::steady_clock::now();
    Eigen::VectorXd x = Eigen::VectorXd::Zero(n), y = x, ax = x, btx = x, by = x, cy = x, gx = x;
    long iterations = 0;
    for (int t = 1; t <= rounds; ++t) {
        const double fill = std::min(t, w) / double{w};
        double drift = 0;
        for (int i = std::max(1, t - w + 1); i <= t; ++i) drift += std::sin(0.1 * i) / w;
        const auto ascent = [&] { return (y + eta * fill * (btx - cy)).cwiseMax(-1.0).cwiseMin(1.0); };
        gx = fill * (ax + by) + drift * tilt;
        for (int k = 0; k < 10000; ++k) {
            x -= eta * gx;
            ax.noalias() = a * x;
            btx.noalias() = b.transpose() * x;
            y = ascent();
            by.noalias() = b * y;
            cy.noalias() = c * y;
            gx = fill * (ax + by) + drift * tilt;
            ++iterations;
            const double gapSquared = (y - ascent()).squaredNorm() / (eta * eta);
            if (kappa * kappa * gapSquared + gx.squaredNorm() <= delta * delta / (2.0 * w * w)) break;
        }
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - begin;
    std::printf("iterations=%ld x=%.9f seconds=%.6f\n", iterations, x[0], took.count());
}
