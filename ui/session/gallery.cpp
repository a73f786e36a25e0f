#include "ui/session/gallery.h"

#include <QDir>
#include <QFile>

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
    const std::string folder =
        QFile::exists(QString::fromStdString(":/lessons/" + name + ".toml")) ? "lessons" : "gallery";
    Scenario scenario = parseScenario(resourceText(folder + "/" + name + ".toml"), name, folder);
    DataSpec& data = scenario.data;
    if (!data.file.empty()) {
        data.table =
            std::make_shared<const DataFile>(data.file.filename().string(), resourceText(data.file.generic_string()));
        data.file.clear();
    }
    return scenario;
}

}  // namespace sodalab
