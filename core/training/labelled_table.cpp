#include "core/support/vec2.h"
#include "core/training/labelled_table.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include "core/data/cell.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

/// Numbers by their value, so that 1 and 1.0 are one class, and words in any letter case.
std::pair<double, std::string> classKey(const std::string& cell) {
    const double number = cellValue(cell, '.').value_or(cellValue(cell, ',').value_or(infinity));
    return {number, number < infinity ? "" : lowerCase(cell)};
}

void readLabels(Dataset& data, const std::vector<DataFile::Cell>& cells, const std::string& header) {
    std::map<std::pair<double, std::string>, std::pair<std::string, int>> classes;
    for (const auto& [line, text] : cells) {
        const auto refuse = [&, at = line](const std::string& problem) {
            throw InputError(fmt::format("{}, line {}, column '{}'", data.name, at, abridged(header)), problem);
        };
        if (text.empty() || lowerCase(text) == "nan" || text == "NA" || text == "#N/A")
            refuse("the label is missing; fill it in, or remove the row");
        classes.try_emplace(classKey(text), text, 0);
        if (classes.size() > limits::classes)
            refuse("the labels are past the limit of 256 classes; check that training.label names a column of classes");
    }
    if (classes.size() < 2)
        throw InputError(fmt::format("{}, column '{}'", data.name, abridged(header)),
                         "a classifier needs two classes or more; name another column in training.label");
    for (auto& [key, entry] : classes) {
        entry.second = static_cast<int>(data.classes.size());
        data.classes.push_back(key.second.empty() ? "class " + entry.first : entry.first);
    }
    for (const DataFile::Cell& cell : cells) data.training.labels.push_back(classes.at(classKey(cell.text)).second);
}

/// With the column's standard deviation as its scale.
Feature describe(const std::string& file, const std::string& header, const std::vector<double>& values) {
    const auto [low, high] = std::ranges::minmax(values);
    if (std::max(-low, high) > 1e15)
        throw InputError(fmt::format("{}, column '{}'", file, abridged(header)),
                         "its values are past the limit of 1e15 for training; scale them down");
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {header, static_cast<float>(low), static_cast<float>(high), static_cast<float>(mean),
            static_cast<float>(std::sqrt(squares / count))};
}

/// A wide column is narrowed to a deviation of 1. A narrow one is not blown up beside the others, since that would
/// hide how little an adversary must move it.
void settleScales(std::vector<Feature>& features) {
    const float widest = std::ranges::max(features, {}, &Feature::scale).scale;
    for (Feature& feature : features)
        feature.scale = std::max(feature.scale, widest > 1e-15F ? std::min(1.0F, widest) : 1);
}

}  // namespace
std::shared_ptr<const Dataset> tableDataset(const DataFile& table, const TableRoles& roles) {
    auto data = std::make_shared<Dataset>();
    data->name = table.name();
    const TableLayout layout = table.layout({roles.label});
    readLabels(*data, table.cells(layout, roles.label), roles.label);

    const auto isLabel = [&](const std::string& header) {
        return lowerCase(trimmed(header)) == lowerCase(trimmed(roles.label));
    };
    std::vector<std::string> headers = roles.features.empty() ? layout.headers : roles.features;
    std::erase_if(headers, [&](const std::string& header) { return header.empty() || isLabel(header); });
    if (headers.empty())
        throw InputError(table.name(), "there is no column besides the label to learn from; add one, with a header");
    if (headers.size() > limits::features)
        throw InputError(table.name(), "its columns are past the limit of 65,536; name fewer in training.features");

    const std::size_t rows = data->training.labels.size();
    data->training.cells.resize(rows * headers.size());
    std::vector<DataFile::Reading> readings;
    try {
        readings = table.columns(layout, headers, roles.missing, roles.decimal);
    } catch (const InputError& error) {
        throw InputError(error.place(),
                         error.problem() + ". To leave a column out, list the others in training.features");
    }
    for (std::size_t k = 0; k < headers.size(); ++k) {
        const Column column = std::move(readings[k].values);
        data->features.push_back(describe(table.name(), headers[k], *column));
        for (std::size_t row = 0; row < rows; ++row)
            data->training.cells[row * headers.size() + k] = static_cast<float>(column->at(row));
    }
    settleScales(data->features);
    return data;
}

}  // namespace sodalab
