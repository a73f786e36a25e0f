#include <fmt/core.h>
#include <QLineEdit>
#include <QProcess>
#include <QTemporaryDir>
#include "core/document/lesson.h"
#include "core/measures/tables.h"
#include "core/problem/training_notes.h"
#include "core/support/files.h"
#include "tests/support/support.h"
#include "tests/support/training_support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/plots/view_panel.h"
#include "ui/session/gallery.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// Whether the figure's network calls this point class +1.
bool callsPositive(const Figure& figure, const Vec2& point) {
    return figure.regions->at(1).lead.at(point) > 0;
}

const Figure& regionsOf(WindowDriver& ui, std::size_t side) {
    return dynamic_cast<ViewPanel&>(ui.widget("regions")).plots().at(side)->figure();
}

const Curve& curveOf(const Figure& figure, const std::string& name) {
    return figure.curves.at(std::ranges::find(figure.curves, name, &Curve::name) - figure.curves.begin());
}

/// Files that are there but cannot be read must fail a test, not skip it.
bool hasFashion() {
    return std::filesystem::exists(fashionMnistFolder());
}

}  // namespace

class WindowTrainingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString pathOf(const char* name) const { return folder_.filePath(name); }

    /// Hours of small rounds.
    std::string longTraining() const {
        writeImageFolder(pathOf("many").toStdString(), 3000);
        writeFile(pathOf("long.toml").toStdString(),
                  "format = 1\ntraining = { data = 'many', channels = 2, batch = 1 }\nrun = { rounds = 3000, window = "
                  "3000, max_inner = 60, delta = 1e-9 }");
        return pathOf("long.toml").toStdString();
    }

private slots:
    void trainShowsPlainBesideRobustAndRewinds() {
        WindowDriver ui("wave");
        ui.type("run.window", "13");
        ui.click("train");
        QVERIFY(ui.shows("training.gamma") && !ui.shows("game.f") && !ui.shows("environment") &&
                ui.plotsInSight().size() == 5);
        ui.press(Qt::Key_End);
        const Vec2 acrossTheGap = {1, -0.3};
        QVERIFY(!callsPositive(regionsOf(ui, 0), acrossTheGap) && callsPositive(regionsOf(ui, 1), acrossTheGap));
        const auto samplesIn = [&] {
            return curveOf(regionsOf(ui, 1), "class −1").points.size() +
                   curveOf(regionsOf(ui, 1), "class +1").points.size();
        };
        QCOMPARE(samplesIn(), 10U * 20);
        const std::vector<Vec2>& links = curveOf(regionsOf(ui, 1), "class +1 links").points;
        QVERIFY(links[0] == curveOf(regionsOf(ui, 1), "class +1").points[0] && links[1][0] < links[0][0]);
        CHECK_MENTIONS(ui.textOf("trainingStatus"), "SODA: accuracy 0.9", "under attack");

        ui.drag("training.gamma", "300");
        QVERIFY(!callsPositive(regionsOf(ui, 1), acrossTheGap) && ui.moment().round == 100);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        ui.click("first");
        QCOMPARE(samplesIn(), 20U);
        ui.click("plainTraining");
        QVERIFY(ui.plotsInSight().size() == 4 && ui.widget("training.gamma").findChild<QLineEdit*>()->text() == "∞");
        ui.click("plainTraining");
        QCOMPARE(ui.scenario().training.penalty(), 2);

        ui.click("watch");
        QVERIFY(ui.shows("game.f") && ui.shows("plane") && !ui.shows("trainingStatus") && !ui.shows("banner"));
        QCOMPARE(ui.scenario().run.window, 13);
    }

    void everyLearnerAndTabWorksOnANetwork() {
        WindowDriver ui("thin-gap", {"run.rounds=12"});
        QVERIFY(ui.shows("algorithmTab") && !ui.shows("theorems"));
        for (const QString way : {"SODA-SFO", "onlineGDmax", "Descent/GDA", "Looking/Extragradient",
                                  "Looking/Optimistic", "Adaptive/Adam"}) {
            ui.click("addLearner");
            for (const QString& entry : way.split('/')) ui.choose(entry);
            ui.widget("regret").setFocus();
            ui.press(Qt::Key_N);
            for (int i = 0; i < 3; ++i) ui.press(Qt::Key_Right);
            QVERIFY(!ui.widget("algorithmTab").accessibleDescription().isEmpty());
        }
        QVERIFY(ui.shows("learner.2.minibatch") && !ui.shows("learner.2.sigma") &&
                ui.figure("accuracy").curves.size() == 7);
        for (const Qt::Key key : {Qt::Key_T, Qt::Key_V}) ui.press(key);
        QVERIFY(ui.shows("valuesTab") && !ui.shows("banner"));
    }

    void aLongTrainingFillsInPausesAndKeepsWhatIsDone() {
        WindowDriver ui("thin-gap");
        RunController& runs = ui.window.session().runs;
        const auto done = [&] { return ui.run().setup->rounds == 3000 ? ui.run().traces[0].path->rounds() : 0; };
        const auto click = [&](const char* name) { QTest::mouseClick(&ui.widget(name), Qt::LeftButton); };
        ui.window.session().document.open(openScenario(longTraining()));
        const auto fillsIn = [&] {
            return ui.figure("regret").tag == "unfinished" && ui.figure("regret").x.limits == Interval{1, 3000} &&
                   ui.figure("regret").curves.at(0).points.size() >= 3;
        };
        WindowDriver::waitFor(fillsIn, "three rounds");
        QVERIFY(ui.moment().round == done() && ui.shows("twins"));
        CHECK_MENTIONS(ui.textOf("trainingStatus"), "of 3,000 rounds");

        click("pauseTraining");
        QVERIFY(runs.progress().isPaused() && ui.textOf("trainingStatus").starts_with("Paused"));
        click("pauseTraining");
        const int before = done();
        WindowDriver::waitFor([&] { return done() > before; }, "more rounds");

        ui.click("stopTraining");
        const auto kept = trainingIn(*ui.run().traces[0].path).rounds;
        QVERIFY(std::ssize(kept) > before && ui.textOf("trainingStatus").starts_with("Stopped"));
        ui.widget("regret").setFocus();
        ui.press(Qt::Key_L);  // an edit of a view neither loses the rounds nor starts the training again
        QVERIFY(ui.figure("regret").y.log && runs.isStopped() &&
                trainingIn(*ui.run().traces[0].path).rounds.at(before) == kept[before]);

        ui.click("export");
        ui.choose("Table of rounds");
        QCOMPARE(std::ssize(rowsOf(contentsOf(ui.exportTo(pathOf("rounds.csv")).toStdString()))), done());

        const int stopped = done();
        click("pauseTraining");
        WindowDriver::waitFor([&] { return done() > stopped; }, "the training to go on");
        QVERIFY(trainingIn(*ui.run().traces[0].path).rounds[0] == kept[0]);
    }

    void theStripShowsEachOriginalItsTwinAndTheirDifference() {
        writeImageFolder(pathOf("few").toStdString(), 60);
        WindowDriver ui("thin-gap", {"training.data=" + pathOf("few").toStdString(), "training.channels=2",
                                     "training.batch=5", "run.rounds=8", "learner.eta_x=0.3"});
        ui.press(Qt::Key_End);
        const Sheet& sheet = *ui.figure("twins").sheet;
        QVERIFY(sheet.rows.size() == 3 && sheet.rows[2].gain > 1 && ui.shows("training.channels") &&
                !ui.shows("training.hidden"));
        for (std::size_t i = 0; i < 12; ++i) {
            const Sheet::Picture& original = sheet.rows[0].pictures.at(i);
            const std::size_t bar = 28 * (4 + 9 * std::stoul(sheet.columnHeadings[i]));
            QVERIFY(original.pixels[bar] == 1 && original.caption == sheet.columnHeadings[i] && !original.isWrong);
            QVERIFY(sheet.rows[1].pictures[i].pixels != original.pixels);
            QCOMPARE(sheet.rows[2].pictures[i].pixels[400],
                     sheet.rows[1].pictures[i].pixels[400] - original.pixels[400]);
        }
    }

    void aTableIsChosenInTheSidebar() {
        std::string text = "Species;length;width;weight\n";
        for (int i = 0; i < 90; ++i)
            text += fmt::format("kind {};{},5;{};{}\n", i % 3, 10 * (i % 3) + i % 4, i % 7, 1000 + i % 2);
        writeFile(pathOf("pets.csv").toStdString(), text);
        WindowDriver ui("thin-gap");
        ui.click("trainingData");
        ui.choose("A table");
        ui.answerFileDialog(pathOf("pets.csv"));
        WindowDriver::waitFor([&] { return ui.widget("useColumn").isEnabled(); }, "the preview");
        ui.click("useColumn");
        ui.settle();
        QCOMPARE(ui.scenario().training.label, "Species");
        CHECK_MENTIONS(ui.textOf("network"), "90 samples of 3 features in 3 classes");
        QVERIFY(totalOf("test_accuracy", ui.run(), 0) > 0.9 && ui.shows("twins"));
    }

    void aDroppedFolderOfImagesIsTrainedOn() {
        writeImageFolder(pathOf("dropped").toStdString(), 6000);
        WindowDriver ui("wave");
        ui.release(pathOf("dropped"));
        WindowDriver::waitFor([&] { return ui.shows("network") && !ui.textOf("network").empty(); }, "the network");
        CHECK_MENTIONS(ui.textOf("network"), "6,000");
        QCOMPARE(ui.scenario().data.credit, "");
    }

    void missingImagesLeaveNoStalePicture() {
        WindowDriver ui("wave");
        qputenv("SODALAB_DATASETS", folder_.path().toUtf8());
        ui.openFromGallery("fashion-quick");
        CHECK_MENTIONS(ui.textOf("bannerText"), "apt install dataset-fashion-mnist");
        QVERIFY(ui.plotsInSight().empty());
        for (const Qt::Key key :
             {Qt::Key_Right, Qt::Key_End, Qt::Key_A, Qt::Key_N, Qt::Key_F5, Qt::Key_Escape, Qt::Key_Escape})
            ui.press(key);
        qunsetenv("SODALAB_DATASETS");
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.shows("plane"));
    }

    void exploreSweepsANetwork() {
        WindowDriver ui("thin-gap",
                        {"run.rounds=20", "sweep.vary=training.gamma=2,300", "sweep.measure=attacked_accuracy"});
        ui.click("explore");
        const std::vector<Vec2>& points = curveOf(ui.figure("sweep"), "soda").points;
        QVERIFY(points.size() == 2 && points[0][1] > points[1][1] && !ui.shows("tune"));
        for (const char* picture : {"pictureFront", "pictureMap"}) {
            ui.click(picture);
            QVERIFY(ui.figure("sweep").message.empty() && !ui.shows("banner"));
        }
        ui.click("train");
        QVERIFY(ui.shows("regions"));
    }

    void theLessonIsWalkedWithAClicker() {
        if (!hasFashion()) QSKIP("Fashion-MNIST is not installed");
        WindowDriver ui("robust-training", {"run.rounds=3"});
        for (const LessonStep& step : galleryScenario("robust-training").steps) {
            QCOMPARE(ui.textOf("stepTitle"), step.title);
            for (const std::string& view : step.layout.views)
                QVERIFY(ui.figure(QString::fromStdString(view)).message.empty());
            ui.press(Qt::Key_PageDown);
        }
        QVERIFY(!ui.shows("banner"));
    }

    /// The lesson's first figure is fashion-quick with two of its pins, so one training answers for both.
    void bothOfThePapersFindingsAppear() {
        if (!hasFashion()) QSKIP("Fashion-MNIST is not installed");
        const Run run = solve(galleryScenario("fashion-quick"), {}, nullptr, {.forPictures = true});
        const auto soda = [&](const char* key) { return totalOf(key, run, 0); };
        const auto gdMax = [&](const char* key) { return totalOf(key, *run.ghosts.at(2), 0); };
        QVERIFY(totalOf("r_avg", *run.ghosts[0], 0) > totalOf("r_avg", *run.ghosts[1], 0) &&
                totalOf("r_avg", *run.ghosts[1], 0) > soda("r_avg"));
        QVERIFY(soda("accuracy") > 0.5 && soda("accuracy") > gdMax("accuracy") - 0.01 &&
                soda("gradient_calls") < gdMax("gradient_calls") / 2);
        QCOMPARE(run.setup->problem->samples()->network.weightCount(), 65U * 8 + 289 * 16 + 401 * 16 + 17 * 10);
        const Run first = solve(stepScenario(galleryScenario("robust-training"), 4), {}, &run, {.forPictures = true});
        QVERIFY(first.traces[0].path == run.traces[0].path &&
                first.ghosts[1]->traces[0].path == run.ghosts[1]->traces[0].path);
        CHECK_MENTIONS(warningOfLength(*prepare(galleryScenario("fashion-paper")), 2), "needs about", "2 cores");
        QCOMPARE(warningOfLength(*run.setup, 1), "");
    }

    /// With equal iterations the lead would be (1 + K)/2 = 5.5.
    void tunedApartSodaKeepsMostOfItsLead() {
        if (!hasFashion()) QSKIP("Fashion-MNIST is not installed");
        const Run run = solve(stepScenario(galleryScenario("robust-training"), 5), {}, nullptr, {.forPictures = true});
        const Run& gdMax = *run.ghosts.at(0);
        const double lead = totalOf("gradient_calls", gdMax, 0) / totalOf("gradient_calls", run, 0);
        QVERIFY(lead > 4 && lead < 5.5);
        QCOMPARE(totalOf("capped_rounds", run, 0) + totalOf("capped_rounds", gdMax, 0), 0);
    }
};

QTEST_MAIN(WindowTrainingTest)
#include "window_training_test.moc"
