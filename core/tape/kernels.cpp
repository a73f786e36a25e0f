#include "core/tape/kernels.h"

#include <cstdlib>
#include <string_view>

#include "core/tape/kernel_loops.h"

namespace sodalab {
namespace {

struct Portable {};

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

}  // namespace sodalab
