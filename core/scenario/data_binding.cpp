#include "core/scenario/data_binding.h"

#include <fmt/core.h>

#include "core/data/data_file.h"
#include "core/data/dates.h"
#include "core/formula/lexer.h"
#include "core/formula/lowering.h"
#include "core/formula/names.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

bool isDefined(const Scope& scope, const std::string& name) {
    return scope.parameters.contains(name) || scope.parts.contains(name);
}

bool isTaken(const Scope& scope, const std::string& name) {
    return isReservedName(name) || isPlayerName(scope, name) || isDefined(scope, name);
}

/// The names in the formulas, but for the functions that they call.
std::set<std::string> wordsIn(const Scenario& scenario) {
    std::set<std::string> words;
    const auto scan = [&](const std::string& text) {
        try {
            const std::vector<Token> tokens = tokenise(text);
            for (std::size_t i = 0; i < tokens.size(); ++i) {
                if (tokens[i].kind != Token::Kind::Name) continue;
                if (findFunction(tokens[i].text) == nullptr || !tokens[i + 1].is("(")) words.insert(tokens[i].text);
            }
        } catch (const FormulaError&) {
            return;  // binding reports it, with its place
        }
    };
    scan(scenario.game.f);
    for (const NamedPart& part : scenario.game.parts) scan(part.text);
    return words;
}

/// Refuses a parameter or a part that has a column's name, unless data.columns gives that column another.
void refuseHiddenColumns(const Scenario& scenario, const Scope& scope, const TableLayout& layout,
                         const std::set<std::string>& words) {
    std::map<std::string, std::string> defined;  // by their small letters
    std::set<std::string> renamed;
    for (const std::string& word : words) {
        if (isDefined(scope, word)) defined.emplace(lowerCase(word), word);
    }
    for (const auto& column : scenario.data.columns) renamed.insert(foldedHeader(column.second));
    for (const auto& [name, headers] : scenario.data.vectors)
        std::ranges::transform(headers, std::inserter(renamed, renamed.end()), foldedHeader);
    for (std::size_t i = 0; !defined.empty() && i < layout.headers.size(); ++i) {
        const std::string& header = layout.headers[i];
        const std::string name = canonicalName(header).value_or("");
        const auto found = defined.find(lowerCase(name));
        if (found == defined.end() || (words.contains(name) && !isDefined(scope, name))) continue;
        if (renamed.contains(foldedHeader(header)) || renamed.contains(fmt::format("column{}", i + 1))) continue;
        const std::string& word = found->second;
        const bool parameter = scope.parameters.contains(word);
        const std::string key = (parameter ? "params." : "game.where.") + word;
        const char* kind = parameter ? "parameter" : "named part";
        std::string other = name + "_column";
        while (words.contains(other) || isDefined(scope, other) || scenario.data.columns.contains(other)) other += "2";
        throw InputError(
            scenario.origins.of(key),
            fmt::format(R"('{0}' is both a {1} and a column of {2}. To use the column, remove the {1}; to )"
                        R"(use the {1}, give the column another name in data.columns, as in {3} = "{4}")",
                        word, kind, scenario.data.table->name(), other, header),
            {{"The column " + word, {key + "=unset"}},
             {fmt::format("The {} {}", kind, word), {fmt::format("data.columns.{}={}", other, header)}, true}});
    }
}

void offerFileColumns(const Scenario& scenario, Scope& scope, BoundScenario& bound) {
    const DataSpec& data = scenario.data;
    const std::set<std::string> words = wordsIn(scenario);
    std::vector<std::string> freeWords;  // nothing else explains them, so they may be headers
    for (const std::string& word : words) {
        if (!isTaken(scope, word) && !data.columns.contains(word) && !data.vectors.contains(word))
            freeWords.push_back(word);
    }
    std::vector<std::string> wanted = freeWords;
    for (const auto& column : data.columns) wanted.push_back(column.second);
    for (const auto& [name, list] : data.vectors) wanted.insert(wanted.end(), list.begin(), list.end());
    const TableLayout layout = data.table->seriesLayout(wanted, data.options);
    refuseHiddenColumns(scenario, scope, layout, words);

    std::map<std::string, std::string> headers = data.columns;
    std::map<std::string, std::string> inAnyCase;  // "" where the header is the name itself, which may fit two columns
    for (const std::string& header : layout.headers) {
        const std::optional<std::string> name = canonicalName(header);
        if (!name) continue;
        inAnyCase.try_emplace(lowerCase(header), "");
        inAnyCase.try_emplace(lowerCase(*name), header);
        if (!isTaken(scope, *name) && !data.vectors.contains(*name)) headers.try_emplace(*name, header);
    }
    for (const std::string& word : freeWords) {
        const auto found = inAnyCase.find(lowerCase(word));
        if (found != inAnyCase.end()) headers.try_emplace(word, found->second.empty() ? word : found->second);
        if (numberedColumn(word)) headers.try_emplace(word, word);
    }
    for (const auto& [name, list] :
         data.vectors) {  // each entry gets a name of its own, under which an export holds it
        for (const std::string& header : list) {
            std::string entry = fmt::format("{}_col{}", name, scope.vectorColumns[name].size() + 1);
            while (isDefined(scope, entry) || data.vectors.contains(entry) ||
                   !headers.try_emplace(entry, header).second)
                entry += "a";
            scope.vectorColumns[name].push_back(entry);
        }
    }
    for (const auto& entry : headers) scope.columnNames.insert(entry.first);
    const bool allNamed = std::ranges::all_of(layout.headers, [&](const std::string& header) {
        return header.empty() || inAnyCase.contains(lowerCase(header));
    });
    scope.adviceOnUnknown =
        fmt::format("add it as a parameter, or use a column of {}: {}{}", data.table->name(), describeColumns(layout),
                    allNamed ? "" : ". A header that is no plain name gets one in data.columns");
    if (!layout.numbered && !layout.runsAcross() && layout.headers.size() > 2)
        scope.adviceOnUnknown += R"(. If each line is a series, set data.direction to "across")";
    scope.readColumn = [&data, &bound, layout, headers](const std::string& name) {
        const DataFile::Reading reading = data.table->column(layout, headers.at(name), data.options);
        for (const std::string& warning : reading.warnings) {
            if (std::ranges::count(bound.warnings, warning) == 0) bound.warnings.push_back(warning);
        }
        bound.dates = layout.dates;
        return reading.values;
    };
    for (const std::string& warning : warningsOn(data.table->name(), layout)) bound.warnings.push_back(warning);
    if (const std::size_t rows = data.table->rowCount(layout, limits::rounds + 1); rows > 0) bound.dataRows = rows;
}

/// Inline columns are played as they stand, so a key that would change them must not pass unheeded.
void refuseFileKeys(const Scenario& scenario) {
    const TableOptions& options = scenario.data.options;
    const auto forbid = [&](bool given, const char* key) {
        if (!given) return;
        refuse(scenario, key,
               "this says how a file is read, and the columns here are inline; remove it, or set data.file");
    };
    forbid(!options.rows.empty(), "data.rows");
    forbid(options.order == RowOrder::Reverse, "data.order");
    forbid(options.sumRow == SumRow::Drop, "data.sum_row");
    forbid(options.missingValues && !options.missingValues->empty(), "data.missing_values");
}

void offerInlineColumns(const Scenario& scenario, Scope& scope, BoundScenario& bound) {
    for (const auto& [name, column] : scenario.data.values) {
        if (bound.dataRows.value_or(column->size()) != column->size()) {
            refuse(scenario, "data.values." + name,
                   fmt::format("it has {} values and another column has {}; make them equally long", column->size(),
                               bound.dataRows.value_or(0)));
        }
        bound.dataRows = column->size();
        scope.columnNames.insert(name);
    }
    for (const auto& [name, list] : scenario.data.vectors) {
        for (const std::string& entry : list) {
            if (!scope.columnNames.contains(scope.vectorColumns[name].emplace_back(canonicalName(entry).value_or(""))))
                refuse(scenario, "data.columns." + name,
                       fmt::format("there is no column '{}'; add data.file, or the column under data.values",
                                   abridged(entry)));
        }
    }
    if (bound.dataRows) {
        refuseFileKeys(scenario);
        bound.dates = scenario.data.dates;
    }
    if (bound.dates && bound.dates->seconds.size() != bound.dataRows) {
        refuse(scenario, "data.dates",
               fmt::format("it has {} dates for {} values; give one for each, or remove it",
                           bound.dates->seconds.size(), bound.dataRows.value_or(0)));
    }
    scope.readColumn = [&scenario](const std::string& name) { return scenario.data.values.at(name); };
}

}  // namespace

void offerColumns(const Scenario& scenario, Scope& scope, BoundScenario& bound) {
    if (scenario.data.options.missing == Missing::Drop) {
        refuse(scenario, "data.missing",
               R"(only a training's samples can be dropped, since in a game each row is a round; write )"
               R"("previous" or "interpolate")");
    }
    if (scenario.data.table && scenario.data.dates)
        refuse(scenario, "data.dates", "a file's dates are read from its columns; remove this key");
    scenario.data.table ? offerFileColumns(scenario, scope, bound) : offerInlineColumns(scenario, scope, bound);
}

}  // namespace sodalab
