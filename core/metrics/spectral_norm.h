#pragma once

#include <array>

namespace sodalab {

/// The largest absolute eigenvalue of a symmetric 4×4 matrix, given as its upper triangle row by row.
/// It has a file of its own because Eigen's solver is slow to compile.
double spectralNorm(const std::array<double, 10>& upper);

}  // namespace sodalab
