#include "core/training/matrix_product.h"

#include <dnnl_debug.h>
#include <fmt/core.h>
#include <omp.h>

#include <dnnl.hpp>
#include <map>
#include <new>
#include <stdexcept>

namespace sodalab {
inline namespace onednn {

using dnnl::memory;

struct Shape {
    std::int64_t rows, depth, columns;
    bool aTransposed, bTransposed, adding;

    auto operator<=>(const Shape&) const = default;
};

memory::desc matrix(std::int64_t rows, std::int64_t columns, bool transposed) {
    return {{rows, columns}, memory::data_type::f32, transposed ? memory::format_tag::ba : memory::format_tag::ab};
}

/// oneDNN's matmul primitive for one shape, with the objects that point it at the matrices.
class Product {
public:
    Product(const Shape& shape, const dnnl::engine& engine) {
        const memory::desc a = matrix(shape.rows, shape.depth, shape.aTransposed);
        const memory::desc b = matrix(shape.depth, shape.columns, shape.bTransposed);
        const memory::desc out = matrix(shape.rows, shape.columns, false);
        dnnl::post_ops afterwards;
        if (shape.adding) afterwards.append_sum();
        dnnl::primitive_attr attributes;
        attributes.set_post_ops(afterwards);
        attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);  // the library's own is tied to one thread
#if DNNL_VERSION_MAJOR >= 3
        const dnnl::matmul::primitive_desc plan(engine, a, b, out, attributes);
#else
        const dnnl::matmul::primitive_desc plan({a, b, out}, attributes, engine);
#endif
        primitive_ = dnnl::matmul(plan);
        arguments_ = {{DNNL_ARG_SRC, {a, engine, nullptr}},
                      {DNNL_ARG_WEIGHTS, {b, engine, nullptr}},
                      {DNNL_ARG_DST, {out, engine, nullptr}},
                      {DNNL_ARG_SCRATCHPAD, {plan.scratchpad_desc(), engine}}};
    }

    void run(dnnl::stream& stream, const float* a, const float* b, float* out) {
        arguments_[DNNL_ARG_SRC].set_data_handle(const_cast<float*>(a));  // it only reads them
        arguments_[DNNL_ARG_WEIGHTS].set_data_handle(const_cast<float*>(b));
        arguments_[DNNL_ARG_DST].set_data_handle(out);
        primitive_.execute(stream, arguments_);
        stream.wait();
    }

private:
    dnnl::matmul primitive_;
    std::unordered_map<int, memory> arguments_;
};

}  // namespace onednn

struct Multiplier::Products {
    dnnl::engine engine{dnnl::engine::kind::cpu, 0};
    dnnl::stream stream{engine};
    std::map<Shape, Product> byShape;
};

Multiplier::Multiplier() = default;

Multiplier::~Multiplier() = default;

void Multiplier::multiply(Factor a, Factor b, std::int64_t rows, std::int64_t depth, std::int64_t columns, float* out,
                          bool adding) {
    constexpr std::size_t mostKept = 128;                    // a window that fills up brings new shapes in each round
    if (omp_get_max_threads() != 1) omp_set_num_threads(1);  // for this thread
    try {
        if (!products_) products_ = std::make_unique<Products>();
        auto& [engine, stream, products] = *products_;
        if (products.size() > mostKept) products.clear();
        const Shape shape{rows, depth, columns, a.transposed, b.transposed, adding};
        products.try_emplace(shape, shape, engine).first->second.run(stream, a.values, b.values, out);
    } catch (const dnnl::error& error) {
        if (error.status == dnnl_out_of_memory) throw std::bad_alloc();
        throw std::runtime_error(fmt::format("oneDNN failed to multiply a {} × {} matrix by a {} × {} one: {} ({})",
                                             rows, depth, depth, columns, error.what(), dnnl_status2str(error.status)));
    }
}

}  // namespace sodalab
