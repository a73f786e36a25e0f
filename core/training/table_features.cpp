#include "core/training/table_features.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

/// The headers of the columns that were left out, by the reason.
using LeftOut = std::map<std::string, std::vector<std::string>>;

std::vector<std::size_t> candidatesIn(const DataFile& table, const TableLayout& layout, const TableRoles& roles,
                                      const std::vector<ColumnKind>& kinds, LeftOut& leftOut) {
    std::map<std::string_view, std::size_t> exact;
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const std::string& header = layout.headers[i];
        exact[header] = i;
        if (header.empty() || !roles.features.empty()) continue;
        if (kinds[i] == ColumnKind::Empty) {
            leftOut["empty"].push_back(header);
        } else if (kinds[i] == ColumnKind::Dates && foldedHeader(header) != foldedHeader(roles.label)) {
            leftOut["dates or times"].push_back(header);
        } else {
            columns.push_back(i);
        }
    }
    const bool allDiffer = exact.size() == kinds.size();
    for (const std::string& header : roles.features) {
        columns.push_back(allDiffer && exact.contains(header) ? exact.at(header)
                                                              : findColumn(table.name(), layout, header));
    }
    std::erase(columns, findColumn(table.name(), layout, roles.label));
    if (columns.size() > limits::features)
        throw InputError(table.name(), "its columns are past the limit of 65,536; name fewer in training.features");
    return columns;
}

std::vector<DataFile::Reading> readNumbers(const DataFile& table, const TableLayout& layout,
                                           const std::vector<std::string>& headers, const TableOptions& options) {
    try {
        return headers.empty() ? std::vector<DataFile::Reading>() : table.columns(layout, headers, options);
    } catch (const InputError& error) {
        throw InputError(error.place(),
                         error.problem() + ". To leave a column out, list the others in training.features",
                         error.interpretations());
    }
}

void leaveOutIdentifiers(std::vector<FeatureColumn>& columns, LeftOut& leftOut) {
    constexpr std::size_t mostWords = 1000;
    const auto leaveOut = [&](const std::string& reason, auto applies) {
        std::erase_if(columns, [&](const FeatureColumn& column) {
            if (!applies(column)) return false;
            leftOut[reason].push_back(column.header);
            return true;
        });
    };
    leaveOut("identifiers", [](const FeatureColumn& column) { return !column.numbers && isIdentifier(column.words); });
    leaveOut("holding over 1,000 words",
             [](const FeatureColumn& column) { return column.words.words.size() > mostWords; });
    if (columns.size() == 1) return;  // the only column of numbers is meant to be learnt from
    leaveOut("identifiers", [](const FeatureColumn& column) {
        return column.numbers && isIdentifier(column.header, *column.numbers);
    });
}

std::string reasonsFor(const LeftOut& leftOut) {
    std::string text;
    for (auto [reason, headers] : leftOut) {
        for (std::string& header : headers) header = "'" + abridged(header) + "'";
        text += fmt::format("{}{} as {}", text.empty() ? "" : "; ", listOf(headers, "and"), reason);
    }
    return "left out: " + text + ". To choose the columns, list them in training.features";
}

}  // namespace

std::vector<FeatureColumn> readFeatureColumns(const DataFile& table, const TableLayout& layout, const TableRoles& roles,
                                              std::vector<std::string>& warnings) {
    constexpr std::size_t mostWarnings = 8;
    const std::vector<ColumnKind> kinds = kindsOfColumns(table, layout);
    const auto holdsWords = [&](std::size_t i) {
        return kinds[i] == ColumnKind::Words || kinds[i] == ColumnKind::Dates;
    };
    LeftOut leftOut;
    const std::vector<std::size_t> candidates = candidatesIn(table, layout, roles, kinds, leftOut);
    std::vector<std::size_t> ofWords;
    std::vector<std::string> ofNumbers;
    for (const std::size_t i : candidates)
        holdsWords(i) ? ofWords.push_back(i) : ofNumbers.push_back(layout.headers[i]);
    std::vector<WordColumn> words = readWords(table, layout, ofWords);
    const std::vector<DataFile::Reading> numbers = readNumbers(table, layout, ofNumbers, roles.options);

    std::vector<FeatureColumn> columns;
    columns.reserve(candidates.size());
    auto nextWords = words.begin();
    auto nextNumbers = numbers.begin();
    for (const std::size_t i : candidates) {
        columns.push_back(holdsWords(i) ? FeatureColumn{layout.headers[i], nullptr, std::move(*nextWords++)}
                                        : FeatureColumn{layout.headers[i], nextNumbers++->values, {}});
    }
    if (roles.features.empty()) leaveOutIdentifiers(columns, leftOut);
    if (columns.empty()) {
        throw InputError(table.name(), "there is no column besides the label to learn from; " +
                                           (leftOut.empty() ? "add one, with a header" : reasonsFor(leftOut)));
    }
    if (!leftOut.empty()) warnings.push_back(table.name() + ": " + reasonsFor(leftOut));
    for (const DataFile::Reading& reading : numbers) {
        for (const std::string& warning : reading.warnings) {
            if (warnings.size() < mostWarnings && std::ranges::count(warnings, warning) == 0)
                warnings.push_back(warning);
        }
    }
    return columns;
}

}  // namespace sodalab
