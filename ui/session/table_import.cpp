#include "ui/session/table_import.h"

#include <fmt/core.h>

#include "core/problem/kinds.h"
#include "core/scenario/training_source.h"
#include "core/support/text.h"
#include "ui/session/game_edits.h"
#include "ui/session/training_edits.h"

namespace sodalab {
namespace {

void prepareTraining(const TableSource& source, const TableOptions& options, int column, TableImport& import) {
    TablePreview& preview = import.preview;
    const std::string label = nameOfColumn(preview.layout, column);
    Scenario scenario = trainingScenario(source.table, label, options);
    bindScenario(scenario);
    const std::shared_ptr<const Dataset> data = trainingData(scenario);
    preview.warnings = warningsOn(source.table->name(), preview.layout);
    preview.warnings.insert(preview.warnings.end(), data->warnings.begin(), data->warnings.end());
    const std::vector<std::string>& columns = data->columns;
    import.summary = fmt::format(
        "The {} classes of '{}' will be learnt from {}.", data->classes.size(), abridged(label),
        columns.size() == 1 ? "'" + abridged(columns[0]) + "'" : std::to_string(columns.size()) + " columns");
    import.scenario = std::move(scenario);
}

}  // namespace

TableImport importTable(const TableSource& source, TableUse use, TableOptions options, int chosen) {
    const DataFile& table = *source.table;
    if (use == TableUse::Train && options.direction == Direction::Auto) options.direction = Direction::Down;
    TableImport import{previewTable(table, use, options), {}, {}};
    TablePreview& preview = import.preview;
    if (use == TableUse::Train && options.direction == Direction::Down) options.direction = Direction::Auto;
    if (chosen < 0 || chosen >= std::ssize(preview.columns))
        chosen = use == TableUse::Train ? likelyLabel(table, preview.layout) : preview.suggested;
    preview.chosen = chosen < std::ssize(preview.columns) ? chosen : -1;
    if (preview.problem) return import;
    try {
        if (chosen < 0) {
            throw InputError(table.name(),
                             "no column holds numbers; save a header row, and under it one row for each round");
        }
        if (use == TableUse::Train) {
            if (preview.chosen >= 0) preview.columns[chosen].cells = preview.columns[chosen].written;
            prepareTraining(source, options, chosen, import);
        } else {
            const std::string header = nameOfColumn(preview.layout, chosen);
            // A scenario looks for its column's header, which may stand elsewhere too.
            const TableLayout found = table.layout({header}, options);
            if (found.begin != preview.layout.begin || found.headers != preview.layout.headers) {
                options.direction = preview.layout.runsAcross() ? Direction::Across : Direction::Down;
                if (!preview.layout.runsAcross()) options.header = preview.layout.headerLine;
            }
            readChosen(table, options, preview);
            import.scenario = trackingScenario(source.file, source.table, header, options);
        }
    } catch (const InputError& error) {
        preview.problem = error;
    }
    return import;
}

}  // namespace sodalab
