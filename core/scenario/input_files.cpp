#include "core/scenario/input_files.h"

#include "core/data/data_file.h"
#include "core/scenario/binding.h"
#include "core/scenario/training_source.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/limits.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

bool isOrHolds(const fs::path& input, const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_directory(input, ignored)) return fs::equivalent(input, file, ignored);
    return std::ranges::any_of(fs::directory_iterator(input, ignored), [&](const fs::directory_entry& entry) {
        return isNamedAsIdx(entry.path()) && fs::equivalent(entry.path(), file, ignored);
    });
}

}  // namespace

void loadData(Scenario& scenario) {
    loadTrainingTable(scenario);
    DataSpec& data = scenario.data;
    if (data.table || data.file.empty()) return;
    try {
        data.table = std::make_shared<const DataFile>(data.file.string(),
                                                      readTextFile(data.file, "data file", limits::dataBytes));
    } catch (const InputError& error) {
        throw InputError(scenario.origins.of("data.file"), error.what(), error.interpretations());
    }
}

Scenario withDataInside(const Scenario& scenario) {
    if (scenario.training.table) {
        Scenario result = scenario;
        result.training.holdsTable = true;
        result.training.data =
            withDataPath(scenario.training.data, [](const fs::path& path) { return path.filename(); });
        return result;
    }
    if (!scenario.data.table) return scenario;
    const BoundScenario bound = bindGame(scenario);
    Scenario result = scenario;
    result.data = {};
    result.data.credit = scenario.data.credit;
    result.data.ranges = scenario.data.ranges;
    result.data.values = bound.formula.columns;
    result.data.vectors = bound.formula.vectorColumns;
    result.data.dates = bound.dates;
    if (result.data.values.empty()) result.run.rounds = bound.rounds;
    return result;
}

void forEachDataPath(Scenario& scenario, const std::function<fs::path(const fs::path&)>& map) {
    const auto visit = [&](Value& table) {
        for (Value& item : table.items) {
            if (item.key == "data.file" && !item.text.empty()) item.text = map(item.text).generic_string();
            if (item.key == "training.data" && table.find("training.table") == nullptr)
                item.text = withDataPath(item.text, map);
        }
    };
    std::ranges::for_each(scenario.pins.items, visit);
    for (LessonStep& step : scenario.steps) {
        visit(step.set);
        std::ranges::for_each(step.pin.items, visit);
    }
}

void InputFiles::add(const fs::path& path) {
    if (!path.empty()) paths_.insert(path);
}

void InputFiles::addDataOf(Scenario scenario) {
    const auto note = [this](const fs::path& path) {
        add(path);
        return path;
    };
    add(scenario.data.file);
    add(fashionMnistFolder());  // any pin or step may name it
    if (!scenario.training.holdsTable) withDataPath(scenario.training.data, note);
    forEachDataPath(scenario, note);
}

void InputFiles::refuseAsTarget(const fs::path& target) const {
    std::error_code ignored;
    if (!fs::is_regular_file(target, ignored)) return;
    if (std::ranges::none_of(paths_, [&](const fs::path& input) { return isOrHolds(input, target); })) return;
    throw InputError(target.string(),
                     "the run reads this file, and writing would replace it; choose another name or folder");
}

}  // namespace sodalab
