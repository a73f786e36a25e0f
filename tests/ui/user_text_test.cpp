#include <netinet/in.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <unistd.h>
#include <QAbstractButton>
#include <QApplication>
#include <QDesktopServices>
#include <QHelpEvent>
#include <QLabel>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QToolTip>

#include <QCoreApplication>
#include <QTableWidget>
#include <QTextDocument>
#include <QTextEdit>
#include <QUrl>
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/plots/plot_widget.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// All the users' texts here hold this. Where it is taken for HTML, "zq" is left without its tag.
const QString marked = "<b>zq";

QString plainOfHtml(const QString& html) {
    QTextDocument document;
    document.setHtml(html);
    return document.toPlainText();
}

QString asShown(const QString& text, Qt::TextFormat format = Qt::AutoText) {
    return format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text)) ? plainOfHtml(text) : text;
}

/// What the user can read in every widget that there is, tooltips and plots included.
QStringList textsOnScreen() {
    QStringList texts;
    for (QWidget* widget : QApplication::allWidgets()) {
        texts << asShown(widget->toolTip()) << widget->windowTitle();
        for (const QAction* action : widget->actions()) texts << action->text();
        if (const auto* label = qobject_cast<QLabel*>(widget)) texts << asShown(label->text(), label->textFormat());
        if (const auto* button = qobject_cast<QAbstractButton*>(widget)) texts << button->text();
        if (const auto* prose = qobject_cast<QTextEdit*>(widget)) texts << prose->toPlainText();
        if (const auto* table = qobject_cast<QTableWidget*>(widget)) {
            for (int i = 0; i < table->columnCount(); ++i) texts << table->horizontalHeaderItem(i)->text();
        }
        const auto* plot = qobject_cast<PlotWidget*>(widget);
        if (plot == nullptr) continue;
        const Figure& figure = plot->figure();
        std::vector<std::string> html = {figure.title, figure.x.title, figure.y.title, figure.message};
        for (const Curve& curve : figure.curves) {
            html.push_back(curve.legend);
            for (const Spot& spot : curve.spots) {
                for (const auto& [label, value] : figure.describe(spot)) html.insert(html.end(), {label, value});
            }
        }
        for (const Track& track : figure.tracks) html.push_back(track.legend);
        for (const std::string& text : html) texts << plainOfHtml(QString::fromStdString(text));
    }
    return texts.filter("zq");
}

/// The first text in which the mark was taken for HTML, or else which of `wanted` is nowhere to be read.
QString faultOnScreen(const std::vector<std::string>& wanted) {
    const QStringList texts = textsOnScreen();
    for (const QString& text : texts) {
        if (text.count("zq") != text.count(marked)) return "taken for HTML: " + text;
    }
    return missingFrom(texts.join('\n').toStdString(), wanted);
}

/// A port on this machine that notes whether anything has called.
class Listener {
public:
    Listener() {
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
        socklen_t size = sizeof address;
        auto* general = reinterpret_cast<sockaddr*>(&address);
        if (bind(socket_, general, size) != 0 || listen(socket_, 16) != 0 || getsockname(socket_, general, &size) != 0)
            throw std::runtime_error("cannot listen on the loopback address");
        port_ = ntohs(address.sin_port);
    }

    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { close(socket_); }

    std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/a.png"; }
    bool wasCalled() const { return accept(socket_, nullptr, nullptr) >= 0; }

private:
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    int port_ = 0;
};

}  // namespace

class UserTextTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QList<QUrl> followed_;

    std::string written(const QString& name, const std::string& text) {
        std::string path = folder_.filePath(name).toStdString();
        writeFile(path, text);
        return path;
    }

    std::string markedScenario() {
        return written("<b>zq file.toml", R"(
            title = "<b>zq title"
            notes = "<b>zq notes"
            game = { f = "(x - level)^2 + x*y - y^2", x_range = [-2, 2], y_box = [-2, 2] }
            data = { values = { level = [1, 0, 1, 2] }, credit = "<b>zq credit" }
            run = { window = 2, max_inner = 300 }
            learner = [{ name = "<b>zq one", eta_x = 50 }, { name = "<b>zq two" }, { name = "=1+1" }]
            view.regret.title = "<b>zq view"
            sweep.vary = ["run.window=1,2"]
            [[step]]
            title = "<b>zq step"
            text = "<b>zq text"
            pin = [{ "learner.<b>zq two.eta_x" = 0.01 }]
            sliders = ["learner.<b>zq two.eta_x"])");
    }

public slots:
    void follow(const QUrl& url) { followed_ << url; }

private slots:
    void textStaysTextOnEveryPage() {
        WindowDriver ui(markedScenario());
        QCOMPARE(faultOnScreen({"zq title", "zq credit", "zq one", "zq two", "zq view", "zq step", "zq text"}), "");
        const auto isFormula = [](const Curve& curve) {
            return plainOfHtml(QString::fromStdString(curve.legend)) == "=1+1";
        };
        QVERIFY(std::ranges::any_of(ui.figure("regret").curves, isFormula));
        for (const Qt::Key key : {Qt::Key_A, Qt::Key_T, Qt::Key_N, Qt::Key_V, Qt::Key_S, Qt::Key_F5}) {
            ui.press(key);
            QCOMPARE(faultOnScreen({}), "");
        }
        ui.press(Qt::Key_Escape);
        ui.window.activateWindow();
        ui.type("run.delta", "0.2");
        QCOMPARE(faultOnScreen({"zq one diverge"}), "");
        ui.click("explore");
        QCOMPARE(faultOnScreen({}), "");
        ui.click("tune");
        QCOMPARE(faultOnScreen({"zq two: η"}), "");
    }

    void textStaysTextInMenusAndMessages() {
        WindowDriver ui(markedScenario());
        ui.type("run.window", marked);
        ui.drop(QString::fromStdString(written("<b>zq wrong.toml", "'<b>zq key' = 1")));
        QCOMPARE(faultOnScreen({"zq wrong.toml", "zq key"}), "");
        ui.drop(QString::fromStdString(written("<b>zq table.csv", "<b>zq R&D\n1\n2\n3\n")));
        WindowDriver::waitFor([&] { return ui.widget("useColumn").isEnabled(); }, "the preview");
        QCOMPARE(faultOnScreen({"zq table.csv", "zq R&D"}), "");
        ui.click("useColumn");
        QCOMPARE(faultOnScreen({"zq R&D"}), "");
    }

    void textStaysTextInQuestionsAndTooltips() {
        const std::string title = "<b>zq x_1 " + std::string(200, 'w');
        WindowDriver ui("wall", {"title=" + title});
        for (QLabel* label : ui.window.findChildren<QLabel*>()) {
            QHelpEvent hover(QEvent::ToolTip, {}, label->mapToGlobal(QPoint()));
            if (label->text().toStdString() == title) QCoreApplication::sendEvent(label, &hover);
        }
        QCOMPARE(asShown(QToolTip::text()).toStdString(), title);
        ui.type("run.window", "3");
        ui.window.close();
        QCOMPARE(faultOnScreen({"changes to “<b>zq x_1"}), "");
    }

    void aLessonLoadsNothing() {
        const Listener listener;
        const QString picture = folder_.filePath("a.png");
        QVERIFY(QImage(9, 9, QImage::Format_Mono).save(picture));
        const int opened = inotify_init1(IN_NONBLOCK);
        QVERIFY(inotify_add_watch(opened, qPrintable(picture), IN_OPEN) >= 0);
        for (const char* scheme : {"http", "file"}) QDesktopServices::setUrlHandler(scheme, this, "follow");

        std::string markdown;
        for (const std::string& url : {listener.url(), picture.toStdString(), "file://" + picture.toStdString()}) {
            markdown += replaced(
                "[a link to click](URL) ![a](URL)![](URL) [![b](URL)](URL) <img src='URL'>\n\n"
                "<link rel='stylesheet' href='URL'>\n\n| c |\n|---|\n| ![c](URL) |\n\n",
                "URL", url);
        }
        const std::string quoted = std::string(3, '"') + markdown + std::string(3, '"');
        WindowDriver ui(written(
            "lesson.toml",
            "notes = " + quoted + "\n[game]\nf = 'x^2'\nx_range = [0, 1]\n[[step]]\ntitle = 'a'\ntext = " + quoted));
        auto& text = dynamic_cast<QTextBrowser&>(ui.widget("stepText"));
        const QPoint link(20, 8);
        QCOMPARE(text.anchorAt(link).toStdString(), listener.url());
        QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, link);
        ui.press(Qt::Key_D, Qt::ControlModifier);
        ui.press(Qt::Key_F5);
        ui.window.grab();

        for (const char* scheme : {"http", "file"}) QDesktopServices::unsetUrlHandler(scheme);
        CHECK_MENTIONS(text.toPlainText().toStdString(), "a link to click", "<img src=");
        QVERIFY(!text.toHtml().contains("<img"));
        QVERIFY(!listener.wasCalled() && followed_.empty());
        std::array<char, 4096> events{};
        QCOMPARE(read(opened, events.data(), events.size()), -1);
        close(opened);
    }
};

QTEST_MAIN(UserTextTest)
#include "user_text_test.moc"
