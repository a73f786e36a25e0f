#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/data/data_file.h"

namespace sodalab {

struct TableSource {
    std::filesystem::path file;
    std::shared_ptr<const DataFile> table;
    std::string encoding;
};

/// Throws InputError.
TableSource loadTable(const std::filesystem::path& file);

struct ColumnPreview {
    std::string header;
    std::vector<std::string> written;
    std::vector<std::string> cells;  // as the numbers that were read, or as written if the column holds none
    bool numeric = false;
};

/// How a table is read, in words and in its first rows.
struct TablePreview {
    TableLayout layout;
    std::string separator, decimalMark, header, skipped, rows;
    std::vector<int> lines;  // of the rows shown
    std::vector<ColumnPreview> columns;
    int chosen = -1;  // the one column that was read to its end
    std::vector<std::string> warnings;
    std::string problem;  // why that column cannot be used
};

/// With no column `chosen`, it takes the first that holds numbers and does not just count the rows.
TablePreview previewTable(const DataFile& table, Decimal decimal, int chosen = -1);

}  // namespace sodalab
