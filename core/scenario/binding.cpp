#include "core/scenario/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/formula/lexer.h"
#include "core/formula/names.h"
#include "core/scenario/training_source.h"
#include "core/scenario/validation.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr int defaultRounds = 200;

bool isTaken(const Scope& scope, const std::string& name) {
    return isReservedName(name) || scope.parameters.contains(name) || scope.parts.contains(name);
}

/// The words in the formulas that nothing else explains: they may be columns.
std::vector<std::string> freeWords(const Scenario& scenario, const Scope& scope) {
    std::vector<std::string> words;
    const auto scan = [&](const std::string& text) {
        try {
            const std::vector<Token> tokens = tokenise(text);
            for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
                const std::string& word = tokens[i].text;
                const bool called = findFunction(word) != nullptr && tokens[i + 1].is("(");
                if (tokens[i].kind == Token::Kind::Name && !called && !isTaken(scope, word)) words.push_back(word);
            }
        } catch (const FormulaError&) {
            return;  // binding reports it, with its place
        }
    };
    scan(scenario.game.f);
    for (const NamedPart& part : scenario.game.parts) scan(part.text);
    return words;
}

void offerFileColumns(const Scenario& scenario, Scope& scope, BoundScenario& bound) {
    const DataSpec& data = scenario.data;
    const std::vector<std::string> words = freeWords(scenario, scope);
    std::vector<std::string> wanted = words;
    for (const auto& column : data.columns) wanted.push_back(column.second);
    const TableLayout layout = data.table->layout(wanted);

    std::map<std::string, std::string> headers = data.columns;
    for (const std::string& header : layout.headers) {
        const std::string name = canonicalName(header).value_or("x");
        if (!isTaken(scope, name)) headers.try_emplace(name, header);
        if (scope.parameters.contains(name) || scope.parts.contains(name)) {
            bound.warnings.push_back(
                fmt::format("'{}' stands for the parameter or named part, not for the column of "
                            "that name. To use the column, give it another name in data.columns",
                            name));
        }
    }
    for (const std::string& word : words) {
        for (const std::string& header : layout.headers) {
            if (lowerCase(header) == lowerCase(word)) headers.try_emplace(word, word);
            if (lowerCase(canonicalName(header).value_or("")) == lowerCase(word)) headers.try_emplace(word, header);
        }
    }
    for (const auto& entry : headers) scope.columnNames.insert(entry.first);
    scope.adviceOnUnknown =
        fmt::format("add it as a parameter, or use a column of {}: {}", data.table->name(), describeColumns(layout));
    scope.readColumn = [&data, &bound, layout, headers](const std::string& name) {
        const DataFile::Reading reading = data.table->column(layout, headers.at(name), data.missing, data.decimal);
        if (reading.blankLine > 0) {
            bound.warnings.push_back(fmt::format(
                "{}, line {}: this empty line was skipped. If a value is missing there, write NA and set data.missing",
                data.table->name(), reading.blankLine));
        }
        if (reading.filledIn > 0) {
            bound.warnings.push_back(fmt::format("{}: missing cells of '{}' were filled in ({} of {})",
                                                 data.table->name(), headers.at(name), reading.filledIn,
                                                 reading.values->size()));
        }
        return reading.values;
    };
    if (const std::size_t rows = data.table->rowCount(layout); rows > 0) bound.dataRows = rows;
}

void offerInlineColumns(const Scenario& scenario, Scope& scope, BoundScenario& bound) {
    for (const auto& [name, column] : scenario.data.values) {
        if (bound.dataRows.value_or(column->size()) != column->size()) {
            throw InputError(scenario.origins.of("data.values." + name),
                             fmt::format("it has {} values and another column has {}; make them equally long",
                                         column->size(), bound.dataRows.value_or(0)));
        }
        bound.dataRows = column->size();
        scope.columnNames.insert(name);
    }
    scope.readColumn = [&scenario](const std::string& name) { return scenario.data.values.at(name); };
}

int settleRounds(const Scenario& scenario, std::optional<std::size_t> rows) {
    const std::string place = scenario.origins.of("run.rounds");
    if (!rows) return scenario.run.rounds.value_or(defaultRounds);
    if (!scenario.run.rounds) {
        if (*rows <= limits::rounds) return static_cast<int>(*rows);
        throw InputError(place, fmt::format("the data's {} rows are past the limit of 1,000,000 rounds; set it to use "
                                            "the first rows only",
                                            *rows));
    }
    const int rounds = *scenario.run.rounds;
    if (static_cast<std::size_t>(rounds) <= *rows) return rounds;
    throw InputError(place,
                     fmt::format("{0} rounds need more than the data's {1} rows; write {1} or fewer", rounds, *rows));
}

BoundScenario bindWith(const Scenario& scenario, bool anyDimensions) {
    validate(scenario);
    if (scenario.trains()) return {{}, settleTraining(scenario), {}, {}};
    Scope scope;
    scope.anyDimensions = anyDimensions;
    scope.xDimensions = static_cast<int>(scenario.game.xRange.size());
    scope.yDimensions = scenario.game.ySet.dimensions();
    scope.adviceOnUnknown = "add it as a parameter";
    for (const Parameter& parameter : scenario.parameters) scope.parameters[parameter.name] = parameter.value;
    for (const NamedPart& part : scenario.game.parts) {
        scope.parts[part.name] = {part.text, scenario.origins.of("game.where." + part.name)};
    }
    BoundScenario bound;
    if (scenario.data.table) {
        offerFileColumns(scenario, scope, bound);
    } else {
        offerInlineColumns(scenario, scope, bound);
    }
    bound.formula = bindFormula({scenario.game.f, scenario.origins.of("game.f")}, scope);
    if (!bound.formula.columns.empty()) bound.dataRows = bound.formula.columns.begin()->second->size();
    bound.rounds = settleRounds(scenario, bound.dataRows);
    if (scope.yDimensions == 0 && (bound.formula.usedNames.contains("y") || bound.formula.usedNames.contains("y1"))) {
        bound.warnings.emplace_back(
            "f uses y, but there is no adversary, so y is 0. To let y play, give y_box or y_ball");
    }
    return bound;
}

}  // namespace

BoundScenario bindScenario(const Scenario& scenario) {
    return bindWith(scenario, false);
}

std::set<std::string> namesUsedIn(const Scenario& scenario) {
    return bindWith(scenario, true).formula.usedNames;
}

}  // namespace sodalab
