#include "ui/export/handout.h"
#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include "core/scenario/reader.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const char* const hostileLesson =
    "title = '</title><script>document.title = 1</script>'\n"
    "notes = '![a](http://example.invalid/a.png) [link](javascript:alert(1)) <img src=x onerror=alert(1)> <!-- steps "
    "-->'\n"
    "[game]\nf = 'x^2/2 + a*x*y - y^2/2'\nx_range = [-2, 2]\ny_box = [-2, 2]\n"
    "[params]\na = { value = 0, min = 0, max = 1.2 }\n"
    "[run]\nrounds = 3\nwindow = 1\nx0 = 1\n"
    "[[learner]]\nname = '\"><b>'\nalgorithm = 'online-gda'\neta_x = 0.5\neta_y = 0.5\n"
    "[[step]]\ntitle = 'Half of $x^2$'\ntext = 'So $\\frac{1}{2} < \\text{</math><b>}$, and y* is x*.'\nviews = "
    "['distance']\n"
    "[[step]]\ntitle = 'Then'\ntext = 'Lower the radius.'\nviews = ['plane']\nsliders = ['params.a', 'learner.eta_x']\n"
    "goal = 'spectral_radius > 0.7'\npanel = 'algorithm'\n";

/// It moves the last slider of `a` to its end, and notes what the page then shows.
const char* const probe =
    "<script>addEventListener('load', async () => {"
    "const figure = document.querySelectorAll('figure')[1], picture = figure.querySelector('img');"
    "const [time, a, step] = figure.querySelectorAll('input'), own = picture.src, notes = [];"
    "const move = (slider, to) => { slider.value = to; slider.dispatchEvent(new Event('input')); };"
    "notes.push(figure.querySelector('.verdict').className); move(time, 0); move(a, a.max);"
    "await new Promise(loaded => picture.onload = loaded);"
    "notes.push(picture.src !== own, picture.naturalWidth, a.nextElementSibling.textContent, time.value === "
    "time.defaultValue,"
    "figure.querySelector('.verdict').className, document.title, performance.getEntriesByType('resource').length,"
    "document.querySelector('mfrac').getBoundingClientRect().height > 15);"
    "move(a, a.defaultValue); notes.push(picture.src === own); document.body.textContent = "
    "notes.join('|');});</script>";

std::string outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(120'000);
    return process.readAllStandardOutput().toStdString();
}

}  // namespace

class HandoutTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString written(const QString& name, const std::string& lesson = hostileLesson) {
        const QString path = folder_.filePath(name);
        writeHandout(parseScenario(lesson, "a.toml"), path.toStdString(),
                     [](const std::function<void()>& draw) { draw(); }, {});
        return path;
    }

private slots:
    void eachStepHasAPageWithTextAndAVectorFigure() {
        const QString pdf = written("lesson.pdf");
        const QStringList pages =
            QString::fromStdString(outputOf("pdftotext", {pdf, "-"})).split('\f', Qt::SkipEmptyParts);
        QCOMPARE(pages.size(), 2);
        CHECK_MENTIONS(pages[0].toStdString(), "<script>", "1. Half of", "y* is x*",
                       "Distance to the nearest equilibrium");
        CHECK_MENTIONS(pages[1].toStdString(), "2. Then", "Goal: spectral radius > 0.7", "and the paths",
                       "both players together");
        QCOMPARE(std::ranges::count(outputOf("pdfimages", {"-list", pdf}), '\n'), 2);  // its heading alone
    }

    void aTextLongerThanAPageGoesOn() {
        std::string text;
        for (int line = 0; line < 90; ++line) text += "Line" + std::to_string(line) + ".\\n\\n";
        const std::string pages =
            outputOf("pdftotext",
                     {written("long.pdf", replaced(hostileLesson, "'Lower the radius.'", "\"" + text + "\"")), "-"});
        CHECK_MENTIONS(pages, "Line0.", "Line45.", "Line89.", "and the paths");
    }

    void usersTextStaysTextInThePage() {
        const QString html = QString::fromStdString(contentsOf(written("lesson.html").toStdString()));
        QVERIFY(html.count("<script") == 1 && html.count("</title>") == 1 && html.count("<section>") == 2 &&
                html.count("<math") == html.count("</math>"));
        QVERIFY(!html.contains(QRegularExpression("<a |<b>|href=|src=(?!\"data:)\"|<img src=x|example\\.invalid")));
        CHECK_MENTIONS(html.toStdString(), "&lt;img src=x", "link", "<mfrac>", "y* is x*", "default-src 'none'");
    }

    void itsSlidersMoveThroughFramesInABrowser() {
        const QString browser = QStandardPaths::findExecutable("chromium");
        if (browser.isEmpty()) QSKIP("Chromium is not installed");
        const std::string page = folder_.filePath("probed.html").toStdString();
        writeFile(page, replaced(contentsOf(written("lesson.html").toStdString()), "</body>",
                                 probe + std::string("</body>")));
        // The sandbox does not start as root or in a container. No host name resolves, so the page has no network.
        const std::string shown =
            outputOf(browser, {"--headless", "--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND",
                               "--virtual-time-budget=5000", "--user-data-dir=" + folder_.filePath("profile"),
                               "--dump-dom", QString::fromStdString("file://" + page)});
        // At a = 1.2 the radius is √(0.5² + 0.6²) = 0.78.
        CHECK_MENTIONS(shown,
                       "verdict|true|1100|1.2|true|verdict met|&lt;/title&gt;&lt;script&gt;document.title = "
                       "1&lt;/script&gt;|0|true|true");
    }

    void aBrokenLessonOrNameWritesNothing() {
        CHECK_MENTIONS(refusalOf([&] { written("lesson.docx"); }), ".pdf or an .html");
        CHECK_MENTIONS(refusalOf([&] { written("broken.html", replaced(hostileLesson, "\\frac", "\\fraq")); }),
                       "step 1, text", "\\fraq");
        CHECK_MENTIONS(refusalOf([&] { written("broken.html", replaced(hostileLesson, "> 0.7", "> big")); }),
                       "step 2, goal");
        QVERIFY(!QFile::exists(folder_.filePath("broken.html")) && !QFile::exists(folder_.filePath("lesson.docx")));
    }

    void theExportMenuWritesTheWholeLesson() {
        WindowDriver ui("gan-dynamics");
        ui.press(Qt::Key_PageDown);
        ui.click("export");
        ui.choose("Handout to print");
        CHECK_MENTIONS(outputOf("pdftotext", {ui.exportTo(folder_.filePath("gan.pdf")), "-"}), "Why GANs wobble",
                       "1. A GAN with two numbers", "7. Exercise");
    }
};

QTEST_MAIN(HandoutTest)
#include "handout_test.moc"
