#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "core/support/files.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"

using namespace sodalab;
using namespace sodalab::test;

class WindowFilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString exported(WindowDriver& ui, const QString& name) { return ui.exportTo(folder_.filePath(name)); }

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
        WindowDriver ui("pacific", {"run.rounds=50"});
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
        WindowDriver ui("wall");
        const double regret = ui.endOf("regret", "soda");
        open(ui, path);
        CHECK_MENTIONS(ui.textOf("bannerText"), "wrong.toml, line 3", "'game.x_range'");
        QCOMPARE(ui.endOf("regret", "soda"), regret);
        ui.click("dismiss");
        QVERIFY(!ui.shows("banner"));
    }

    void aTableBecomesATrackingGame() {
        const QString path = folder_.filePath("prices.csv");
        writeFile(path.toStdString(), "day;Price (€)\nMon;5000,5\nTue;5100\nWed;5400\nThu;5400\nFri;5400\n");
        WindowDriver ui("wall");
        ui.drop(path);
        WindowDriver::waitFor([&] { return ui.widget("trackColumn").isEnabled(); }, "the preview");
        ui.click("trackColumn");
        ui.window.activateWindow();
        WindowDriver::waitFor([&] { return ui.window.isActiveWindow(); }, "the window");
        ui.type("run.window", "1");
        QCOMPARE(ui.run().setup->game->rounds(), 5);
        CHECK_NEAR(ui.endOf("trajectory", "soda"), 5400, 0, 10);
    }

    void closingAsksAboutWorkThatWasReplaced() {
        WindowDriver ui("wall");
        ui.type("game.f", "x^2 - y^2");
        ui.openFromGallery("periodic");
        ui.window.close();
        auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        QVERIFY(ui.window.isVisible() && question != nullptr);
        QTest::mouseClick(question->button(QMessageBox::Open), Qt::LeftButton);
        QVERIFY(ui.scenario().game.f == "x^2 - y^2" && ui.window.isWindowModified());
    }

    void openingCanBeUndoneAndClosingAsks() {
        WindowDriver ui("wall");
        ui.type("game.f", "x^2 - y^2");
        ui.openFromGallery("periodic");
        ui.click("undo");
        QCOMPARE(ui.scenario().game.f, "x^2 - y^2");

        ui.window.close();
        QVERIFY(ui.window.isVisible());
        auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        QVERIFY(question != nullptr);
        QTest::mouseClick(question->button(QMessageBox::Discard), Qt::LeftButton);
        QTRY_VERIFY(!ui.window.isVisible());
    }
};

QTEST_MAIN(WindowFilesTest)
#include "window_files_test.moc"
