#include <sys/stat.h>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QToolButton>
#include <csignal>

#include "core/document/saving.h"
#include "core/scenario/writer.h"
#include "core/support/files.h"
#include "core/toml/parser.h"
#include "tests/support/size_limit.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/session/recent_files.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const std::string smallGame = "[game]\nf = 'x^2 - y^2'\nx_range = [-1, 1]\ny_box = [-1, 1]\n[run]\nrounds = 9\n";

/// The keys of `before` that `after` lacks, or gives another value. A data file's path may be spelt anew.
std::string lostFrom(const Value& before, const Value& after, const std::string& place) {
    if (before.items.empty()) return place.ends_with(".file") || tomlText(before) == tomlText(after) ? "" : place + " ";
    std::string lost;
    for (std::size_t i = 0; i < before.items.size(); ++i) {
        const Value& item = before.items[i];
        const Value* kept = before.kind == Value::Kind::Table ? after.find(item.key)
                                                              : (i < after.items.size() ? &after.items[i] : nullptr);
        lost += kept == nullptr ? place + "." + item.key + " " : lostFrom(item, *kept, place + "." + item.key);
    }
    return lost;
}

}  // namespace

class WindowFilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString exported(WindowDriver& ui, const QString& name) { return ui.exportTo(folder_.filePath(name)); }

    QString written(const QString& name, const std::string& text) {
        writeFile(folder_.filePath(name).toStdString(), text);
        return folder_.filePath(name);
    }

    static void open(WindowDriver& ui, const QString& path) {
        ui.click("open");
        ui.answerFileDialog(path);
    }

private slots:
    void initTestCase() { QStandardPaths::setTestModeEnabled(true); }

    void aViewExportsItsNumbers() {
        WindowDriver ui(dataPath("reference/wall.toml").string());
        ui.openViewMenu("regret");
        ui.choose("Export as CSV");
        const std::vector<Row> rows = rowsOf(contentsOf(exported(ui, "regret.csv").toStdString()));
        const Row expected = rowsOf(contentsOf(dataPath("reference/wall.csv"))).at(59);
        QCOMPARE(rows.size(), 4 * 60);  // three learners and the bound
        QVERIFY(rows[59].at("series") == "soda" && rows[59].at("t") == "60");
        CHECK_NEAR(QString::fromStdString(rows[59].at("regret")).toDouble(),
                   QString::fromStdString(expected.at("regret")).toDouble(), 1e-5, 0);
    }

    void anExportedPictureReopensItsRun() {
        WindowDriver ui("pacific", {"run.rounds=50", "views=[]"});
        ui.type("run.window", "7");
        const double regret = ui.endOf("regret", "soda-sfo");
        ui.click("export");
        ui.choose("Picture");
        ui.choose("Dashboard");
        const QString path = exported(ui, "dashboard.png");
        QCOMPARE(QImage(path).size(), QSize(2640, 1650));

        ui.openFromGallery("periodic");
        open(ui, path);
        QCOMPARE(ui.scenario().run.window, 7);
        QVERIFY(ui.endOf("regret", "soda-sfo") == regret);
    }

    void aSavedScenarioOpensWhole() {
        WindowDriver ui("pacific");
        ui.type("run.delta", "0.2");
        ui.click("auto", 2);
        QVERIFY(ui.window.isWindowModified());
        ui.click("save");
        const QString path = exported(ui, "mine.toml");
        QVERIFY(!ui.window.isWindowModified());
        const Scenario reopened = openScenario(path.toStdString()).scenario;
        QVERIFY(reopened.run == ui.scenario().run && reopened.learners == ui.scenario().learners);
        QCOMPARE(reopened.data.values.at("sst")->size(), 732);
    }

    void aWrongFileLeavesTheLastGoodRun() {
        const QString path = folder_.filePath("wrong.toml");
        writeFile(path.toStdString(), "[game]\nf = 'x'\nx_rnge = [0, 1]\n");
        WindowDriver ui("wall", {"views=[]"});
        const double regret = ui.endOf("regret", "soda");
        open(ui, path);
        CHECK_MENTIONS(ui.textOf("bannerText"), "wrong.toml, line 3", "'game.x_range'");
        QCOMPARE(ui.endOf("regret", "soda"), regret);
        ui.click("dismiss");
        QVERIFY(!ui.shows("banner"));
    }

    void anAmbiguousFileOpensWholeWithAButtonForEachReading() {
        const std::string text =
            "title = 'Mine'\n[game]\nf = 'max(x, 0,5) + part - y^2'\nx_range = [-1, 1]\ny_box = [-1, 1]\n"
            "[game.where]\npart = 'e^-2x'\n[run]\nrounds = 9\nx0 = -1\nmax_inner = 5\n"
            "[[step]]\n[[step]]\nset = { game.f = 'max(x, 0,5)^2 + part' }\n";
        const QString path = written("ambiguous.toml", text);
        WindowDriver ui("wall");
        open(ui, path);
        QVERIFY(ui.scenario().title == "Mine" && ui.scenario().game.f == "max(x, 0,5) + part - y^2");
        QVERIFY(ui.window.session().runs.run() == nullptr && !ui.window.isWindowModified());
        ui.press(Qt::Key_Escape);
        const auto choose = [&](const QString& words) {
            for (QToolButton* button : ui.widget("banner").findChildren<QToolButton*>("reading")) {
                if (!button->isVisible() || !button->toolTip().contains(words)) continue;
                QTest::mouseClick(button, Qt::LeftButton);
                return true;
            }
            return false;
        };
        for (int doubt = 0; doubt < 3; ++doubt) {
            QVERIFY(choose("0.5") || choose("(-2*x)"));
            ui.settle();
        }
        QVERIFY(!ui.shows("banner") && ui.window.isWindowModified() && ui.window.session().document.step() == 0U);
        CHECK_NEAR((*ui.run().traces[0].scores)[0].loss, 0.5 + std::exp(2), 1e-15, 0);
        ui.click("save");
        QCOMPARE(openScenario(path.toStdString()).scenario.steps.at(1).set.items.at(0).text, "max(x, 0.5)^2 + part");
    }

    void aTypedFormulaOffersItsReadings() {
        WindowDriver ui(written("small.toml", smallGame).toStdString());
        ui.type("game.f", "max(x, 0,5)^2 - y^2");
        QCOMPARE(ui.scenario().game.f, "x^2 - y^2");
        const bool decimalFirst = ui.widget("reading").toolTip().contains("0.5");
        ui.click("reading", decimalFirst ? 0 : 1);
        QCOMPARE(ui.scenario().game.f, "max(x, 0.5)^2 - y^2");
        QVERIFY(!ui.shows("reading") && !ui.shows("formulaProblem"));
    }

    void takingTheAdversaryAwayAsksWhatBecomesOfY() {
        WindowDriver ui(written("small.toml", smallGame).toStdString());
        ui.window.session().attempt([](Scenario& scenario) { scenario.game.y = {}; });
        QVERIFY(traitsOf(ui.scenario()).hasAdversary);
        ui.click("reading", ui.widget("reading").toolTip().contains("game.f=") ? 0 : 1);
        QVERIFY(!traitsOf(ui.scenario()).hasAdversary && !ui.shows("banner") &&
                ui.scenario().game.f.find('y') == std::string::npos);
    }

    void theWindowListsEveryWarning() {
        WindowDriver ui("bilinear", {"run.rounds=3", "run.max_inner=2", "game.ell=0.1", "learner=[{}]",
                                     "sweep.vary=run.max_inner=2,3"});
        const auto listed = [&] {
            ui.click("warnings");
            const std::string text =
                QApplication::activePopupWidget()->findChild<QPlainTextEdit*>()->toPlainText().toStdString();
            QApplication::activePopupWidget()->close();
            return text;
        };
        CHECK_MENTIONS(listed(), "game.ell = 0.1", "not strongly concave", "capped at 2");
        ui.window.session().pages.turnTo(MainPage::Explore);
        ui.settle();
        CHECK_MENTIONS(listed(), "game.ell = 0.1", "not strongly concave", "first at run.max_inner=2: soda was capped");
        ui.openFromGallery("wall");
        QVERIFY(!ui.shows("warnings"));
    }

    void aTableBecomesATrackingGame() {
        const QString path = folder_.filePath("prices.csv");
        writeFile(path.toStdString(), "day;Price (€)\nMon;5000,5\nTue;5100\nWed;5400\nThu;5400\nFri;5400\n");
        WindowDriver ui("wall");
        ui.drop(path);
        WindowDriver::waitFor([&] { return ui.widget("useColumn").isEnabled(); }, "the preview");
        ui.click("useColumn");
        ui.window.activateWindow();
        WindowDriver::waitFor([&] { return ui.window.isActiveWindow(); }, "the window");
        ui.type("run.window", "1");
        QCOMPARE(ui.run().setup->rounds, 5);
        CHECK_NEAR(ui.endOf("trajectory", "soda"), 5400, 0, 10);
    }

    void openingAsksAboutUnsavedWork() {
        const QString first = written("first.toml", smallGame);
        const QString second = written("second.toml", "title = 'second'\n" + smallGame);
        WindowDriver ui(first.toStdString());
        ui.type("run.window", "3");
        ui.drop(second);
        CHECK_MENTIONS(ui.question(), "Save your changes", "“first.toml”");
        ui.answer("Cancel");
        QCOMPARE(ui.scenario().run.window, 3);
        open(ui, second);
        ui.answer("Save");
        QCOMPARE(ui.scenario().title, "second");
        CHECK_MENTIONS(contentsOf(first.toStdString()), "window = 3");

        ui.type("run.window", "4");
        ui.drop(second);
        ui.answer("Save");
        QCOMPARE(ui.scenario().run.window, 4);  // and not what the file held when it was dropped
        ui.type("run.window", "5");
        ui.drop(first);
        ui.answer("Discard");
        QVERIFY(ui.scenario().run.window == 3 && ui.window.close());
    }

    void playingWithAGalleryEntryIsNoWork() {
        WindowDriver ui("wall");
        ui.type("run.window", "3");
        ui.drop(written("other.toml", smallGame));
        QVERIFY(ui.question().empty() && ui.scenario().game.f == "x^2 - y^2");
    }

    void closingAsksAboutAGameTypedInAStep() {
        const QString file = written("lesson.toml", std::string(smallGame) + "[[step]]\ntitle = 'One'\n");
        WindowDriver ui(file.toStdString());
        ui.type("run.window", "3");
        QVERIFY(!ui.window.isWindowModified());
        ui.type("game.f", "x^2 - 5*y^2");
        ui.window.close();
        ui.answer("Save");
        WindowDriver again(file.toStdString());
        QVERIFY(again.scenario().game.f == "x^2 - 5*y^2" && again.scenario().run.window == 3);
        QCOMPARE(again.window.session().document.lesson().game.f, "x^2 - y^2");
    }

    void closingAsksAboutWorkThatRedoReplaced() {
        WindowDriver ui("wall");
        for (const char* formula : {"x^2 - 2*y^2", "x^2 - 3*y^2"}) {
            ui.type("game.f", formula);
            ui.openFromGallery("periodic");
            ui.click("undo");
            ui.click("redo");
        }
        ui.window.close();
        ui.answer("Discard");
        ui.answer("Go back");
        QVERIFY(ui.window.isVisible() && ui.scenario().game.f == "x^2 - 2*y^2" && ui.window.isWindowModified());
    }

    void openingCanBeUndoneAndClosingAsks() {
        WindowDriver ui("wall");
        ui.type("game.f", "x^2 - y^2");
        ui.openFromGallery("periodic");
        ui.click("undo");
        QCOMPARE(ui.scenario().game.f, "x^2 - y^2");

        ui.window.close();
        ui.answer("Cancel");
        QVERIFY(ui.window.isVisible());
        ui.window.close();
        ui.answer("Discard");
        QTRY_VERIFY(!ui.window.isVisible());
    }

    void textThatIsStillBeingTypedCounts() {
        const QString path = written("typed.toml", smallGame);
        WindowDriver ui(path.toStdString());
        const auto typeOnly = [&](const QString& text) {
            auto* field = ui.widget("run.window").findChild<QLineEdit*>();
            field->setFocus();
            field->selectAll();
            QTest::keyClicks(field, text);
        };
        typeOnly("3");
        ui.press(Qt::Key_S, Qt::ControlModifier);
        CHECK_MENTIONS(contentsOf(path.toStdString()), "window = 3");
        typeOnly("4");
        ui.press(Qt::Key_Q, Qt::ControlModifier);
        ui.answer("Save");
        CHECK_MENTIONS(contentsOf(path.toStdString()), "window = 4");
    }

    void aFailedSaveKeepsTheFileAndTheWindow() {
        const QString path = written("full.toml", smallGame);
        WindowDriver ui(path.toStdString());
        ui.type("run.window", "3");
        ui.window.close();
        {
            const SizeLimit limit(20);
            ui.answer("Save");
        }
        CHECK_MENTIONS(ui.textOf("bannerText"), "full.toml", "file too large");
        QVERIFY(ui.window.isVisible() && ui.window.isWindowModified());
        QCOMPARE(contentsOf(path.toStdString()), smallGame);
    }

    /// The table goes into a pipe, so it is being written until this reads it, or fails when this hangs up.
    void closingWaitsForAnExport() {
        std::signal(SIGPIPE, SIG_IGN);
        WindowDriver ui("pacific");
        for (const bool fails : {true, false}) {
            const QString path = folder_.filePath(fails ? "broken.csv" : "whole.csv");
            ui.click("export");
            ui.choose("Table of rounds");
            // It is made only now, or the dialog would ask before replacing it.
            connect(qobject_cast<QFileDialog*>(QApplication::activeModalWidget()), &QFileDialog::fileSelected,
                    [](const QString& file) { mkfifo(qPrintable(file), 0600); });
            ui.answerFileDialog(path);
            QVERIFY(!ui.window.close());
            std::ifstream pipe(path.toStdString());
            if (fails) {
                pipe.close();
                QTRY_VERIFY_WITH_TIMEOUT(ui.shows("banner"), 60'000);
                CHECK_MENTIONS(ui.textOf("bannerText"), "broken.csv", "broken pipe");
            } else {
                QCOMPARE(std::count(std::istreambuf_iterator<char>(pipe), {}, '\n'), 1 + 3 * 732);
                QTRY_VERIFY_WITH_TIMEOUT(!ui.window.isVisible(), 60'000);
            }
        }
    }

    void savingChangesOnlyWhatWasEdited() {
        const std::string text = "title = 'No # comment'\n# By hand\n" + smallGame + "delta = 0.2  # small\n";
        const QString path = written("by-hand.toml", text);
        WindowDriver ui(path.toStdString());
        ui.type("run.delta", "0.3");
        ui.click("save");
        QCOMPARE(ui.question(), "");
        const std::string edited = text.substr(0, text.rfind("delta")) + "delta = 0.3  # small\n";
        QCOMPARE(contentsOf(path.toStdString()), edited);
        ui.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(contentsOf(exported(ui, "copy.toml").toStdString()), edited);
    }

    void savingWarnsBeforeItDropsAnotherProgramsChanges() {
        const QString path = written("shared.toml", smallGame);
        WindowDriver ui(path.toStdString());
        const auto opened = std::filesystem::last_write_time(path.toStdString());
        written("shared.toml", smallGame + "seed = 5\n");
        std::filesystem::last_write_time(path.toStdString(), opened + std::chrono::seconds(2));
        ui.click("save");
        CHECK_MENTIONS(ui.question(), "“shared.toml”", "changed by another program");
        CHECK_MENTIONS(contentsOf(path.toStdString()), "seed = 5");
    }

    void savingAsksWhereTheSuffixIsAdded() {
        const std::string thesis = written("thesis.toml", "old").toStdString();
        WindowDriver ui("wall");
        for (const char* answer : {"Cancel", "Replace"}) {
            ui.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
            ui.answerFileDialog(folder_.filePath("thesis"));
            CHECK_MENTIONS(ui.question(), "“thesis.toml” exists");
            QCOMPARE(contentsOf(thesis), "old");
            ui.answer(answer);
        }
        CHECK_MENTIONS(contentsOf(thesis), "[game]");
    }

    void nothingReplacesWhatTheScenarioReads() {
        const std::string table = "level\n1\n2\n";
        for (const char* name : {"own.csv", "pinned.csv"}) written(name, table);
        const QString scenario = written("reads.toml",
                                         "game = { f = '(x - level)^2', x_range = [0, 3] }\ndata.file = 'own.csv'\n"
                                         "pin = [{ 'data.file' = 'pinned.csv' }]\n");
        WindowDriver ui(scenario.toStdString());
        const auto isRefused = [&](const QString& name) {
            ui.answerFileDialog(folder_.filePath(name));
            const std::string said = ui.textOf("bannerText");
            ui.click("dismiss");
            return missingFrom(said, {name.toStdString(), "reads this file"}).isEmpty();
        };
        for (const auto& [entry, name] :
             {std::pair("Table of rounds", "own"), {"Table of rounds", "pinned"}, {"Resolved", "reads"}}) {
            ui.click("export");
            ui.choose(entry);
            QVERIFY2(isRefused(name), name);
        }
        QCOMPARE(contentsOf(folder_.filePath("pinned.csv").toStdString()), table);

        const auto exportPicture = [&] {
            ui.press(Qt::Key_P, Qt::ControlModifier);
            ui.click("asPNG");
            ui.click("saveExport");
        };
        exportPicture();
        ui.drop(exported(ui, "opened.png"));
        exportPicture();
        QVERIFY(isRefused("opened"));
    }

#ifdef Q_OS_LINUX  // other systems allow no such names
    void aNameThatIsNotUtf8IsRememberedAndNeverMangled() {
        const std::filesystem::path file = folder_.path().toStdString() + "/caf\xE9.toml";
        writeFile(file, "title = 'odd'\n" + smallGame);
        WindowDriver ui("wall");
        rememberFile(file);
        ui.press(Qt::Key_R, Qt::ControlModifier);
        ui.choose("caf");
        QCOMPARE(ui.scenario().title, "odd");
        std::filesystem::remove(file);

        Scenario pointing = ui.scenario();
        pointing.data.file = "caf\xE9.csv";
        CHECK_MENTIONS(refusalOf([&] { scenarioText(pointing); }), "not UTF-8", "rename");
    }
#endif

    void savingKeepsEverySetting() {
        const QDir saved(QString::fromStdString(dataPath("saved").string()));
        const QStringList names = saved.entryList({"*.toml"});
        QVERIFY(names.contains("format-1.toml"));
        for (const QString& name : names) {
            const std::string original = saved.filePath(name).toStdString();
            WindowDriver ui(original);
            ui.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
            const std::string copy = exported(ui, "again-" + name).toStdString();
            const Scenario reopened = openScenario(copy).scenario;
            if (!reopened.data.file.empty())
                QVERIFY(std::filesystem::equivalent(reopened.data.file, ui.scenario().data.file));
            QCOMPARE(lostFrom(parseToml(contentsOf(original), original), parseToml(contentsOf(copy), copy),
                              name.toStdString()),
                     "");
        }
    }
};

QTEST_MAIN(WindowFilesTest)
#include "window_files_test.moc"
