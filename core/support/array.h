#pragma once

#include <string>
#include <vector>

namespace sodalab {

/// The sides of a number, a vector or a matrix. A vector is a column.
struct ArrayShape {
    int rows = 1;
    int columns = 1;

    std::size_t size() const { return static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns); }
    bool isNumber() const { return rows == 1 && columns == 1; }
    bool isMatrix() const { return rows > 1 && columns > 1; }
    ArrayShape flipped() const { return {columns, rows}; }
    bool operator==(const ArrayShape&) const = default;
};

struct Array {
    ArrayShape shape;
    std::vector<double> entries = {0};  // row by row

    static Array ofNumber(double number) { return {{}, {number}}; }
    bool operator==(const Array&) const = default;
};

/// "a number", "a vector of 3", "a row of 3" or "a 3×4 matrix".
std::string shapeText(ArrayShape shape);
/// Why an array of these sides cannot be held; "" if it can.
std::string excessOf(double rows, double columns);

}  // namespace sodalab
