#include "core/document/saving.h"
#include <fmt/core.h>
#include "core/document/lesson.h"
#include "core/scenario/input_files.h"
#include "core/scenario/training_source.h"
#include "core/scenario/writer.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

namespace fs = std::filesystem;

fs::path writable(const fs::path& path) {
    if (toUtf8(toCodePoints(path.string())) == path.string()) return path;
    throw InputError(path.string(), "this name is not UTF-8, so a scenario cannot hold it; rename the file or folder");
}

std::string exportText(Scenario wanted, const Resolved& resolved, std::vector<std::string>& warnings) {
    wanted.resolution = {};
    const auto textOf = [&](Scenario exported) {
        carryOver(exported, wanted);
        return withResolved(scenarioText(exported), resolved);
    };
    const TrainingSpec& training = wanted.training;
    if (wanted.trains() && !training.table && !isBuiltInData(training.data))
        warnings.push_back(
            fmt::format("the exported scenario points at the images in {}; keep that folder", training.data));
    const std::string file = training.table && !training.holdsTable ? training.data : wanted.data.file.string();
    std::string text = textOf(withDataInside(wanted));
    if (text.size() <= limits::scenarioBytes || file.empty()) return text;
    warnings.push_back(
        fmt::format("the data would take the exported scenario past the limit of 50 MB, so it points at "
                    "{} instead; keep that file",
                    file));
    return textOf(wanted);
}

}  // namespace

std::string scenarioText(const Scenario& scenario, const fs::path& folder) {
    Scenario s = scenario.data.file.empty() && !scenario.trains() ? withDataInside(scenario) : scenario;
    if (scenario.data.table && !s.data.table) carryOver(s, scenario);
    const auto fromFolder = [&](const fs::path& path) {
        return writable(folder.empty() ? fs::absolute(path) : fs::proximate(path, folder));
    };
    if (!s.data.file.empty()) s.data.file = fromFolder(s.data.file);
    if (!s.training.holdsTable) s.training.data = withDataPath(s.training.data, fromFolder);
    forEachDataPath(s, fromFolder);
    const Resolved* resolved = resolvedOf(scenario);
    return resolved != nullptr ? withResolved(tomlOf(s), *resolved) : tomlOf(s);
}

std::string resolvedScenarioText(const Setup& setup, std::vector<std::string>& warnings) {
    Resolved resolved;
    const Constants* constants = setup.problem->constants();
    if (constants != nullptr) resolved.ell = constants->ell;
    if (constants != nullptr && constants->hasAdversary) resolved.mu = constants->mu;
    for (const LearnerPlan& plan : setup.plans) {
        resolved.etaX.push_back(plan.options.etaX);
        resolved.etaY.push_back(plan.options.etaY);
    }
    return exportText(setup.scenario, resolved, warnings);
}

std::string portableScenarioText(const Scenario& scenario, std::vector<std::string>& warnings) {
    return exportText(scenario, {}, warnings);
}

}  // namespace sodalab
