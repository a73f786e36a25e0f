#pragma once

#include "core/data/data_file.h"

namespace sodalab {

/// The numbers in the column at `index`, of the first `mostRows` rows. Throws InputError with the line.
DataFile::Reading readColumn(const DataFile& file, const TableLayout& layout, std::size_t index, Missing missing,
                             Decimal decimal, std::size_t mostRows);

}  // namespace sodalab
