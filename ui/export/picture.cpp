#include "ui/export/picture.h"
#include <QBuffer>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QSvgGenerator>
#include "core/document/saving.h"
#include "core/support/files.h"
#include "ui/session/opening.h"
#include "ui/session/picture_file.h"

namespace sodalab {
namespace {

void paint(QPainter& painter, const Page& page, const PictureFormat& format) {
    PagePainter pages(format);
    pages.paintStill(painter, page);
    pages.paintMoving(painter, page);
}

void writeBytes(const std::filesystem::path& file, const QByteArray& bytes) {
    writeFile(file, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace

bool isPictureKind(const std::string& extension) {
    return extension == ".png" || extension == ".svg" || extension == ".pdf";
}

QByteArray svgOf(const Page& page, const PictureFormat& format) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);  // any other rescales the text, and not its places
    generator.setSize(format.pixels);
    generator.setViewBox(QRect({}, format.pixels));
    generator.setTitle("sodalab figure");
    generator.setDescription(" ");
    QPainter painter(&generator);
    paint(painter, page, format);
    painter.end();

    QString svg = QString::fromUtf8(buffer.data());
    const QSizeF paper = format.paperSize();
    const QRegularExpressionMatch size = QRegularExpression(R"(width="[^"]*mm" height="[^"]*mm")").match(svg);
    svg.replace(size.capturedStart(), size.capturedLength(),
                QString(R"(width="%1mm" height="%2mm")").arg(paper.width()).arg(paper.height()));
    svg.replace(QRegularExpression(R"(font-family="[^"]*")"), R"(font-family="Inter, DejaVu Sans, sans-serif")");
    svg.remove(QRegularExpression(R"(<g [^>]*>\s*</g>\s*)"));  // Qt opens a group for every change of pen
    // A title may hold characters that XML forbids, and one of them would spoil the whole file.
    svg.replace(QRegularExpression(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])"), " ");
    return svg.toUtf8();
}

QByteArray pdfOf(const Page& page, const PictureFormat& format) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("sodalab");
    writer.setTitle(QString::fromStdString(page.heading));
    writer.setPageSize(QPageSize(format.paperSize(), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    writer.setPageMargins({0, 0, 0, 0});
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.fillRect(0, 0, writer.width() + 1, writer.height() + 1, format.theme->paper);
    const double scale = writer.resolution() / format.dpi;
    painter.scale(scale, scale);
    paint(painter, page, format);
    painter.end();
    return buffer.data();
}

std::function<std::vector<std::string>()> pictureWriter(const Page& page, const PictureFormat& format,
                                                        const std::shared_ptr<const Setup>& setup,
                                                        const std::filesystem::path& file) {
    const std::string kind = extensionOf(file);
    const QImage image = kind == ".png" ? drawPage(page, format) : QImage();
    const QByteArray bytes =
        kind == ".svg" ? svgOf(page, format) : (kind == ".pdf" ? pdfOf(page, format) : QByteArray());
    return [=, moment = page.moment, sweep = page.sweep] {
        std::vector<std::string> warnings;
        if (kind == ".pdf") {
            writeBytes(file, bytes);
            return warnings;
        }
        const PictureSource source{
            sweep ? portableScenarioText(*sweep, warnings) : resolvedScenarioText(*setup, warnings), moment};
        if (kind == ".png") savePng(image, source, file);
        if (kind == ".svg")
            writeBytes(file, QByteArray(bytes).insert(bytes.indexOf("<title>"), svgMetadata(source) + "\n"));
        return warnings;
    };
}

}  // namespace sodalab
