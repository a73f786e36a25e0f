#include "core/metrics/spectral_norm.h"

#include <Eigen/Eigenvalues>

namespace sodalab {

double spectralNorm(const std::array<double, 10>& upper) {
    Eigen::Matrix4d matrix;
    std::size_t next = 0;
    for (int i = 0; i < 4; ++i) {
        for (int j = i; j < 4; ++j) matrix(i, j) = matrix(j, i) = upper[next++];
    }
    return Eigen::SelfAdjointEigenSolver<Eigen::Matrix4d>(matrix, Eigen::EigenvaluesOnly)
        .eigenvalues()
        .cwiseAbs()
        .maxCoeff();
}

}  // namespace sodalab
