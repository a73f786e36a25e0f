#pragma once

#include "core/formula/op_math.h"
#include "core/tape/kernels.h"

/// The loops that the compiler vectorises, once for each instruction set. `Set` is a type local to that set's file,
/// which keeps the linker from mixing the copies.
namespace sodalab::loops {

template <class Set, Op op, unsigned wide>
void run(double* __restrict out, const double* __restrict a, const double* __restrict b, const double* __restrict c,
         std::size_t groups) {
    for (std::size_t i = 0; i < groups * laneGroup; ++i) {
        const double value =
            applyOp(op, a[(wide & 1U) != 0 ? i : 0], operandCount(op) < 2 ? 0 : b[(wide & 2U) != 0 ? i : 0],
                    operandCount(op) < 3 ? 0 : c[(wide & 4U) != 0 ? i : 0]);
        out[i] = op == Op::Mean ? out[i] + value : value;
    }
}

template <class Set, Op op, unsigned... shapes>
Kernel withShape(unsigned wide, std::integer_sequence<unsigned, shapes...> /*all*/) {
    Kernel kernel = nullptr;
    ((kernel = wide == shapes ? &run<Set, op, shapes> : kernel), ...);
    return kernel;
}

template <class Set, Op op = Op::Mean>
Kernel find(Op wanted, unsigned wide) {
    if constexpr (op < Op::If) {
        if (wanted != op) return find<Set, static_cast<Op>(static_cast<int>(op) + 1)>(wanted, wide);
    }
    return withShape<Set, op>(wide, std::make_integer_sequence<unsigned, 1U << operandCount(op)>());
}

Kernel avx2Kernel(Op op, unsigned wide);

}  // namespace sodalab::loops
