#include "ui/session/opening.h"

#include "core/document/doubt.h"
#include "core/document/lesson.h"
#include "core/problem/kinds.h"
#include "core/scenario/edit.h"
#include "core/scenario/reader.h"
#include "core/support/text.h"
#include "ui/figures/passages.h"
#include "ui/figures/views.h"
#include "ui/session/gallery.h"
#include "ui/session/picture_file.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

/// Whether it is valid without --set, which may supply keys that the file lacks.
bool standsAlone(Scenario& scenario) {
    try {
        loadData(scenario);
        return bindScenario(scenario).rounds > 0;
    } catch (const InputError&) {
        return false;
    }
}

OpenedScenario find(const std::string& name) {
    const fs::path path = name;
    std::error_code ignored;
    const bool isFile = fs::exists(path, ignored) && !fs::is_directory(path, ignored);
    if (!isFile && std::ranges::count(galleryNames(), name) > 0) return {galleryScenario(name), {}};
    if (!fs::exists(path, ignored) && !path.has_extension() && !path.has_parent_path()) {
        throw InputError(abridged(name), "there is no such file, gallery entry or command. The nearest entry is '" +
                                             nearestWord(name, galleryNames()) +
                                             "'; sodalab list names them all, and sodalab --help the commands");
    }
    if (const std::string kind = extensionOf(path); kind == ".png" || kind == ".svg") {
        const PictureSource source = kind == ".png" ? sourceOfPng(path) : sourceOfSvg(path);
        Scenario scenario = parseScenario(source.scenarioText, name, path.parent_path());
        if (!scenario.resolution.present) readAsFirstRelease(scenario);  // later pictures all have that table
        return {.scenario = std::move(scenario), .file = {}, .isPicture = true, .moment = source.moment};
    }
    if (const std::string kind = extensionOf(path); kind == ".pdf" || kind == ".gif" || kind == ".mp4") {
        throw InputError(name, "this kind of export holds no scenario; open a PNG, an SVG or a scenario file");
    }
    Scenario scenario = readScenario(path);
    if (isTrainingOfFirstRelease(scenario)) readAsFirstRelease(scenario);
    return {std::move(scenario), path};
}

}  // namespace

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

OpenedScenario openScenario(const std::string& name, const std::vector<std::string>& assignments, Doubts doubts) {
    OpenedScenario opened = find(name);
    Scenario asWritten = opened.scenario;
    if (opened.isPicture) opened.inputs.add(name);
    opened.inputs.addDataOf(opened.scenario);
    for (const std::string& assignment : assignments) {
        applyAssignment(opened.scenario, assignment);
        opened.inputs.addDataOf(opened.scenario);
    }
    if (const std::optional<Doubt> doubt = firstDoubt(opened.scenario)) {
        if (doubts == Doubts::Refuse) throw InputError(doubt->error);
        anyReadingOf(opened.scenario);
        opened.isInDoubt = true;
    }
    checkViews(opened.scenario);
    // Earlier releases showed any $…$ as text, so a formula that cannot be read must not keep a file from opening.
    opened.faults = faultsInFormulas(opened.scenario);
    if (opened.isInDoubt || asWritten.steps.empty()) return opened;
    // A lesson answers for its own steps, and not for what --set does to them.
    if (assignments.empty()) asWritten = opened.scenario;
    if (!assignments.empty() && !standsAlone(asWritten)) return opened;
    if (!opened.isPicture) std::ranges::move(checkLesson(asWritten, checkViews), std::back_inserter(opened.faults));
    if (!assignments.empty()) holdSteps(opened.scenario, asWritten);
    return opened;
}

}  // namespace sodalab
