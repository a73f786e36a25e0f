#include "core/document/saving.h"
#include <fmt/core.h>
#include "core/document/lesson.h"
#include "core/formula/lexer.h"
#include "core/scenario/input_files.h"
#include "core/scenario/key.h"
#include "core/scenario/reader.h"
#include "core/scenario/training_source.h"
#include "core/scenario/writer.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/toml/outline.h"
#include "core/toml/patch.h"

namespace sodalab {
namespace {

namespace fs = std::filesystem;

fs::path writable(const fs::path& path) {
    if (toUtf8(toCodePoints(path.string())) == path.string()) return path;
    throw InputError(path.string(), "this name is not UTF-8, so a scenario cannot hold it; rename the file or folder");
}

/// A file may write ω for the parameter that the program writes as omega.
std::string respelt(const std::string& path) {
    const Key key = path;
    if (!key.isUsersName() || key.group == Group::Row) return path;
    const std::string name = key.name.substr(0, key.name.find('.'));
    return path.substr(0, path.size() - key.name.size()) + canonicalName(name).value_or(name) +
           key.name.substr(name.size());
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

std::string scenarioTextLike(const fs::path& model, const Scenario& scenario, const fs::path& folder) {
    std::string plain = scenarioText(scenario, folder);
    if (std::error_code ignored; !fs::is_regular_file(model, ignored)) return plain;
    const auto plainOf = [](const std::string& text, const fs::path& from) {
        return scenarioText(parseScenario(text, "", from), from);
    };
    std::string comments;
    try {
        const std::string written = readTextFile(model, "scenario file", limits::scenarioBytes);
        const std::string before = plainOf(written, fs::absolute(model).parent_path());
        if (written == before) return plain;
        comments = TomlOutline(written).comments();
        std::string patched = patchedToml(written, before, plain, respelt);
        if (plainOf(patched, folder) == plainOf(plain, folder)) return patched;
    } catch (const InputError&) {
        return comments + plain;
    }
    return comments + plain;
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
