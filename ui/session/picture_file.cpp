#include "ui/session/picture_file.h"

#include <QBuffer>
#include <QImageReader>

#include <fmt/core.h>
#include <QFile>
#include <QLatin1String>
#include <QXmlStreamReader>
#include <algorithm>
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

// libpng drops a text chunk of more than 8 MB, so a long scenario goes on in further chunks.
constexpr qsizetype charactersInChunk = 1'000'000;

constexpr const char* momentKey = "sodalab-moment";
constexpr const char* svgNamespace = "urn:sodalab:scenario";

/// The round, then the half-step unless it is the round's end.
QString textOf(std::optional<Moment> moment) {
    if (!moment) return {};
    return QString::fromStdString(fmt::format("{} {}", moment->round, exactText(moment->halfStep))).trimmed();
}

std::optional<Moment> momentIn(const QString& text) {
    const int round = text.section(' ', 0, 0).toInt();
    if (round < 1) return std::nullopt;
    return Moment{round, parseNumber(text.section(' ', 1).toStdString()).value_or(infinity)};
}

QString chunkKey(int number) {
    return number == 1 ? "sodalab-scenario" : QString("sodalab-scenario-%1").arg(number);
}

}  // namespace

void savePng(QImage image, const PictureSource& source, const std::filesystem::path& path) {
    const QString text = QString::fromStdString(source.scenarioText);
    if (source.moment) image.setText(momentKey, textOf(source.moment));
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

PictureSource sourceOfPng(const std::filesystem::path& path) {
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
    return {text.toStdString(), momentIn(image.text(momentKey))};
}

QByteArray svgMetadata(const PictureSource& source) {
    // Base64, because XML cannot hold every character that a title may.
    return QString(R"(<metadata><scenario xmlns="%1" moment="%2">%3</scenario></metadata>)")
        .arg(svgNamespace, textOf(source.moment), QByteArray::fromStdString(source.scenarioText).toBase64())
        .toUtf8();
}

PictureSource sourceOfSvg(const std::filesystem::path& path) {
    QFile file(QString::fromStdString(path.string()));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(path.string(), "cannot read the picture (" + file.errorString().toLower().toStdString() +
                                            "); check its path");
    for (QXmlStreamReader xml(&file); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.namespaceUri() != QLatin1String(svgNamespace))
            continue;
        const std::optional<Moment> moment = momentIn(xml.attributes().value("moment").toString());
        const auto decoded = QByteArray::fromBase64Encoding(xml.readElementText().simplified().remove(' ').toLatin1(),
                                                            QByteArray::AbortOnBase64DecodingErrors);
        if (!xml.hasError() && decoded) return {decoded.decoded.toStdString(), moment};
    }
    throw InputError(path.string(), "this picture holds no whole scenario; open an SVG as sodalab exported it");
}

}  // namespace sodalab
