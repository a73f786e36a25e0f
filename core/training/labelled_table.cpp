#include "core/training/labelled_table.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include "core/data/cell.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/support/vec2.h"
#include "core/training/table_features.h"

namespace sodalab {
namespace {

/// Numbers by their value, so that 1 and 1.0 are one class, and words in any letter case.
std::pair<double, std::string> classKey(const std::string& cell) {
    const double number = cellValue(cell, '.').value_or(cellValue(cell, ',').value_or(infinity));
    return {number, number < infinity ? "" : lowerCase(cell)};
}

bool isMissingLabel(const std::string& text) {
    return text.empty() || lowerCase(text) == "nan" || text == "NA" || text == "#N/A";
}

std::string placeOf(const Dataset& data, const DataFile::Cell& cell, const std::string& header) {
    return fmt::format("{}, line {}, column '{}'", data.name, cell.line, abridged(header));
}

/// The rows that become samples.
std::vector<std::size_t> rowsKept(Dataset& data, const std::vector<DataFile::Cell>& labels,
                                  const std::vector<FeatureColumn>& columns, const TableRoles& roles) {
    const bool dropping = roles.options.missing == Missing::Drop;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        const auto hasGap = [row](const FeatureColumn& column) {
            return column.numbers ? std::isnan(column.numbers->at(row)) : column.words.isGap(row);
        };
        if (dropping && (isGapAmongWords(labels[row].text) || std::ranges::any_of(columns, hasGap))) continue;
        if (isMissingLabel(labels[row].text)) {
            throw InputError(placeOf(data, labels[row], roles.label),
                             R"(the label is missing; fill it in, or leave such rows out with data.missing = "drop")",
                             {{"Drop the rows with gaps", {"data.missing=drop"}}});
        }
        rows.push_back(row);
    }
    if (rows.empty() && dropping)
        throw InputError(data.name,
                         "every row has a gap; list the columns that are mostly filled in training.features");
    if (rows.size() < labels.size()) {
        data.warnings.push_back(fmt::format("{}: rows with gaps were dropped ({} of {})", data.name,
                                            withThousands(std::to_string(labels.size() - rows.size())),
                                            withThousands(std::to_string(labels.size()))));
    }
    return rows;
}

void readLabels(Dataset& data, const std::vector<DataFile::Cell>& cells, const std::string& header) {
    std::map<std::pair<double, std::string>, std::pair<std::string, int>> classes;
    for (const DataFile::Cell& cell : cells) {
        classes.try_emplace(classKey(cell.text), cell.text, 0);
        if (classes.size() <= limits::classes) continue;
        throw InputError(
            placeOf(data, cell, header),
            "the labels are past the limit of 256 classes; check that training.label names a column of classes");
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

/// Where the classes are large, one with a single sample is most likely a slip of the pen.
void warnOfLoneLabel(Dataset& data, const std::vector<DataFile::Cell>& cells) {
    constexpr std::size_t usualSamples = 5;
    if (cells.size() < usualSamples * data.classes.size()) return;
    const std::vector<int>& labels = data.training.labels;
    std::vector<int> samples(data.classes.size());
    for (const int label : labels) ++samples[label];
    const auto lone = std::ranges::find_if(labels, [&](int label) { return samples[label] == 1; });
    if (lone == labels.end()) return;
    const DataFile::Cell& cell = cells[lone - labels.begin()];
    data.warnings.push_back(fmt::format("{}, line {}: no other sample has the label '{}'. If it is misspelt, mend it",
                                        data.name, cell.line, abridged(cell.text)));
}

template <class Item>
std::vector<Item> pick(const std::vector<Item>& all, const std::vector<std::size_t>& rows) {
    std::vector<Item> picked;
    picked.reserve(rows.size());
    for (const std::size_t row : rows) picked.push_back(all.at(row));
    return picked;
}

/// In the column's own units, its standard deviation is its scale.
Feature describe(const std::string& file, const std::string& header, const std::vector<double>& values,
                 bool inOwnUnits) {
    const double largest = inOwnUnits ? 1e15 : 1e150;
    const auto [low, high] = std::ranges::minmax(values);
    if (std::max(-low, high) > largest)
        throw InputError(fmt::format("{}, column '{}'", file, abridged(header)),
                         fmt::format("its values are past the limit of {} for training; scale them down",
                                     inOwnUnits ? "1e15" : "1e150"));
    const auto count = static_cast<double>(values.size());
    const double mean = low == high ? low : std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double deviation = std::sqrt(squares / count);
    Feature feature{header};
    if (inOwnUnits) {
        feature.centre = static_cast<float>(mean);
        feature.scale = static_cast<float>(deviation);
    } else {  // in double precision, since a float has too few digits for a column far from 0
        feature.origin = mean;
        feature.unit = deviation > 0 ? deviation : 1;
    }
    feature.low = static_cast<float>(feature.yAt(low));
    feature.high = static_cast<float>(feature.yAt(high));
    return feature;
}

/// A wide column is narrowed to a deviation of 1. A narrow one is not blown up beside the others, since that would
/// hide how little an adversary must move it.
void settleScales(std::vector<Feature>& features) {
    const float widest = std::ranges::max(features, {}, &Feature::scale).scale;
    for (Feature& feature : features)
        feature.scale = std::max(feature.scale, widest > 1e-15F ? std::min(1.0F, widest) : 1);
}

/// Under Missing::Drop, without the words that only dropped rows have.
WordColumn wordsIn(const WordColumn& column, const std::vector<std::size_t>& rows) {
    WordColumn kept;
    std::vector<int> places(column.words.size(), -1);
    for (const int word : pick(column.ofRow, rows)) {
        if (places[word] < 0) {
            places[word] = static_cast<int>(kept.words.size());
            kept.words.push_back(column.words[word]);
        }
        kept.ofRow.push_back(places[word]);
    }
    return kept;
}

void addSamples(Dataset& data, std::vector<FeatureColumn> columns, const std::vector<std::size_t>& rows,
                bool inOwnUnits) {
    std::size_t inputs = 0;
    for (FeatureColumn& column : columns) {
        if (!column.numbers) column.words = wordsIn(column.words, rows);
        inputs += column.numbers ? 1 : column.words.words.size();
    }
    if (inputs > limits::features || static_cast<double>(sizeof(float) * inputs * rows.size()) > limits::traceBytes) {
        throw InputError(
            data.name,
            fmt::format("with one input for each word, its {} inputs are past the limit of {}; name fewer "
                        "columns in training.features",
                        withThousands(std::to_string(inputs)), inputs > limits::features ? "65,536" : "4 GB"));
    }
    std::vector<float>& cells = data.training.cells;
    cells.resize(inputs * rows.size());
    for (const auto& [header, numbers, words] : columns) {
        const std::size_t first = data.features.size();
        data.columns.push_back(header);
        if (numbers) {
            const std::vector<double> values = pick(*numbers, rows);
            const Feature& feature = data.features.emplace_back(describe(data.name, header, values, inOwnUnits));
            for (std::size_t i = 0; i < rows.size(); ++i)
                cells[i * inputs + first] = static_cast<float>(feature.yAt(values[i]));
            continue;
        }
        std::vector<double> counts(words.words.size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            cells[i * inputs + first + words.ofRow[i]] = 1;
            ++counts[words.ofRow[i]];
        }
        for (std::size_t k = 0; k < counts.size(); ++k) {
            const std::string& word = words.words[k];
            data.features.push_back({word.empty() ? header + " is missing" : fmt::format("{} = {}", header, word), 0, 1,
                                     static_cast<float>(counts[k] / static_cast<double>(rows.size()))});
        }
    }
}

}  // namespace

std::shared_ptr<const Dataset> tableDataset(const DataFile& table, const TableRoles& roles) {
    auto data = std::make_shared<Dataset>();
    data->name = table.name();
    const TableLayout layout = table.sampleLayout(roles.label, roles.options);
    const std::vector<DataFile::Cell> allLabels = table.cells(layout, roles.label);
    std::vector<FeatureColumn> columns = readFeatureColumns(table, layout, roles, data->warnings);
    const std::vector<std::size_t> rows = rowsKept(*data, allLabels, columns, roles);
    const std::vector<DataFile::Cell> labels = pick(allLabels, rows);
    readLabels(*data, labels, roles.label);
    warnOfLoneLabel(*data, labels);
    addSamples(*data, std::move(columns), rows, roles.inOwnUnits);
    if (roles.inOwnUnits) settleScales(data->features);
    return data;
}

}  // namespace sodalab
