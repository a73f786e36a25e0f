// The only file built for AVX2. It is entered only after a check of the processor.
#include <immintrin.h>
#include <sleef.h>

#include "core/tape/kernel_loops.h"

namespace sodalab::loops {
namespace {

struct Avx2 {};

__m256d sigmoid(__m256d a) {
    return 1.0 / (1.0 + Sleef_expd4_u10avx2(-a));
}

__m256d softplus(__m256d a) {
    const __m256d positivePart = _mm256_max_pd(a, _mm256_setzero_pd());
    return positivePart + Sleef_log1pd4_u10avx2(Sleef_expd4_u10avx2(-_mm256_andnot_pd(_mm256_set1_pd(-0.0), a)));
}

template <auto function>
void each(double* out, const double* a, const double* /*b*/, const double* /*c*/, std::size_t groups) {
    for (std::size_t i = 0; i < groups * laneGroup; i += laneGroup) {
        _mm256_storeu_pd(out + i, function(_mm256_loadu_pd(a + i)));
    }
}

}  // namespace

Kernel avx2Kernel(Op op, unsigned wide) {
    if (wide != 1) return find<Avx2>(op, wide);
    switch (op) {
        case Op::Sin: return each<Sleef_sind4_u35avx2>;
        case Op::Cos: return each<Sleef_cosd4_u35avx2>;
        case Op::Tan: return each<Sleef_tand4_u35avx2>;
        case Op::Asin: return each<Sleef_asind4_u35avx2>;
        case Op::Acos: return each<Sleef_acosd4_u35avx2>;
        case Op::Atan: return each<Sleef_atand4_u35avx2>;
        case Op::Sinh: return each<Sleef_sinhd4_u10avx2>;
        case Op::Cosh: return each<Sleef_coshd4_u10avx2>;
        case Op::Tanh: return each<Sleef_tanhd4_u35avx2>;
        case Op::Exp: return each<Sleef_expd4_u10avx2>;
        case Op::Log: return each<Sleef_logd4_u35avx2>;
        case Op::Log2: return each<Sleef_log2d4_u10avx2>;
        case Op::Log10: return each<Sleef_log10d4_u10avx2>;
        case Op::Log1p: return each<Sleef_log1pd4_u10avx2>;
        case Op::Sigmoid: return each<sigmoid>;
        case Op::Softplus: return each<softplus>;
        default: return find<Avx2>(op, wide);
    }
}

}  // namespace sodalab::loops
