#pragma once

#include <cstdint>

namespace sodalab {

/// A matrix of floats that lies row by row, or the transpose of one.
struct Factor {
    const float* values;
    bool transposed = false;
};

/// out = a·b, or out += a·b, where a is rows × depth and b is depth × columns. oneDNN computes it with the best
/// instructions that the processor has, on the calling thread alone, so that the number of threads changes no digit.
void multiply(Factor a, Factor b, std::int64_t rows, std::int64_t depth, std::int64_t columns, float* out,
              bool adding = false);

}  // namespace sodalab
