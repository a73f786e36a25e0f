#pragma once

#include <array>
#include <cstddef>

#include "core/tape/kernels.h"

namespace sodalab::loops {

/// Products of vectors and matrices, written once for each instruction set. `Four` holds four doubles, and has all,
/// load, store, total, + and *. The order of every sum is fixed here, so the sets give the same digits.

/// `count` rows of a matrix times a vector.
template <class Four, std::size_t count>
void rowsTimes(double* out, const double* rows, const double* vector, std::size_t width) {
    std::array<Four, count> sums{};
    std::size_t j = 0;
    for (; j + laneGroup <= width; j += laneGroup) {
        const Four factor = Four::load(vector + j);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < count; ++i) sums[i] = sums[i] + Four::load(rows + i * width + j) * factor;
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) out[i] = sums[i].total();
    for (; j < width; ++j) {
        for (std::size_t i = 0; i < count; ++i) out[i] += rows[i * width + j] * vector[j];
    }
}

template <class Four>
void apply(double* out, const double* matrix, const double* vector, std::size_t height, std::size_t width) {
    std::size_t i = 0;
    for (; i + 4 <= height; i += 4) rowsTimes<Four, 4>(out + i, matrix + i * width, vector, width);
    for (; i < height; ++i) rowsTimes<Four, 1>(out + i, matrix + i * width, vector, width);
}

/// Adds `count` rows of a matrix, each times its entry of the vector.
template <class Four, std::size_t count>
void addRows(double* out, const double* rows, const double* vector, std::size_t width) {
    std::array<Four, count> factors{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) factors[i] = Four::all(vector[i]);
    std::size_t j = 0;
    for (; j + laneGroup <= width; j += laneGroup) {
        Four sum = Four::load(out + j);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < count; ++i) sum = sum + Four::load(rows + i * width + j) * factors[i];
        sum.store(out + j);
    }
    for (; j < width; ++j) {
        for (std::size_t i = 0; i < count; ++i) out[j] += rows[i * width + j] * vector[i];
    }
}

template <class Four>
void applyTransposed(double* out, const double* matrix, const double* vector, std::size_t height, std::size_t width) {
    for (std::size_t j = 0; j < width; ++j) out[j] = 0;
    std::size_t i = 0;
    for (; i + 4 <= height; i += 4) addRows<Four, 4>(out, matrix + i * width, vector + i, width);
    for (; i < height; ++i) addRows<Four, 1>(out, matrix + i * width, vector + i, width);
}

/// Reads each entry below the diagonal once, for its row and for its column. That halves what the caches must hold.
template <class Four>
void applySymmetric(double* out, const double* matrix, const double* vector, std::size_t size, std::size_t /*width*/) {
    std::size_t top = 0;
    for (; top + laneGroup <= size; top += laneGroup) {
        const double* rows = matrix + top * size;
        std::array<Four, laneGroup> sums{};
        std::array<Four, laneGroup> factors{};
#pragma GCC unroll 4
        for (std::size_t i = 0; i < laneGroup; ++i) {
            factors[i] = Four::all(vector[top + i]);
            sums[i] = Four::load(rows + i * size + top) * Four::load(vector + top);
        }
        for (std::size_t j = 0; j < top; j += laneGroup) {
            const Four factor = Four::load(vector + j);
            Four above = Four::load(out + j);
#pragma GCC unroll 4
            for (std::size_t i = 0; i < laneGroup; ++i) {
                const Four entries = Four::load(rows + i * size + j);
                sums[i] = sums[i] + entries * factor;
                above = above + entries * factors[i];
            }
            above.store(out + j);
        }
#pragma GCC unroll 4
        for (std::size_t i = 0; i < laneGroup; ++i) out[top + i] = sums[i].total();
    }
    for (std::size_t i = top; i < size; ++i) {
        addRows<Four, 1>(out, matrix + i * size, vector + i, top);
        rowsTimes<Four, 1>(out + i, matrix + i * size, vector, size);
    }
}

template <class Four>
ProductKernel findProduct(ProductKind kind) {
    return kind == ProductKind::Plain
               ? apply<Four>
               : (kind == ProductKind::Transposed ? applyTransposed<Four> : applySymmetric<Four>);
}

ProductKernel avx2Product(ProductKind kind);

}  // namespace sodalab::loops
