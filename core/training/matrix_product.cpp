#include "core/training/matrix_product.h"

#include <dnnl.h>
#include <omp.h>
#include <new>
#include <stdexcept>

namespace sodalab {

void multiply(Factor a, Factor b, std::int64_t rows, std::int64_t depth, std::int64_t columns, float* out,
              bool adding) {
    if (omp_get_max_threads() != 1) omp_set_num_threads(1);  // for this thread
    const dnnl_status_t status =
        dnnl_sgemm(a.transposed ? 'T' : 'N', b.transposed ? 'T' : 'N', rows, columns, depth, 1, a.values,
                   a.transposed ? rows : depth, b.values, b.transposed ? depth : columns, adding ? 1 : 0, out, columns);
    if (status == dnnl_out_of_memory) throw std::bad_alloc();
    if (status != dnnl_success) throw std::runtime_error("oneDNN could not multiply two matrices");
}

}  // namespace sodalab
