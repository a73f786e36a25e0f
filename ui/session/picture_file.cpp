#include "ui/session/picture_file.h"

#include <QBuffer>
#include <QImageReader>

#include "core/support/error.h"
#include "core/support/files.h"

namespace sodalab {
namespace {

// libpng drops a text chunk of more than 8 MB, so a long scenario goes on in further chunks.
constexpr qsizetype charactersInChunk = 1'000'000;

QString chunkKey(int number) {
    return number == 1 ? "sodalab-scenario" : QString("sodalab-scenario-%1").arg(number);
}

}  // namespace

void savePng(QImage image, const std::string& scenarioText, const std::filesystem::path& path) {
    const QString text = QString::fromStdString(scenarioText);
    int number = 1;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        end = std::min(text.size(), start + charactersInChunk);
        if (text[end - 1].isHighSurrogate()) ++end;
        image.setText(chunkKey(number++), text.mid(start, end - start));
    }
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
    QString text;
    for (int number = 1; image.textKeys().contains(chunkKey(number)); ++number) text += image.text(chunkKey(number));
    if (text.isEmpty())
        throw InputError(path.string(), "this picture holds no scenario; open a PNG as sodalab exported it");
    return text.toStdString();
}

}  // namespace sodalab
