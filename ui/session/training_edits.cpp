#include "ui/session/training_edits.h"
#include <set>
#include "core/data/cell.h"
#include "core/scenario/edit.h"
#include "core/scenario/reader.h"
#include "core/scenario/training_source.h"
#include "core/support/text.h"
#include "ui/session/gallery.h"

namespace sodalab {

namespace {

/// One that is named so, or else the last column of words, or else the last column.
std::string likelyLabel(const DataFile& table, std::vector<std::string> headers) {
    constexpr std::size_t mostTried = 30;
    const auto named = std::ranges::find_if(headers, [](const std::string& header) {
        return std::set<std::string>{"label", "class", "target", "category"}.contains(lowerCase(header));
    });
    if (named != headers.end()) return *named;
    std::ranges::reverse(headers);
    for (const std::string& header : std::span(headers).first(std::min(mostTried, headers.size()))) {
        const std::vector<DataFile::Cell> cells = table.cells(table.layout({""}), header);
        if (!cells.empty() && !isNumberCell(cells[0].text) && !isMissingCell(cells[0].text)) return header;
    }
    return headers.front();
}

}  // namespace

void trainOn(Scenario& scenario, const std::string& data) {
    const std::string entry = data == "fashion-mnist" ? "fashion-quick" : data;
    std::error_code ignored;
    const bool builtIn = isBuiltInData(data);
    Scenario fresh = galleryScenario(
        builtIn ? entry : (std::filesystem::is_directory(data, ignored) ? "fashion-quick" : "thin-gap"));
    fresh.steps = scenario.steps;
    if (!builtIn) {
        applySetting(fresh, "training.data", Value::ofText(data), data);
        fresh.title = "Robust training on " + std::filesystem::path(data).filename().string();
        fresh.notes.clear();
        fresh.pins = {};
        loadData(fresh);
    }
    if (const std::vector<std::string> headers = labelChoices(fresh); !headers.empty()) {
        fresh.training.label = likelyLabel(*fresh.training.table, headers);
        fresh.run.rounds.reset();
        const std::size_t rows = fresh.training.table->rowCount(fresh.training.table->layout({fresh.training.label}));
        fresh.training.batch = static_cast<int>(std::clamp<std::size_t>(rows / 40, 1, fresh.training.batch));
    }
    fresh.origins = {};
    scenario = std::move(fresh);
}

std::vector<std::string> labelChoices(const Scenario& scenario) {
    const TrainingSpec& training = scenario.training;
    if (!training.table) return {};
    std::vector<std::string> headers = training.table->layout({training.label}).headers;
    std::erase(headers, "");
    return headers;
}

}  // namespace sodalab
