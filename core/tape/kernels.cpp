#include "core/tape/kernels.h"

#include "core/tape/kernel_loops.h"

namespace sodalab {
namespace {

struct Portable {};

}  // namespace

InstructionSet bestInstructionSet() {
#ifdef SODALAB_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return InstructionSet::Avx2;
#endif
    return InstructionSet::Portable;
}

Kernel kernelFor([[maybe_unused]] InstructionSet set, Op op, unsigned wide) {
#ifdef SODALAB_AVX2
    if (set == InstructionSet::Avx2) return loops::avx2Kernel(op, wide);
#endif
    return loops::find<Portable>(op, wide);
}

}  // namespace sodalab
