#include "core/tape/kernels.h"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "core/tape/kernel_loops.h"
#include "core/tape/product_loops.h"

namespace sodalab {
namespace {

struct Portable {};

struct PortableFour {
    static PortableFour all(double value) { return {value, value, value, value}; }
    static PortableFour load(const double* from) { return {from[0], from[1], from[2], from[3]}; }
    void store(double* to) const { std::ranges::copy(std::array{a, b, c, d}, to); }
    double total() const { return (a + c) + (b + d); }
    PortableFour operator+(const PortableFour& o) const { return {a + o.a, b + o.b, c + o.c, d + o.d}; }
    PortableFour operator*(const PortableFour& o) const { return {a * o.a, b * o.b, c * o.c, d * o.d}; }

    double a, b, c, d;
};

InstructionSet chooseInstructionSet() {
#ifdef SODALAB_AVX2
    const char* limit = std::getenv("SODALAB_INSTRUCTIONS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
    const std::string_view wanted = limit != nullptr ? limit : "";
    if (wanted != "portable" && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return wanted == "avx2" ? InstructionSet::Avx2 : InstructionSet::Native;
    }
#endif
    return InstructionSet::Portable;
}

template <Op op = Op::Negate>
ScalarFunction findScalar(Op wanted) {
    if constexpr (op < Op::Or) {
        if (wanted != op) return findScalar<static_cast<Op>(static_cast<int>(op) + 1)>(wanted);
    }
    return [](double a, double b) { return applyOp(op, a, b, 0); };
}

}  // namespace

InstructionSet bestInstructionSet() {
    static const InstructionSet best = chooseInstructionSet();
    return best;
}

ScalarFunction scalarFunctionFor(Op op) {
    return findScalar(op);
}

Kernel kernelFor([[maybe_unused]] InstructionSet set, Op op, unsigned wide) {
#ifdef SODALAB_AVX2
    if (set != InstructionSet::Portable) return loops::avx2Kernel(op, wide);
#endif
    return loops::find<Portable>(op, wide);
}

ProductKernel productKernelFor([[maybe_unused]] InstructionSet set, ProductKind kind) {
#ifdef SODALAB_AVX2
    if (set != InstructionSet::Portable) return loops::avx2Product(kind);
#endif
    return loops::findProduct<PortableFour>(kind);
}

}  // namespace sodalab
