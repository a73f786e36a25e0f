#include "core/solver/dense.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace sodalab {

Interval eigenvalueRange(const Matrix& symmetric) {
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric, Eigen::EigenvaluesOnly);
    return {solver.eigenvalues().minCoeff(), solver.eigenvalues().maxCoeff()};
}

bool hasEigenvaluesWithin(const Matrix& symmetric, Interval range) {
    const auto isBelow = [&](double sign, double limit) {
        if (limit == infinity) return true;
        Matrix room = -sign * symmetric;
        room.diagonal().array() += limit;
        return limit > -infinity && Eigen::LLT<Matrix>(room).info() == Eigen::Success;
    };
    return isBelow(1, range.high) && isBelow(-1, -range.low);
}

Matrix leadingEigenvectors(const Matrix& symmetric) {
    return Eigen::SelfAdjointEigenSolver<Matrix>(symmetric).eigenvectors().rightCols(2).rowwise().reverse();
}

Matrix gramOf(const Matrix& matrix) {
    return matrix.transpose() * matrix;
}

Coordinates solved(const Matrix& matrix, const Coordinates& right) {
    return matrix.partialPivLu().solve(right);
}

}  // namespace sodalab
