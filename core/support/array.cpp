#include "core/support/array.h"

#include <fmt/core.h>

#include "core/support/limits.h"

namespace sodalab {

std::string shapeText(ArrayShape shape) {
    if (shape.isNumber()) return "a number";
    if (shape.isMatrix()) return fmt::format("a {}×{} matrix", shape.rows, shape.columns);
    return fmt::format("a {} of {}", shape.rows == 1 ? "row" : "vector", shape.size());
}

std::string excessOf(double rows, double columns) {
    if (rows * columns <= limits::arrayEntries) return "";
    return fmt::format("{}×{} entries are past the limit of 100,000 for a vector or a matrix; use a smaller one", rows,
                       columns);
}

}  // namespace sodalab
