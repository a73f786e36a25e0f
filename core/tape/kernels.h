#pragma once

#include <cstddef>
#include <cstdint>

#include "core/formula/op.h"

namespace sodalab {

/// Arrays are padded to a multiple of this many doubles.
constexpr std::size_t laneGroup = 4;

/// One operation over `groups` groups of lanes. `out` overlaps no operand.
using Kernel = void (*)(double* out, const double* a, const double* b, const double* c, std::size_t groups);

/// The ways to run a tape, slowest first. The last two give the same digits.
enum class InstructionSet : std::uint8_t {
    Portable,
    Avx2,
    Native,  // AVX2, with machine code generated for the formula
};

/// The best that the processor has, or a lower one if SODALAB_INSTRUCTIONS is "portable" or "avx2".
InstructionSet bestInstructionSet();

/// Bit k of `wide` says that operand k is an array; the others are single numbers. Mean's kernel adds its operand to
/// `out`.
Kernel kernelFor(InstructionSet set, Op op, unsigned wide);

/// out = M·v, or M'·v, for a matrix that is held row by row. It reads and writes no padding.
using ProductKernel = void (*)(double* out, const double* matrix, const double* vector, std::size_t rows,
                               std::size_t columns);
enum class ProductKind : std::uint8_t { Plain, Transposed, Symmetric };
ProductKernel productKernelFor(InstructionSet set, ProductKind kind);

/// An operation of one or two operands on single numbers.
using ScalarFunction = double (*)(double, double);
ScalarFunction scalarFunctionFor(Op op);

}  // namespace sodalab
