#pragma once

#include <string_view>

#include "core/support/array.h"

namespace sodalab {

/// A vector or a matrix as a spreadsheet copies it, or as NumPy, MATLAB or LaTeX write or print it. One row is a
/// vector. Throws an InputError with no place.
Array parseArray(std::string_view text);

/// Throws an InputError with no place if the rows are ragged, empty or too many.
Array arrayOfRows(const std::vector<std::vector<double>>& rows);

}  // namespace sodalab
