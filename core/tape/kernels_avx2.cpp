// The only file built for AVX2. It is entered only after a check of the processor.
#include "core/tape/kernel_loops.h"
#include "core/tape/product_loops.h"
#include "core/tape/vector_math_avx2.h"

namespace sodalab::loops {
namespace {

struct Avx2 {};

struct Avx2Four {
    static Avx2Four all(double value) { return {_mm256_set1_pd(value)}; }
    static Avx2Four load(const double* from) { return {_mm256_loadu_pd(from)}; }
    void store(double* to) const { _mm256_storeu_pd(to, lanes); }
    double total() const {
        const __m128d halves = _mm256_castpd256_pd128(lanes) + _mm256_extractf128_pd(lanes, 1);
        return halves[0] + halves[1];
    }
    Avx2Four operator+(Avx2Four other) const { return {lanes + other.lanes}; }
    Avx2Four operator*(Avx2Four other) const { return {lanes * other.lanes}; }

    __m256d lanes;
};

/// Two groups at a time, because one alone leaves the processor waiting on its long chain of operations.
template <auto function>
[[gnu::flatten]] void each(double* out, const double* a, const double* /*b*/, const double* /*c*/, std::size_t groups) {
    const double* end = a + groups * laneGroup;
    for (; a + laneGroup < end; a += 2 * laneGroup, out += 2 * laneGroup) {
        const __m256d first = function(_mm256_loadu_pd(a));
        const __m256d second = function(_mm256_loadu_pd(a + laneGroup));
        _mm256_storeu_pd(out, first);
        _mm256_storeu_pd(out + laneGroup, second);
    }
    if (a < end) _mm256_storeu_pd(out, function(_mm256_loadu_pd(a)));
}

template <auto function, unsigned wide>
[[gnu::flatten]] void pairs(double* out, const double* a, const double* b, const double* /*c*/, std::size_t groups) {
    for (std::size_t i = 0; i < groups * laneGroup; i += laneGroup) {
        _mm256_storeu_pd(out + i, function((wide & 1U) != 0 ? _mm256_loadu_pd(a + i) : avx2::all(*a),
                                           (wide & 2U) != 0 ? _mm256_loadu_pd(b + i) : avx2::all(*b)));
    }
}

template <auto function>
Kernel eachPair(unsigned wide) {
    return wide == 1 ? pairs<function, 1> : (wide == 2 ? pairs<function, 2> : pairs<function, 3>);
}

}  // namespace

Kernel avx2Kernel(Op op, unsigned wide) {
    if (op == Op::Power && wide != 0) return eachPair<avx2::power>(wide);
    if (op == Op::LogAddExp && wide != 0) return eachPair<avx2::logAddExp>(wide);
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
        case Op::Log2: return each<Sleef_log2d4_u10avx2>;
        case Op::Log10: return each<Sleef_log10d4_u10avx2>;
        case Op::Tanh: return each<avx2::tanh>;
        case Op::Exp: return each<avx2::exp>;
        case Op::Log: return each<avx2::log>;
        case Op::Log1p: return each<avx2::log1p>;
        case Op::Sigmoid: return each<avx2::sigmoid>;
        case Op::Softplus: return each<avx2::softplus>;
        default: return find<Avx2>(op, wide);
    }
}

ProductKernel avx2Product(ProductKind kind) {
    return findProduct<Avx2Four>(kind);
}

}  // namespace sodalab::loops
