#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <iostream>

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcessEnvironment>
#include "core/support/files.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/window/unsaved_work.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// A window as the program starts it.
struct Started : WindowDriver {
    explicit Started(const QString& folder, const std::string& scenario = "wall")
        : WindowDriver(scenario), recovery(window.session().document, folder) {
        offerRecovery(&window, window.session(), recovery);
    }

    Recovery recovery;
};

void waitForCopy(const QString& folder, const QString& text) {
    const auto holdsText = [&](const QFileInfo& copy) {
        return QString::fromStdString(contentsOf(copy.filePath().toStdString())).contains(text);
    };
    WindowDriver::waitFor([&] { return std::ranges::any_of(QDir(folder).entryInfoList({"*.toml"}), holdsText); },
                          "the copy");
}

/// The other process of the tests below: it edits, says so, and waits to be killed.
int editUntilKilled(const QString& folder, const QString& scenario, const QString& formula) {
    Started ui(folder, scenario.toStdString());
    ui.type("game.f", formula);
    waitForCopy(folder, formula);
    std::cout << "edited" << '\n' << std::flush;
    return std::cin.get();
}

}  // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> temporary_;
    QString folder_;

    void startEditing(QProcess& other, const QString& scenario, const QString& formula) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", temporary_->path());  // it will not clear up after itself
        other.setProcessEnvironment(environment);
        other.start(QCoreApplication::applicationFilePath(), {"edit", folder_, scenario, formula});
        if (!other.waitForReadyRead(120'000)) throw std::runtime_error("the other window made no edit");
    }

    static void crash(QProcess& other) {
        other.kill();
        other.waitForFinished();
    }

    QStringList files() const { return QDir(folder_).entryList(QDir::Files); }

private slots:
    void init() { folder_ = temporary_.emplace().filePath("data/recovery"); }

    void editsComeBackAfterAKill() {
        const std::string file = temporary_->filePath("mine.toml").toStdString();
        writeFile(temporary_->filePath("level.csv").toStdString(), "level\n1\n2\n4\n");
        writeFile(file, "[game]\nf = '(x - level)^2'\nx_range = [0, 5]\n[data]\nfile = 'level.csv'\n");
        QProcess other;
        startEditing(other, QString::fromStdString(file), "(x - 2*level)^2");
        QCOMPARE(Started(folder_).question(), "");  // its window is still open
        crash(other);

        Started ui(folder_);
        CHECK_MENTIONS(ui.question(), "“mine.toml”");
        ui.answer("Restore");
        QVERIFY(ui.scenario().game.f == "(x - 2*level)^2" && ui.window.isWindowModified());
        QCOMPARE(ui.run().setup->rounds, 3);
        ui.click("save");
        CHECK_MENTIONS(contentsOf(file), "(x - 2*level)^2", "'level.csv'");
        QTRY_VERIFY_WITH_TIMEOUT(QDir(folder_).entryList({"*.toml"}).isEmpty(), 60'000);
        ui.recovery.finish();
        QCOMPARE(files(), QStringList());
    }

#ifdef Q_OS_LINUX  // other systems allow no such names
    void aNameThatIsNotUtf8ComesBack() {
        const std::string file = temporary_->path().toStdString() + "/caf\xE9 %41.toml";
        writeFile(file, "[game]\nf = 'x^2'\nx_range = [0, 5]\n");
        {
            Started lost(folder_, file);
            lost.type("game.f", "3*x^2");
            waitForCopy(folder_, "3*x^2");
        }
        Started ui(folder_);
        ui.answer("Restore");
        ui.click("save");
        CHECK_MENTIONS(contentsOf(file), "3*x^2");
        std::filesystem::remove(file);
    }
#endif

    void eachCrashGoesToOneWindow() {
        QProcess first;
        QProcess second;
        startEditing(first, "wall", "x^2 - 3*y^2");
        startEditing(second, "periodic", "x^2 - 4*y^2");
        crash(first);
        crash(second);

        std::array<Document, 3> documents = {Document(openScenario("wave")), Document(openScenario("wave")),
                                             Document(openScenario("wave"))};
        Recovery one(documents[0], folder_);
        Recovery two(documents[1], folder_);
        Recovery three(documents[2], folder_);
        QVERIFY(one.find() && two.find() && !three.find());
        one.restoreFound();
        two.restoreFound();
        QVERIFY(!three.find());
        QCOMPARE((std::set{documents[0].scenario().game.f, documents[1].scenario().game.f}),
                 (std::set<std::string>{"x^2 - 3*y^2", "x^2 - 4*y^2"}));
        one.finish();
        three.finish();
        QCOMPARE(QDir(folder_).entryList({"*.toml"}).size(), 1);
    }

    void theOfferStandsUntilItIsDiscarded() {
        QProcess other;
        startEditing(other, "wall", "x^2 - 3*y^2");
        crash(other);
        for (const char* answer : {"Ask next time", "Restore", "Discard"}) {
            Started ui(folder_);
            ui.answer(answer);                                       // throws if there is no offer
            if (answer != QString("Restore")) ui.recovery.finish();  // otherwise, a second crash
        }
        QCOMPARE(files(), QStringList());
    }

    void aLessonComesBackAtItsStep() {
        {
            Started ui(folder_, "the-window");
            ui.press(Qt::Key_PageDown);
            ui.press(Qt::Key_S);
            QTest::keyClicks(&ui.widget("titleField"), " (mine)");
            waitForCopy(folder_, " (mine)");
        }
        Started ui(folder_);
        ui.answer("Restore");
        QVERIFY(ui.textOf("stepTitle").ends_with(" (mine)") && ui.textOf("stepPlace").starts_with("2 / "));
    }

    void aGameTypedInAStepIsWork() {
        {
            Started ui(folder_, "the-window");
            ui.press(Qt::Key_PageDown);
            ui.type("game.f", "x^2 - 7*y^2");
            waitForCopy(folder_, "x^2 - 7*y^2");
        }
        Started ui(folder_);
        ui.answer("Restore");
        QVERIFY(ui.scenario().game.f == "x^2 - 7*y^2" && ui.textOf("stepPlace").starts_with("2 / "));
    }

    void aRestoredTrainingCountsAsWork() {
        {
            Started ui(folder_, "thin-gap");
            ui.type("run.rounds", "7");
            waitForCopy(folder_, "rounds = 7");
        }
        Started ui(folder_);
        ui.answer("Restore");
        QVERIFY(ui.scenario().training.data == "thin-gap" && ui.scenario().run.rounds == 7);
        ui.click("watch");  // which asks nothing, because Train keeps it
        ui.click("train");
        QCOMPARE(ui.scenario().run.rounds, 7);
        ui.click("gallery");
        ui.click("wall");
        CHECK_MENTIONS(ui.question(), "Save your changes");
    }

    void aCopyThatCannotBeOpenedIsKept() {
        QVERIFY(QDir().mkpath(folder_));
        writeFile(folder_.toStdString() + "/a.toml",
                  "[game]\nf = 'level*x'\nx_range = [0, 1]\n[data]\nfile = 'gone.csv'\n");
        Started ui(folder_);
        ui.answer("Restore");
        CHECK_MENTIONS(ui.textOf("bannerText"), "recovery/a.toml", "gone.csv");
        ui.recovery.finish();
        QCOMPARE(files(), QStringList{"a.toml"});
    }

    void aFolderThatCannotBeWrittenIsReported() {
        writeFile(temporary_->filePath("data").toStdString(), "a file in the folder's way");
        Started ui(folder_);
        ui.type("run.window", "3");
        QTRY_VERIFY_WITH_TIMEOUT(ui.shows("banner"), 60'000);
        ui.type("run.window", "4");  // it must outlast further typing
        CHECK_MENTIONS(ui.textOf("bannerText"), "would not survive a crash", "data/recovery");
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.value(1) == "edit") return editUntilKilled(arguments[2], arguments[3], arguments[4]);
    RecoveryTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "recovery_test.moc"
