#include <QClipboard>
#include <QDir>
#include <QFile>
#include <QGuiApplication>
#include <QImageReader>
#include <QLineEdit>
#include <QPainter>
#include <QProcess>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QXmlStreamReader>
#include <QtEndian>
#include <algorithm>
#include "core/run/run.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/export/animation.h"
#include "ui/export/film.h"
#include "ui/export/picture.h"
#include "ui/figures/figure.h"
#include "ui/figures/page_layout.h"
#include "ui/figures/scene.h"
#include "ui/figures/views.h"
#include "ui/render/page.h"
#include "ui/render/picture_format.h"
#include "ui/render/plot_layout.h"
#include "ui/render/surface.h"
#include "ui/render/theme.h"
#include "ui/session/gallery.h"
#include "ui/session/opening.h"
#include "ui/session/picture_file.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Page pageOf(const Run& run, const std::vector<std::string>& views, QSize size, Moment moment) {
    Page page = pageFor(run, views, size, moment);
    FigureCache cache;
    for (const PageCell& cell : page.cells) page.views.push_back(buildView(run, cell.view, moment.round, cache));
    return page;
}

/// The mean difference of the colours, from 0 to 255, once fine detail is blurred away.
double unlikeness(const QImage& a, const QImage& b) {
    const auto blurred = [](const QImage& image) {
        return image.convertToFormat(QImage::Format_RGB32)
            .scaled(120, 80, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage first = blurred(a);
    const QImage second = blurred(b);
    double sum = 0;
    for (qsizetype i = 0; i < first.sizeInBytes(); ++i) sum += std::abs(first.constBits()[i] - second.constBits()[i]);
    return sum / (120 * 80 * 3);
}

QString output(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(120'000) || process.exitCode() != 0)
        throw std::runtime_error(program.toStdString() + " failed");
    return process.readAllStandardOutput();
}

void directly(const std::function<void()>& draw) {
    draw();
}

}  // namespace

class ExportTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    AnimationSpec film(const QString& name) const {
        const std::string target = folder_.filePath(name).toStdString();
        return {target, filmKindOf(target), {{481, 321}, 96, 9}, 10, 14, 1, 10};
    }

private slots:
    void vectorsLookLikeThePixels_data() {
        QTest::addColumn<QString>("game");
        QTest::newRow("plane") << "orbit";
        QTest::newRow("envelope-map") << "wave";
        QTest::newRow("regret") << "wall";
        QTest::newRow("surface") << "wave";
    }

    void vectorsLookLikeThePixels() {
        QFETCH(QString, game);
        const std::string view = QTest::currentDataTag();
        const PictureFormat format = pictureFormat("170x100mm", 150, 9, 1);
        const Run run = simulate(openScenario(game.toStdString(), {"view." + view + ".title=a < b & c"}).scenario);
        const Page page = pageOf(run, {view}, format.pixels, {30, infinity});
        const QImage pixels = drawPage(page, format);
        QImage drawn(format.pixels, QImage::Format_RGB32);
        drawn.fill(Qt::white);
        const double blank = unlikeness(drawn, pixels);

        const QByteArray svg = svgOf(page, format);
        CHECK_MENTIONS(svg.toStdString(), R"(width="170mm" height="100mm")", ">a &lt; b &amp; c<", ">SODA-SFO",
                       "<polyline");
        QCOMPARE(svg.count("<image"), view == "surface" ? 1 : 0);
        QPainter painter(&drawn);
        QSvgRenderer(svg).render(&painter);
        painter.end();
        QVERIFY(unlikeness(drawn, pixels) < 0.2 * blank);

        const QString pdf = folder_.filePath("a.pdf");
        pictureWriter(page, format, run.setup, pdf.toStdString())();
        CHECK_MENTIONS(output("pdftotext", {pdf, "-"}).remove(' ').toStdString(), "a<b&c", "SODA-SFO", "−");
        CHECK_MENTIONS(output("pdfinfo", {pdf}).toStdString(), "482 x 283 pts");
        QCOMPARE(output("pdfimages", {"-list", pdf}).contains(" rgb "), view == "surface");
        output("pdftoppm", {"-r", "150", "-png", "-singlefile", pdf, pdf});
        QVERIFY(unlikeness(QImage(pdf + ".png"), pixels) < 0.25 * blank);
    }

    /// The marker is what has the learner's colour only once the moving layer is drawn.
    void aMarkerLiesOnItsPath() {
        const Run run = solve(gameOf("(x - sin(t/3))^2", {"run.rounds=20", "run.window=1", "view.regret.show=plain"}));
        PagePainter painter(pictureFormat("1200x800", 192, 9, 1));
        const Page page = pageOf(run, {"regret"}, {1200, 800}, {10, infinity});
        const QImage still = painter.stillImage(page);
        const QImage whole = painter.withMoving(still, page);
        const QRgb ink = lightTheme().colourOf(Ink::Blue).rgb();
        QRect marker;
        for (int y = 0; y < 800; ++y) {
            for (int x = 0; x < 1200; ++x) {
                if (whole.pixel(x, y) == ink && still.pixel(x, y) != ink) marker |= QRect(x, y, 1, 1);
            }
        }
        QVERIFY(marker.width() > 8 && marker.width() < 40);
        QCOMPARE(still.pixel(marker.center()), ink);
    }

    void aSurfaceHidesWhatIsBehindIt() {
        // A ridge along y = 0, seen from low down in front.
        const Run run = solve(gameOf("-y^2", {"run.window=1", "view.surface.azimuth=0", "view.surface.elevation=10"}));
        const Figure figure = pageOf(run, {"surface"}, {600, 400}, {}).views[0].figures[0];
        const PlotLayout layout(figure, {600, 400});
        QVERIFY(!layout.projection->isHidden(layout.projection->lifted({0.5, -1})) &&
                layout.projection->isHidden(layout.projection->lifted({0.5, 1.5})));
        QVERIFY(layout.place({0, 0}).y() < layout.place({0, -1}).y() &&
                layout.place({1, 0}).x() > layout.place({0, 0}).x());
        QVERIFY(squaredDistance(layout.valueAt(layout.place({0.5, -1})), {0.5, -1}) < 1e-3);
        const QImage sheet = surfaceImage(figure, *layout.projection, layout.area, lightTheme(), 1);
        const QPoint crest = (layout.place({0, 0}) - layout.area.topLeft()).toPoint();
        QVERIFY(sheet.pixelColor(crest + QPoint(0, 6)).alpha() == 255 &&
                sheet.pixelColor(crest - QPoint(0, 6)).alpha() == 0);
    }

    void everyKindOfFilmHoldsTheSameFrames() {
        const Run run = simulate(galleryScenario("wave"));
        const Page page = pageOf(run, {"plane"}, {481, 321}, {10, 0});
        QVERIFY(QDir(folder_.path()).mkdir("frames"));
        for (const char* name : {"frames/frame-00099.png", "frames/mine.txt"})
            writeFile(folder_.filePath(name).toStdString(), "old");
        for (const char* name : {"frames", "a.gif", "-a b.mp4"}) writeAnimation(run, page, film(name), directly, {});

        const QDir frames(folder_.filePath("frames"));
        QCOMPARE(frames.entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot).size(), 10 + 1);
        const QImage first(frames.filePath("frame-00001.png"));
        const QImage last(frames.filePath("frame-00010.png"));
        QCOMPARE(unlikeness(last, drawPage(pageOf(run, {"plane"}, {481, 321}, {14, infinity}), film("a.gif").format)),
                 0);
        const double motion = unlikeness(first, last);

        QImageReader gif(folder_.filePath("a.gif"));
        QVERIFY(gif.imageCount() == 10 && gif.loopCount() == -1);
        for (int frame = 1; frame <= 10; ++frame) {
            QVERIFY(
                unlikeness(gif.read(), QImage(frames.filePath(QString("frame-%1.png").arg(frame, 5, 10, QChar('0'))))) <
                0.15 * motion);
            QCOMPARE(gif.nextImageDelay(), 100);
        }
        output("ffmpeg", {"-i", folder_.filePath("-a b.mp4"), folder_.filePath("mp4-%d.png")});
        QVERIFY(unlikeness(QImage(folder_.filePath("mp4-10.png")), last) < 0.5 * motion &&
                !QFile::exists(folder_.filePath("mp4-11.png")));
    }

    /// The expected codes are those of ITU-R BT.709 in its limited range.
    void anMp4SaysHowItsColoursAreCoded() {
        const QString file = folder_.filePath("colour.mp4");
        QImage frame(64, 64, QImage::Format_RGB32);
        frame.fill(QColor(0, 255, 0));
        const auto mp4 = makeMp4Film(file.toStdString(), frame.size(), 10);
        mp4->add(frame);
        mp4->finish();
        CHECK_MENTIONS(output("ffprobe", {"-show_streams", file}).toStdString(), "codec_name=h264", "color_range=tv",
                       "color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1");
        output("ffmpeg", {"-i", file, "-f", "rawvideo", file + ".yuv"});
        const auto luma = static_cast<unsigned char>(contentsOf(file.toStdString() + ".yuv").at(0));
        CHECK_NEAR(luma, 16 + 219 * 0.7152, 0, 1.5);
    }

    void aLongScenarioComesBackFromAPicture() {
        const std::string file = folder_.filePath("long").toStdString();
        const PictureSource source{std::string(7'000'000, 'a') + replaced(std::string(1'100'000, '-'), "-", "−") + "é",
                                   Moment{3, 2}};
        const QByteArray svg = "<svg>" + svgMetadata(source) + "</svg>";
        for (QXmlStreamReader xml(svg); !xml.atEnd(); xml.readNext())
            QVERIFY(xml.text().size() < 10'000'000);  // libxml2's limit
        writeFile(file, svg.toStdString());
        QVERIFY(sourceOfSvg(file).scenarioText == source.scenarioText);
        // Qt writes the first as Latin-1, and the second as UTF-8.
        for (const std::string& text : {std::string("café\n"), source.scenarioText}) {
            savePng(QImage(1, 1, QImage::Format_Mono), {text, source.moment}, file);
            QVERIFY(sourceOfPng(file).scenarioText == text && sourceOfPng(file).moment == source.moment);
        }
    }

    void aPngsTextIsBoundedAndChecked() {
        const std::string file = folder_.filePath("odd.png").toStdString();
        savePng(QImage(1, 1, QImage::Format_Mono), {std::string(1'000'000, 'a'), {}}, file);
        std::string png = contentsOf(file);
        // A chunk is its length, its type, its data and a checksum.
        const std::size_t start = png.find("zTXt") - 4;
        const std::string chunk = png.substr(start, qFromBigEndian<quint32>(&png.at(start)) + 12);
        png.erase(start, chunk.size());
        const auto refusalWith = [&](const std::string& chunks) {
            writeFile(file, std::string(png).insert(png.find("IEND") - 4, chunks));
            return refusalOf([&] { sourceOfPng(file); });
        };
        QCOMPARE(refusalWith(chunk), "");
        CHECK_MENTIONS(refusalWith(QByteArray::fromStdString(chunk).repeated(900).toStdString()), "odd.png",
                       "chunk cache", "limit of 100 MB");
        CHECK_MENTIONS(refusalWith(chunk + chunk.substr(0, chunk.size() - 4) + "oops"), "odd.png", "damaged");
    }

    void aStoppedFilmLeavesNothing() {
        const Run run = simulate(galleryScenario("wall"));
        QVERIFY(QDir(folder_.path()).mkdir("stopped"));
        writeFile(folder_.filePath("stopped/a.gif").toStdString(), "old");
        for (const char* name : {"stopped/a.gif", "stopped/a.mp4", "stopped/frames"}) {
            std::stop_source stop;
            int drawn = 0;
            const auto stopSoon = [&](const std::function<void()>& draw) {
                draw();
                if (++drawn == 3) stop.request_stop();
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, writeAnimation(run, pageOf(run, {"cost"}, {481, 321}, {}), film(name),
                                                               stopSoon, {stop.get_token()}));
        }
        QCOMPARE(QDir(folder_.filePath("stopped")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{"a.gif"});
        QCOMPARE(contentsOf(folder_.filePath("stopped/a.gif").toStdString()), "old");
    }

    void withoutFfmpegTheMessageSaysWhatToDo() {
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", folder_.path().toUtf8());
        const std::string refusal = refusalOf([] { ffmpegProgram(); });
        qputenv("PATH", path);
        CHECK_MENTIONS(refusal, "apt install ffmpeg", "GIF");
    }

    /// Both were exported from the saved lesson beside them, at the end of round 2.
    void savedPicturesStillOpen() {
        const Run expected = solve(openScenario(dataPath("saved/format-1-lesson.toml").string()).scenario);
        for (const char* name : {"saved/format-1-lesson.png", "saved/format-1-lesson.svg"}) {
            const OpenedScenario opened = openScenario(dataPath(name).string());
            QVERIFY(opened.moment == (Moment{2, infinity}) && opened.scenario.steps.size() == 1 &&
                    opened.scenario.pins.items.size() == 1);
            CHECK_NEAR(solve(opened.scenario).traces[0].path->x.back()[0], expected.traces[0].path->x.back()[0], 1e-9,
                       0);
        }
    }

    /// Its scenario holds every guess that release 0.1 made in a formula.
    void anOldPictureKeepsTheReadingsThatItShows() {
        const Scenario opened = openScenario(dataPath("saved/format-1-guesses.png").string()).scenario;
        const Run run = solve(opened, {}, nullptr, {.forPictures = true});
        // f = (x − t/18)²/2 + 5x/9 + x/e² + 2x/9, and the last window holds rounds 3 and 4.
        CHECK_NEAR(run.traces[0].path->x.back()[0], 3.5 / 18 - 7.0 / 9 - std::exp(-2), 1e-12, 0);
        CHECK_NEAR(run.ghosts.at(0)->traces[0].path->x.back()[0], -5.0 / 18, 0, 0.02);  // of 5x/9 + x²
    }

    /// The number is what release 0.1 gave. The table has a column of words, and units that are not deviations.
    void anOldExportOfATrainingGivesItsRun() {
        for (const char* name : {"saved/format-1-table-export.toml", "saved/format-1-table-export.png"}) {
            const Run run = solve(openScenario(dataPath(name).string()).scenario);
            CHECK_NEAR(run.traces[0].scores->back().rAvg, 0.12898761903246245, 1e-4, 0);
        }
    }

    void aDroppedPictureReopensItsRun_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"PNG", "SVG"}) QTest::newRow(kind) << kind;
    }

    void aDroppedPictureReopensItsRun() {
        QFETCH(QString, kind);
        WindowDriver ui("finding-the-year");
        for (int step = 1; step < 3; ++step) ui.press(Qt::Key_PageDown);
        ui.press(Qt::Key_Left, Qt::ShiftModifier);
        ui.press(Qt::Key_Left, Qt::ShiftModifier);
        const Figure shown = ui.figure("trajectory");
        ui.press(Qt::Key_P, Qt::ControlModifier);
        ui.click("as" + kind);
        ui.click("saveExport");
        const QString path = ui.exportTo(folder_.filePath("sea." + kind.toLower()));

        ui.openFromGallery("wall");
        ui.drop(path);
        const Figure reopened = ui.figure("trajectory");
        QVERIFY(ui.moment() == (Moment{731, 0}) && reopened.x.limits == shown.x.limits && reopened.curves.size() == 3);
        QVERIFY(std::ranges::equal(reopened.curves, shown.curves, {}, &Curve::points, &Curve::points));
    }

    void theWindowExportsWhatItShows() {
        WindowDriver ui("wave");
        ui.press(Qt::Key_End);
        ui.widget("plane").setFocus();
        for (const Qt::Key key : {Qt::Key_I, Qt::Key_I, Qt::Key_I}) ui.press(key);
        ui.press(Qt::Key_C, Qt::ControlModifier);
        const QImage copied = QGuiApplication::clipboard()->image();
        const auto drawn = [&](const Scenario& scenario) {
            return drawPage(pageOf(solve(scenario), {"plane"}, copied.size(), {150, infinity}),
                            {copied.size(), 192, 12});
        };
        QVERIFY(unlikeness(copied, drawn(ui.scenario())) < 0.01 &&
                unlikeness(copied, drawn(galleryScenario("wave"))) > 2);

        ui.openViewMenu("regret");
        ui.choose("Export as SVG");
        ui.click("asPDF");
        auto* size = ui.widget("exportSize").findChild<QLineEdit*>();
        QTest::keyClicks(size, "85x");
        QTRY_VERIFY(!ui.widget("saveExport").isEnabled());
        CHECK_MENTIONS(ui.textOf("exportSummary"), "85x60mm");
        QTest::keyClicks(size, "60mm");
        QTRY_VERIFY(ui.widget("saveExport").isEnabled());
        ui.click("saveExport");
        CHECK_MENTIONS(output("pdfinfo", {ui.exportTo(folder_.filePath("column.pdf"))}).toStdString(), "241 x 170 pts");
    }

    void theWindowWritesAndStopsAnAnimation() {
        WindowDriver ui("wall", {"views=[]"});
        const auto start = [&](const QString& seconds) {
            ui.openViewMenu("cost");
            ui.choose("Export as SVG");
            ui.click("asGIF");
            QTRY_VERIFY(ui.shows("exportSeconds"));
            auto* field = ui.widget("exportSeconds").findChild<QLineEdit*>();
            field->selectAll();
            QTest::keyClicks(field, seconds);
            ui.click("saveExport");
        };
        start("1");
        QCOMPARE(QImageReader(ui.exportTo(folder_.filePath("short.gif"))).imageCount(), 20);
        QTRY_COMPARE(ui.textOf("noticeText"), "Exported short.gif");
        start("450");
        ui.answerFileDialog(folder_.filePath("long.gif"));
        CHECK_MENTIONS(ui.textOf("noticeText"), "Writing the animation");
        ui.click("remedy");
        QTRY_COMPARE(ui.textOf("noticeText"), "Stopped. Nothing was written.");
        QVERIFY(!QFile::exists(folder_.filePath("long.gif")));
        start("450");
        ui.answerFileDialog(folder_.filePath("closed.gif"));  // the window must close while it draws
    }
};

QTEST_MAIN(ExportTest)
#include "export_test.moc"
