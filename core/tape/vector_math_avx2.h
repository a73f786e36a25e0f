#pragma once

#include <immintrin.h>
#include <sleef.h>

#include <numbers>

/// exp, tanh and log on four doubles, within 3 units in the last place. They are the functions that window means spend
/// their time in, and these forms with one division take a third of SLEEF's time or less. For kernels_avx2.cpp alone.
namespace sodalab::avx2 {

using Four = __m256d;

static inline Four all(double value) {
    return _mm256_set1_pd(value);
}

static inline Four magnitude(Four a) {
    return _mm256_andnot_pd(all(-0.0), a);
}

/// c0 + c1·z + c2·z² + …
template <class... Rest>
static inline Four polynomial(Four z, double first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return all(first);
    } else {
        return _mm256_fmadd_pd(polynomial(z, rest...), z, all(first));
    }
}

constexpr double ln2Rest = 2.3190468138462996e-17;  // ln 2 less its nearest double
constexpr double wholeShift = 0x1.8p52;             // adding it rounds to a whole number, left in the lowest bits

/// 2^k, from k + wholeShift.
static inline Four powerOfTwo(Four shifted) {
    const __m256i exponent = _mm256_slli_epi64(_mm256_castpd_si256(shifted), 52);
    return _mm256_castsi256_pd(_mm256_add_epi64(exponent, _mm256_castpd_si256(all(1))));
}

/// e^a = 2^k·(even + odd)/(even − odd): Padé's [6/6] form in r = a − k·ln 2, whose error is 2e-19 for |r| ≤ (ln 2)/2.
struct Exponential {
    explicit Exponential(Four a) : shifted(_mm256_fmadd_pd(a, all(std::numbers::log2e), all(wholeShift))) {
        const Four k = shifted - wholeShift;
        const Four r = _mm256_fnmadd_pd(k, all(ln2Rest), _mm256_fnmadd_pd(k, all(std::numbers::ln2), a));
        even = polynomial(r * r, 2.0, 5.0 / 22, 1.0 / 396, 1.0 / 332640);
        odd = r * polynomial(r * r, 1.0, 1.0 / 33, 1.0 / 7920);
    }

    Four shifted;
    Four even{};
    Four odd{};
};

// min and max return their second operand if either is NaN, so the argument always stands second.

static inline Four exp(Four a) {
    const Exponential e(_mm256_max_pd(all(-746), _mm256_min_pd(all(710), a)));
    // 2^k in two factors, so that the result may overflow or be subnormal.
    const Four k = e.shifted - wholeShift;
    const Four half = _mm256_fmadd_pd(k, all(0.5), all(wholeShift));
    const Four mantissa = _mm256_fmadd_pd(all(2), e.odd / (e.even - e.odd), all(1));
    return mantissa * powerOfTwo(half) * powerOfTwo(k - (half - wholeShift) + wholeShift);
}

/// (e^2a − 1)/(e^2a + 1) as one fraction. Near 0 that is odd/even, and loses no digit.
static inline Four tanh(Four a) {
    const Four size = magnitude(a);
    const Exponential e(_mm256_min_pd(all(40), size + size));
    const Four below = powerOfTwo(e.shifted) - 1;
    const Four above = powerOfTwo(e.shifted) + 1;
    const Four result = _mm256_fmadd_pd(below, e.even, above * e.odd) / _mm256_fmadd_pd(above, e.even, below * e.odd);
    return _mm256_or_pd(result, _mm256_and_pd(all(-0.0), a));
}

/// With a = 2^k·m and m within a factor √2 of 1, log a = k·ln 2 + 2·atanh(s), where s = (m − 1)/(m + 1).
static inline Four log(Four a) {
    const __m256i bits = _mm256_castpd_si256(a);
    const __m256i one = _mm256_castpd_si256(all(1));
    const __m256i biased = _mm256_srli_epi64(bits + (one - _mm256_castpd_si256(all(std::numbers::sqrt2 / 2))), 52);
    const Four k = _mm256_or_pd(_mm256_castsi256_pd(biased), all(0x1p52)) - (0x1p52 + 1023);
    const Four m = _mm256_castsi256_pd(bits - _mm256_slli_epi64(biased, 52) + one);
    const Four s = (m - 1) / (m + 1);
    const Four z = s * s;
    const Four series = _mm256_fmadd_pd(z, polynomial(z * z, 2.0 / 5, 2.0 / 9, 2.0 / 13, 2.0 / 17, 2.0 / 21),
                                        polynomial(z * z, 2.0 / 3, 2.0 / 7, 2.0 / 11, 2.0 / 15, 2.0 / 19));
    // 2s = (m − 1) − s·(m − 1), and m − 1 is exact.
    const Four logM = _mm256_fmadd_pd(s, _mm256_fmsub_pd(z, series, m - 1), m - 1);
    const Four result = _mm256_fmadd_pd(k, all(std::numbers::ln2), logM);
    const Four ordinary =
        _mm256_and_pd(_mm256_cmp_pd(a, all(0x1p-1022), _CMP_GE_OQ), _mm256_cmp_pd(a, all(0x1p1023), _CMP_LE_OQ));
    return _mm256_movemask_pd(ordinary) == 0xF ? result : _mm256_blendv_pd(Sleef_logd4_u35avx2(a), result, ordinary);
}

/// The second term puts back what rounding 1 + a took away.
static inline Four log1p(Four a) {
    const Four sum = 1 + a;
    const Four lost = (a - (sum - 1)) / sum;
    return log(sum) + _mm256_and_pd(lost, _mm256_cmp_pd(lost, lost, _CMP_ORD_Q));
}

static inline Four sigmoid(Four a) {
    return 1 / (1 + exp(-a));
}

static inline Four softplus(Four a) {
    return _mm256_max_pd(a, all(0)) + log1p(exp(-magnitude(a)));
}

}  // namespace sodalab::avx2
