#pragma once

#include <cstddef>
#include <cstdint>

#include "core/formula/op.h"

namespace sodalab {

/// Arrays are padded to a multiple of this many doubles.
constexpr std::size_t laneGroup = 4;

/// One operation over `groups` groups of lanes. `out` overlaps no operand.
using Kernel = void (*)(double* out, const double* a, const double* b, const double* c, std::size_t groups);

enum class InstructionSet : std::uint8_t { Portable, Avx2 };

InstructionSet bestInstructionSet();

/// Bit k of `wide` says that operand k is an array; the others are single numbers.
Kernel kernelFor(InstructionSet set, Op op, unsigned wide);

}  // namespace sodalab
