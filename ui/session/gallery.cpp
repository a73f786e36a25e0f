#include "ui/session/gallery.h"

#include <QDir>
#include <QFile>

#include "core/scenario/reader.h"

namespace sodalab {
namespace {

std::string resourceText(const std::string& path) {
    QFile file(QDir::cleanPath(QString::fromStdString(":/" + path)));
    if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error(path + " is not built into the program");
    return file.readAll().toStdString();
}

}  // namespace

const std::vector<std::string>& galleryNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> found = {"wave"};
        for (const QFileInfo& file : QDir(":/gallery").entryInfoList({"*.toml"}, QDir::Files, QDir::Name)) {
            if (file.baseName().toStdString() != found.front()) found.push_back(file.baseName().toStdString());
        }
        return found;
    }();
    return names;
}

Scenario galleryScenario(const std::string& name) {
    Scenario scenario = parseScenario(resourceText("gallery/" + name + ".toml"), name, "gallery");
    DataSpec& data = scenario.data;
    if (!data.file.empty()) {
        data.table =
            std::make_shared<const DataFile>(data.file.filename().string(), resourceText(data.file.generic_string()));
        data.file.clear();
    }
    return scenario;
}

}  // namespace sodalab
