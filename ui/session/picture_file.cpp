#include "ui/session/picture_file.h"

#include <QBuffer>
#include <QImageReader>

#include "core/support/error.h"
#include "core/support/files.h"

namespace sodalab {
namespace {

constexpr const char* scenarioKey = "sodalab-scenario";

}  // namespace

void savePng(QImage image, const std::string& scenarioText, const std::filesystem::path& path) {
    image.setText(scenarioKey, QString::fromStdString(scenarioText));
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) throw std::runtime_error(path.string() + ": the picture could not be encoded");
    writeFile(path, {buffer.data().constData(), static_cast<std::size_t>(buffer.data().size())});
}

std::string scenarioInPng(const std::filesystem::path& path) {
    QImageReader::setAllocationLimit(1100);  // MB: the largest picture that can be exported
    QImageReader reader(QString::fromStdString(path.string()), "PNG");
    const QImage image = reader.read();  // QImageReader::text would collapse the white space
    if (image.isNull()) {
        throw InputError(path.string(), "cannot read the picture (" + reader.errorString().toLower().toStdString() +
                                            "); check the file");
    }
    const QString text = image.text(scenarioKey);
    if (text.isEmpty())
        throw InputError(path.string(), "this picture holds no scenario; open a PNG as sodalab exported it");
    return text.toStdString();
}

}  // namespace sodalab
