#include <functional>
#include <numeric>

#include "core/data/idx_file.h"
#include "tests/fuzz/fuzz.h"

namespace sodalab::fuzz {

void tryInput(std::string_view bytes) {
    const IdxArray array = parseIdx(bytes, "idx");
    require(!array.sides.empty(), "an array has a side");
    require(std::accumulate(array.sides.begin(), array.sides.end(), 1.0, std::multiplies()) ==
                static_cast<double>(array.values.size()),
            "an array has as many values as its sides say");
}

}  // namespace sodalab::fuzz
