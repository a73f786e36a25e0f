#pragma once

#include "core/solver/dense.h"

namespace sodalab {

/// The extremes of the Hessians that have been offered. A matrix is only solved for its eigenvalues if a cheaper test
/// shows that it sets a record.
class CurvatureRecords {
public:
    /// Its first `m` rows are those of x.
    void offer(const Matrix& hessian, int m);
    void merge(const CurvatureRecords& other);

    double ell = 0;
    double coupling = 0;
    Interval inX{infinity, -infinity};  // the eigenvalues of the two blocks
    Interval inY{infinity, -infinity};

private:
    Matrix last_;
};

inline double largestSizeIn(Interval eigenvalues) {
    return std::max({0.0, -eigenvalues.low, eigenvalues.high});
}

}  // namespace sodalab
