#include "ui/session/training_edits.h"

#include "core/data/cell.h"
#include "core/data/rows.h"
#include "core/scenario/edit.h"
#include "core/scenario/training_source.h"
#include "core/support/text.h"
#include "ui/session/gallery.h"

namespace sodalab {
namespace {

Scenario withOwnData(const std::string& entry, const std::string& path) {
    Scenario scenario = galleryScenario(entry);
    applySetting(scenario, "training.data", Value::ofText(path), path);
    scenario.title = "Robust training on " + std::filesystem::path(path).filename().string();
    scenario.notes.clear();
    scenario.data.credit.clear();
    scenario.pins = {};
    scenario.pinColours.clear();
    scenario.origins = {};
    return scenario;
}

}  // namespace

Scenario trainingScenario(const std::string& data) {
    if (!isBuiltInData(data)) return withOwnData("fashion-quick", data);
    Scenario scenario = galleryScenario(data == "fashion-mnist" ? "fashion-quick" : data);
    scenario.origins = {};
    return scenario;
}

Scenario trainingScenario(const std::shared_ptr<const DataFile>& table, const std::string& label,
                          const TableOptions& options) {
    Scenario scenario = withOwnData("thin-gap", table->name());
    TrainingSpec& training = scenario.training;
    training.table = table;
    training.label = label;
    const std::size_t rows = table->rowCount(table->sampleLayout(label, options));
    training.gamma.reset();
    training.hidden.reset();
    scenario.data.options = options;
    scenario.run = {};
    // A small table gets small batches, so that there are rounds to watch, and a longer window to make up for them.
    const int usual = TrainingSpec().batch;
    training.batch = static_cast<int>(std::clamp<std::size_t>(rows / 40, 1, usual));
    scenario.run.window *= std::min(4, usual / training.batch);
    return scenario;
}

bool holdsIdxFiles(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::ranges::any_of(std::filesystem::directory_iterator(folder, ignored), [](const auto& entry) {
        return lowerCase(entry.path().filename().string()).find("labels") != std::string::npos;
    });
}

int likelyLabel(const DataFile& table, const TableLayout& layout) {
    const std::set<std::string> usualNames = {"label", "class", "target", "category"};
    Record first;
    RowReader(table.text(), layout).next(first);
    int last = -1;
    int lastOfWords = -1;
    for (int i = 0; i < std::ssize(layout.headers); ++i) {
        if (usualNames.contains(lowerCase(layout.headers[i]))) return i;
        if (layout.headers[i].empty()) continue;
        last = i;
        if (!isNumberCell(first.cell(i)) && !isMissingCell(first.cell(i))) lastOfWords = i;
    }
    return lastOfWords >= 0 ? lastOfWords : last;
}

std::vector<std::string> labelChoices(const Scenario& scenario) {
    const TrainingSpec& training = scenario.training;
    if (!training.table) return {};
    std::vector<std::string> headers = training.table->layout({training.label}, scenario.data.options).headers;
    std::erase(headers, "");
    return headers;
}

}  // namespace sodalab
