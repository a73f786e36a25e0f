#include "core/solver/dense.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>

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

Matrix solvedIfRegular(const Matrix& matrix, const Matrix& right) {
    // Rows of one size, so that a matrix is not taken for singular because of its units.
    const Coordinates scales = matrix.cwiseAbs().rowwise().maxCoeff().cwiseInverse();
    const Eigen::PartialPivLU<Matrix> factors(Matrix(scales.asDiagonal() * matrix));
    const Coordinates pivots = factors.matrixLU().diagonal().cwiseAbs();
    Matrix result = Matrix::Constant(right.rows(), right.cols(), undefined);
    for (Eigen::Index k = 0; k < right.cols() && (pivots.array() > 1e-14).all(); ++k)
        result.col(k) = Coordinates(factors.solve(Coordinates(scales.cwiseProduct(right.col(k)))));
    return result;
}

std::vector<std::complex<double>> eigenvaluesOf(const Matrix& matrix) {
    const Eigen::EigenSolver<Matrix> solver(matrix, false);
    if (solver.info() != Eigen::Success) return {};
    std::vector<std::complex<double>> values(solver.eigenvalues().begin(), solver.eigenvalues().end());
    std::ranges::sort(values, std::greater(), [](std::complex<double> z) { return std::pair(std::abs(z), z.imag()); });
    return values;
}

}  // namespace sodalab
