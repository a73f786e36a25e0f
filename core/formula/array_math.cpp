#include "core/formula/array_math.h"

#include <algorithm>
#include <numeric>

#include "core/formula/op_math.h"

namespace sodalab {
namespace {

/// The first undefined entry, or else the first largest.
std::size_t peakOf(std::span<const double> values) {
    std::size_t peak = 0;
    for (std::size_t i = 1; i < values.size() && !std::isnan(values[peak]); ++i) {
        if (!(values[i] <= values[peak])) peak = i;
    }
    return peak;
}

/// Σ exp(value − top), which cannot overflow.
double exponentialsBelow(std::span<const double> values, double top) {
    double sum = 0;
    for (const double value : values) sum += std::exp(value - top);
    return sum;
}

}  // namespace

ArrayOperation::ArrayOperation(const Graph& graph, NodeId id)
    : op(graph[id].op), shape(graph.shapeOf(id)), first(op == Op::Slice ? graph[id].index() : 0) {
    const Node node = graph[id];
    std::ranges::transform(node.inputs(), operands.begin(), [&](NodeId input) { return graph.shapeOf(input); });
}

void ArrayOperation::apply(double* out, const double* a, const double* b, const double* c) const {
    const std::span<const double> entries(a, operands[0].size());
    const auto eachEntry = [&](const auto& value) {
        for (int i = 0; i < shape.rows; ++i) {
            for (int j = 0; j < shape.columns; ++j) *out++ = value(i, j);
        }
    };
    // Of a line of a with a line of b, each given by its start and its stride.
    const auto inner = [&](int aFirst, int aStride, int bFirst, int bStride) {
        double sum = 0;
        for (int k = 0; k < operands[1].rows; ++k) sum += a[aFirst + k * aStride] * b[bFirst + k * bStride];
        return sum;
    };
    const int width = operands[0].columns;
    switch (op) {
        case Op::Sum: *out = std::accumulate(entries.begin(), entries.end(), 0.0); break;
        case Op::Spread: std::fill_n(out, shape.size(), *a); break;
        case Op::Slice: std::copy_n(a + first, shape.size(), out); break;
        case Op::Transpose: return eachEntry([&](int i, int j) { return a[j * width + i]; });
        case Op::Symmetric: return eachEntry([&](int i, int j) { return a[i * width + j] / 2 + a[j * width + i] / 2; });
        case Op::Largest: *out = a[peakOf(entries)]; break;
        case Op::Peak:
            std::fill_n(out, shape.size(), std::isnan(a[peakOf(entries)]) ? a[peakOf(entries)] : 0);
            out[peakOf(entries)] += 1;
            break;
        case Op::LogSumExp: {
            const double top = a[peakOf(entries)];
            *out = top + std::log(exponentialsBelow(entries, top));
            break;
        }
        case Op::Softmax: {
            const double top = a[peakOf(entries)];
            const double sum = exponentialsBelow(entries, top);
            return eachEntry([&](int i, int j) { return std::exp(a[i * width + j] - top) / sum; });
        }
        case Op::Norm: *out = std::sqrt(std::inner_product(entries.begin(), entries.end(), a, 0.0)); break;
        case Op::Join: std::copy_n(b, operands[1].size(), std::ranges::copy(entries, out).out); break;
        case Op::Dot: *out = std::inner_product(entries.begin(), entries.end(), b, 0.0); break;
        case Op::ApplyTransposed: return eachEntry([&](int i, int /*j*/) { return inner(i, width, 0, 1); });
        case Op::Outer: return eachEntry([&](int i, int j) { return a[i] * b[j]; });
        case Op::Apply:
        case Op::MatrixProduct: return eachEntry([&](int i, int j) { return inner(i * width, 1, j, shape.columns); });
        default:
            for (std::size_t i = 0; i < shape.size(); ++i) {
                const auto at = [&](const double* values, std::size_t k) {
                    return values[operands[k].isNumber() ? 0 : i];
                };
                out[i] = applyOp(op, at(a, 0), at(b, 1), at(c, 2));
            }
    }
}

}  // namespace sodalab
