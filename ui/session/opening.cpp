#include "ui/session/opening.h"

#include <algorithm>

#include "core/scenario/binding.h"
#include "core/scenario/edit.h"
#include "core/scenario/reader.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "ui/session/gallery.h"
#include "ui/session/picture_file.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

OpenedScenario find(const std::string& name) {
    const fs::path path = name;
    std::error_code ignored;
    const bool isFile = fs::exists(path, ignored) && !fs::is_directory(path, ignored);
    if (!isFile && std::ranges::count(galleryNames(), name) > 0) return {galleryScenario(name), {}};
    if (!fs::exists(path, ignored) && !path.has_extension() && !path.has_parent_path()) {
        throw InputError(abridged(name), "there is no such file, gallery entry or command. The gallery has " +
                                             listOf(galleryNames(), "and") + "; sodalab --help lists the commands");
    }
    if (extensionOf(path) == ".png") return {parseScenario(scenarioInPng(path), name, path.parent_path()), {}};
    return {readScenario(path), path};
}

}  // namespace

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

OpenedScenario openScenario(const std::string& name, const std::vector<std::string>& assignments) {
    OpenedScenario opened = find(name);
    for (const std::string& assignment : assignments) applyAssignment(opened.scenario, assignment);
    loadData(opened.scenario);
    bindScenario(opened.scenario);
    return opened;
}

}  // namespace sodalab
