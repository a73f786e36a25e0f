#pragma once

#include <Eigen/Core>
#include <complex>
#include <optional>
#include <span>
#include <vector>

#include "core/support/vec2.h"

namespace sodalab {

/// The factorisations that the engine needs. They share a file because Eigen's solvers are slow to compile.

using Coordinates = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

inline std::span<double> entriesOf(Coordinates& vector) {
    return {vector.data(), static_cast<std::size_t>(vector.size())};
}
inline std::span<const double> entriesOf(const Coordinates& vector) {
    return {vector.data(), static_cast<std::size_t>(vector.size())};
}
inline Eigen::Map<const Coordinates> asCoordinates(std::span<const double> entries) {
    return {entries.data(), std::ssize(entries)};
}

/// The least and the largest eigenvalue of a symmetric matrix.
Interval eigenvalueRange(const Matrix& symmetric);
/// Whether all its eigenvalues lie inside the range. It costs a tenth of finding them.
bool hasEigenvaluesWithin(const Matrix& symmetric, Interval range);
/// The eigenvectors of the two largest eigenvalues, as columns, the largest first.
Matrix leadingEigenvectors(const Matrix& symmetric);
/// M'M
Matrix gramOf(const Matrix& matrix);
/// Not finite, or far off, if the matrix is singular.
Coordinates solved(const Matrix& matrix, const Coordinates& right);

/// Undefined if the matrix is singular to working precision.
Matrix solvedIfRegular(const Matrix& matrix, const Matrix& right);
/// The largest in size first. Empty if the search fails.
std::vector<std::complex<double>> eigenvaluesOf(const Matrix& matrix);

}  // namespace sodalab
