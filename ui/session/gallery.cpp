#include "ui/session/gallery.h"

#include <QDir>
#include <QFile>

#include <fmt/core.h>
#include <stdexcept>
#include "core/data/data_file.h"
#include "core/scenario/codec.h"
#include "core/scenario/reader.h"
#include "core/toml/parser.h"

namespace sodalab {
namespace {

std::string resourceText(const std::string& path) {
    QFile file(QDir::cleanPath(QString::fromStdString(":/" + path)));
    if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error(path + " is not built into the program");
    return file.readAll().toStdString();
}

std::string folderOf(const std::string& name) {
    return QFile::exists(QString::fromStdString(":/lessons/" + name + ".toml")) ? "lessons" : "gallery";
}

struct Words {
    std::string title;
    std::string notes;
};

Words wordsIn(const std::string& path) {
    const Value document = parseToml(resourceText(path), path);
    return {document.find("title")->text, document.find("notes")->text};
}

/// By the entry's name.
const std::map<std::string, Words>& shippedWords() {
    static const std::map<std::string, Words> all = [] {
        std::map<std::string, Words> found = {{"", wordsIn("first-screen.toml")}};
        for (const std::string& name : galleryNames())
            found[name] = wordsIn(fmt::format("{}/{}.toml", folderOf(name), name));
        return found;
    }();
    return all;
}

}  // namespace

const std::vector<Shelf>& galleryShelves() {
    static const std::vector<Shelf> shelves = [] {
        const Value contents = parseToml(resourceText("shelves.toml"), "shelves.toml");
        std::vector<Shelf> found;
        for (const Value& shelf : contents.items)
            codec::read(shelf, {}, found.emplace_back(Shelf{shelf.key, {}}).names);
        return found;
    }();
    return shelves;
}

const std::vector<std::string>& galleryNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> found;
        for (const Shelf& shelf : galleryShelves()) found.insert(found.end(), shelf.names.begin(), shelf.names.end());
        return found;
    }();
    return names;
}

Scenario galleryScenario(const std::string& name) {
    const std::string folder = folderOf(name);
    Scenario scenario = parseScenario(resourceText(folder + "/" + name + ".toml"), name, folder);
    DataSpec& data = scenario.data;
    if (!data.file.empty()) {
        data.table =
            std::make_shared<const DataFile>(data.file.filename().string(), resourceText(data.file.generic_string()));
        data.file.clear();
    }
    return scenario;
}

const std::vector<std::string>& courseNames() {
    return galleryShelves().front().names;
}

const std::string& galleryTitle(const std::string& name) {
    return shippedWords().at(name).title;
}

std::string nextInCourse(const Scenario& lesson) {
    const auto found = std::ranges::find(courseNames(), lesson.title, galleryTitle);
    return courseNames().end() - found > 1 ? *(found + 1) : "";
}

Scenario firstScenario() {
    return parseScenario(resourceText("first-screen.toml"), "the first screen");
}

Scenario blankGame() {
    return parseScenario(resourceText("new-game.toml"), "the new game");
}

void dropShippedWords(Scenario& scenario) {
    if (scenario.title.empty() && scenario.notes.empty()) return;
    for (const auto& [name, words] : shippedWords()) {
        if (scenario.title == words.title && scenario.steps.empty()) scenario.title.clear();
        if (scenario.notes == words.notes && scenario.steps.empty()) scenario.notes.clear();
    }
}

}  // namespace sodalab
