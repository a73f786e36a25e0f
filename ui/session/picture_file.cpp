#include "ui/session/picture_file.h"

#include <QBuffer>

#include <fmt/core.h>
#include <QFile>
#include <QLatin1String>
#include <QXmlStreamReader>
#include <cstdio>
#include <system_error>
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/streams.h"
#include "core/support/text.h"
#include "ui/session/png_text.h"

namespace sodalab {
namespace {

// libpng drops a text chunk of more than 8 MB, and libxml2 refuses a text node of more than 10 MB, so a long scenario
// is written in pieces.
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

std::string chunkKey(int number) {
    return number == 1 ? "sodalab-scenario" : fmt::format("sodalab-scenario-{}", number);
}

/// Qt cannot open a name that is not UTF-8.
std::shared_ptr<std::FILE> openPicture(const std::filesystem::path& path) {
    if (std::FILE* file = std::fopen(path.string().c_str(), "rb"))
        return {file, [](std::FILE* open) { std::fclose(open); }};
    throw InputError(path.string(), "cannot read the picture (" + lastSystemError() + "); check its path");
}

}  // namespace

void savePng(QImage image, const PictureSource& source, const std::filesystem::path& path) {
    const QString text = QString::fromStdString(source.scenarioText);
    if (source.moment) image.setText(momentKey, textOf(source.moment));
    int number = 1;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        end = std::min(text.size(), start + charactersInChunk);
        if (text[end - 1].isHighSurrogate()) ++end;
        image.setText(QString::fromStdString(chunkKey(number++)), text.mid(start, end - start));
    }
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) throw std::runtime_error(path.string() + ": the picture could not be encoded");
    writeFile(path, {buffer.data().constData(), static_cast<std::size_t>(buffer.data().size())});
}

PictureSource sourceOfPng(const std::filesystem::path& path) {
    // Written out again, a scenario at its limit may be longer than its file was.
    constexpr std::size_t mostBytes = 2 * limits::scenarioBytes;
    auto texts = pngTexts(openPicture(path).get(), path.string(),
                          {mostBytes / charactersInChunk, 3 * charactersInChunk + 1000, mostBytes});
    std::string text;
    for (int number = 1; texts.contains(chunkKey(number)); ++number) text += texts[chunkKey(number)];
    if (text.empty())
        throw InputError(path.string(), "this picture holds no scenario; open a PNG as sodalab exported it");
    return {text, momentIn(QString::fromStdString(texts[momentKey]))};
}

QByteArray svgMetadata(const PictureSource& source) {
    // Base64, because XML cannot hold every character that a title may.
    const QByteArray text = QByteArray::fromStdString(source.scenarioText).toBase64();
    QByteArrayList pieces;
    for (qsizetype start = 0; start < text.size(); start += charactersInChunk)
        pieces << text.mid(start, charactersInChunk);
    return QString(R"(<metadata><scenario xmlns="%1" moment="%2">)").arg(svgNamespace, textOf(source.moment)).toUtf8() +
           pieces.join("<more/>") + "</scenario></metadata>";
}

PictureSource sourceOfSvg(const std::filesystem::path& path) {
    const auto handle = openPicture(path);
    QFile file;
    if (!file.open(handle.get(), QIODevice::ReadOnly)) throw std::runtime_error(path.string() + ": reading failed");
    for (QXmlStreamReader xml(&file); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.namespaceUri() != QLatin1String(svgNamespace))
            continue;
        const std::optional<Moment> moment = momentIn(xml.attributes().value("moment").toString());
        const QByteArray text = xml.readElementText(QXmlStreamReader::SkipChildElements).toLatin1();
        const auto decoded =
            QByteArray::fromBase64Encoding(text.simplified().replace(' ', ""), QByteArray::AbortOnBase64DecodingErrors);
        if (!xml.hasError() && decoded) return {decoded.decoded.toStdString(), moment};
    }
    throw InputError(path.string(), "this picture holds no whole scenario; open an SVG as sodalab exported it");
}

}  // namespace sodalab
