#pragma once

#include <cstdint>

namespace sodalab {

/// The operations of the expression graph, ordered by their number of operands. Those from Negate to If work entry by
/// entry, on arrays of one shape and on numbers. algebra.h makes the later ones.
enum class Op : std::uint8_t {
    // clang-format off
    Constant, X, Y, Source,
    Array,      // a constant vector or matrix
    Direction,  // what the Hessian is multiplied with
    Mean,       // (1/w) Σ over the window
    Negate, Square, Sqrt, Abs, Sign, Floor, Ceil, Not,
    Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Exp, Log, Log2, Log10, Log1p, Sigmoid, Softplus,
    Add, Subtract, Multiply, Divide, Power, Atan2,
    OddRoot,    // the real b-th root of a, for a constant odd b
    LogAddExp,  // log(exp(a) + exp(b))
    Min, Max, Mod, Less, LessEqual, Equal, NotEqual, And, Or,
    If,
    Sum,
    Spread,     // a number in every entry
    Slice,      // the entries from the node's index on
    Transpose,
    Symmetric,  // (a + a')/2
    Largest,
    Peak,       // 1 at the first largest entry, else 0
    LogSumExp, Softmax, Norm,
    Join,       // the entries of a, then those of b
    Dot,
    Apply,      // a matrix times a vector
    ApplyTransposed, Outer, MatrixProduct,
    External,   // what a rule asks of its game; the index says what
    // clang-format on
};

constexpr int operandCount(Op op) {
    if (op < Op::Mean) return 0;
    if (op < Op::Add) return 1;
    if (op > Op::If && op != Op::External) return op < Op::Join ? 1 : 2;
    return op < Op::If ? 2 : 3;
}

constexpr bool isEntrywise(Op op) {
    return op > Op::Mean && op <= Op::If;
}

/// Linear in all its operands together.
constexpr bool isLinear(Op op) {
    return op == Op::Negate || op == Op::Add || op == Op::Subtract || op == Op::Join ||
           (op >= Op::Sum && op <= Op::Symmetric);
}

/// Linear in each of its two operands.
constexpr bool isProduct(Op op) {
    return op == Op::Multiply || (op >= Op::Dot && op <= Op::MatrixProduct);
}

}  // namespace sodalab
