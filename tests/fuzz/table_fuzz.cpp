#include <algorithm>
#include <cmath>

#include "core/data/data_file.h"
#include "core/support/text.h"
#include "tests/fuzz/fuzz.h"

namespace sodalab::fuzz {

void tryInput(std::string_view bytes) {
    constexpr std::size_t columnsTried = 3;
    const auto text = decodeText(bytes);
    if (!text) return;
    const DataFile file("table", *text);
    // The length chooses the settings, so that any table is a seed.
    const TableLayout layout = bytes.size() % 2 == 0 ? file.layout({"level"}) : file.layout({});
    const auto missing = static_cast<Missing>(bytes.size() % 3);
    const auto decimal = bytes.size() % 7 < 2 ? static_cast<Decimal>(1 + bytes.size() % 7) : Decimal::Auto;
    require(layout.begin <= layout.end && layout.end <= text->size(), "the rows lie in the file");
    for (std::size_t i = 0; i < std::min(layout.headers.size(), columnsTried); ++i) {
        try {
            const Column values = file.column(layout, layout.headers[i], missing, decimal).values;
            require(values->size() == file.rowCount(layout), "every column has one value for each row");
            require(std::ranges::all_of(*values, [](double value) { return std::isfinite(value); }),
                    "values are finite");
        } catch (const InputError& error) {
            require(error.place().starts_with("table"), "a refusal names the file");
        }
    }
}

}  // namespace sodalab::fuzz
