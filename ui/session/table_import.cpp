#include "ui/session/table_import.h"

#include <fmt/core.h>

#include "core/scenario/binding.h"
#include "core/scenario/training_source.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "ui/session/game_edits.h"
#include "ui/session/training_edits.h"

namespace sodalab {
namespace {

void prepareTraining(const TableSource& source, Decimal decimal, int column, TableImport& import) {
    TablePreview& preview = import.preview;
    const std::string& label = preview.layout.headers.at(column);
    if (label.empty()) return;  // the preview says so
    if (preview.chosen == column) {
        preview.columns[column].cells = preview.columns[column].written;
    } else {  // it lies beyond the columns that are shown
        preview.chosen = -1;
    }
    preview.problem.clear();  // it was read as numbers
    Scenario scenario = trainingScenario(source.table, label, decimal);
    bindScenario(scenario);
    const std::shared_ptr<const Dataset> data = trainingData(scenario);
    preview.warnings = warningsOn(source.table->name(), preview.layout);
    preview.warnings.insert(preview.warnings.end(), data->warnings.begin(), data->warnings.end());
    import.summary = fmt::format(
        "The {} classes of '{}' will be learnt from {}.", data->classes.size(), abridged(label),
        data->size() == 1 ? "'" + abridged(data->features[0].name) + "'" : std::to_string(data->size()) + " columns");
    import.scenario = std::move(scenario);
}

}  // namespace

TableImport importTable(const TableSource& source, TableUse use, Decimal decimal, int chosen) {
    if (use == TableUse::Train && chosen < 0) chosen = likelyLabel(*source.table);
    TableImport import{previewTable(*source.table, decimal, chosen), {}, {}};
    TablePreview& preview = import.preview;
    try {
        if (use == TableUse::Train && chosen >= 0) {
            prepareTraining(source, decimal, chosen, import);
        } else if (preview.problem.empty()) {
            import.scenario =
                trackingScenario(source.file, source.table, preview.columns.at(preview.chosen).header, decimal);
        }
    } catch (const InputError& error) {
        preview.problem = error.what();
    }
    return import;
}

}  // namespace sodalab
