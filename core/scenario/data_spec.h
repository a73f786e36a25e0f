#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/data/table_options.h"
#include "core/formula/source.h"
#include "core/support/vec2.h"

namespace sodalab {

class DataFile;
struct Dates;

struct DataSpec {
    std::filesystem::path file;             // empty for a table that is built into the program
    std::shared_ptr<const DataFile> table;  // the file's text, once it is loaded
    TableOptions options;
    std::map<std::string, std::string> columns;               // name in formulas → header
    std::map<std::string, std::vector<std::string>> vectors;  // name → several headers, or names of inline columns
    std::map<std::string, Column> values;
    std::shared_ptr<const Dates> dates;      // of the rows of `values`
    std::map<std::string, Interval> ranges;  // of the sliders that inline columns were recorded from
    std::string credit;                      // shown with the figures

    /// Inline columns and their dates are compared by their values.
    bool operator==(const DataSpec& other) const;
};

}  // namespace sodalab
