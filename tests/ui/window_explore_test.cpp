#include <QCoreApplication>
#include <QLineEdit>
#include <QTemporaryDir>
#include "core/support/numbers.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/render/readout.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

void typeInto(WindowDriver& ui, const QString& name, const QString& text, int nth = 0) {
    QWidget& field = ui.widget(name, nth);
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    ui.press(Qt::Key_Return);
}

void pick(WindowDriver& ui, const QString& button, const QString& entry, int nth = 0) {
    ui.click(button, nth);
    ui.choose(entry);
}

const Curve& curveIn(const Figure& figure, const std::string& name) {
    return figure.curves.at(
        static_cast<std::size_t>(std::ranges::find(figure.curves, name, &Curve::name) - figure.curves.begin()));
}

/// What the read-out says at this point of the sweep.
std::string readAt(WindowDriver& ui, const Vec2& point) {
    const Figure& figure = ui.figure("sweep");
    const PlotLayout layout(figure, {800, 600});
    std::string text;
    for (const ReadoutLine& line : readoutAt(figure, layout, layout.place(point)))
        text += line.label + ": " + line.value + "\n";
    return text;
}

void clickAt(WindowDriver& ui, const Vec2& point) {
    PlotWidget& plot = ui.plot("sweep");
    QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.positionOf(point).toPoint());
    QCoreApplication::processEvents();
    ui.settle();
}

}  // namespace

class WindowExploreTest : public QObject {
    Q_OBJECT

private slots:
    void theControlsMakeASweepAndAClickOpensItsRun() {
        WindowDriver ui("wave");
        ui.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(ui.shows("explorePage") && !ui.shows("transport") && !ui.window.isWindowModified());
        pick(ui, "axisSetting", "tolerance");
        typeInto(ui, "axis-from", "0,1");
        typeInto(ui, "axis-values", "2");
        pick(ui, "measure", "iterations");
        QCOMPARE(ui.scenario().sweep, (SweepSpec{{"run.delta=0.1:1:2:log"}, {}, "iterations"}));
        const Vec2 point = curveIn(ui.figure("sweep"), "online-gdmax").points.at(0);
        CHECK_MENTIONS(readAt(ui, point), "onlineGDmax: converged", "δ</i>: 0.1");

        const auto results = ui.window.session().sweeps.results();
        clickAt(ui, point);
        QVERIFY(!ui.shows("explorePage") && ui.scenario().run.delta == 0.1 && ui.window.session().playhead.isPlaying());
        QCOMPARE(static_cast<double>(ui.run().traces[2].path->iterations), point[1]);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.shows("explorePage") && ui.scenario().run.delta == 0.2 &&
                ui.window.session().sweeps.results() == results);

        ui.type("run.window", "3");
        QVERIFY(curveIn(ui.figure("sweep"), "online-gdmax").points.at(0) != point);
    }

    void aCountSurvivesDroppedRepeatsAndUndoReachesPastAField() {
        WindowDriver ui("wave", {"views=['sweep']", "learner=[{}]"});
        typeInto(ui, "axis-values", "30");
        typeInto(ui, "axis-to", "65");
        QCOMPARE(ui.scenario().sweep.vary.at(0), "run.window=2:65:30:log");
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(ui.scenario().sweep.vary.at(0), "run.window=2:64:30:log");
        ui.type("params.a", "1.5");
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(ui.scenario().parameters.at(0).value, 0.7);
    }

    void aWrongRangeIsExplainedAndChangesNothing() {
        WindowDriver ui("window-law");
        const SweepSpec before = ui.scenario().sweep;
        typeInto(ui, "axis-from", "0");
        CHECK_MENTIONS(ui.textOf("axisProblem"), "above 0", "turn log off");
        typeInto(ui, "axis-from", "two");
        CHECK_MENTIONS(ui.textOf("axisProblem"), "'from' needs a number");
        QCOMPARE(ui.scenario().sweep, before);
        WindowDriver stale("window-law", {"sweep.vary=params.gone=1,2"});
        CHECK_MENTIONS(stale.textOf("sweepProblem"), "there is no parameter 'gone'");
        pick(stale, "axisSetting", "window");
        QVERIFY(!stale.shows("sweepProblem") && curveIn(stale.figure("sweep"), "soda").total.starts_with("slope −"));
    }

    void aMapMarksFailuresAndOpensByKeys() {
        WindowDriver ui("time-scale-edge", {"sweep.vary=['learner.eta_y=0.1:0.5:3', 'learner.eta_x=0:0.8:5']"});
        CHECK_MENTIONS(readAt(ui, {0.5, 0.4}), "converged");
        CHECK_MENTIONS(readAt(ui, {0.1, 0.8}), "diverged", "x grew past 1e100");
        CHECK_MENTIONS(readAt(ui, {0.3, 0}), "invalid");
        const Figure& figure = ui.figure("sweep");
        const auto theory = std::ranges::find(figure.tracks, "theory steps", &Track::name);
        const double ell = (3 + std::sqrt(17.0)) / 2;  // of the Hessian [[−2, 2], [2, −1]], with μ = 1
        CHECK_NEAR(theory->stops.at(0).point[0], 1 / ell, 1e-9, 0);
        CHECK_NEAR(theory->stops.at(0).point[1], 1 / (8 * std::pow(ell, 4)), 1e-9, 0);

        clickAt(ui, {0.3, 0});
        QVERIFY(ui.shows("banner") && ui.shows("explorePage"));
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Up, Qt::Key_Right, Qt::Key_Return}) ui.press(key);
        QTRY_VERIFY(!ui.shows("explorePage"));
        QVERIFY(ui.scenario().learners[0].etaX.value == 0.2 && ui.scenario().learners[0].etaY.value == 0.5);
    }

    void aCellKeepsTheStatedConstantsThatItRanWith() {
        WindowDriver ui("wave", {"game.ell=40", "views=['sweep']", "sweep.vary=params.a=0.2,0.4", "learner=[{}]"});
        const Vec2 point = curveIn(ui.figure("sweep"), "soda").points.at(1);
        clickAt(ui, point);
        QCOMPARE(ui.run().traces[0].scores->back().regret, point[1]);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.shows("explorePage") && ui.scenario().stated.ell == 40);
    }

    void eachPictureIsOneClickAway() {
        WindowDriver ui("wave", {"run.rounds=2", "run.max_inner=200", "learner=[{}]"});
        ui.click("explore");
        ui.click("pictureMap");
        QCOMPARE(ui.figure("sweep").y.name, "learner.eta_y");
        ui.click("pictureBasins");
        QVERIFY(ui.figure("sweep").x.name == "run.x0" && ui.figure("sweep").tracks.size() >= 2);
        ui.click("pictureFront");
        QVERIFY(curveIn(ui.figure("sweep"), "soda front").points.size() > 1);
        ui.click("pictureCurves");
        QCOMPARE(ui.figure("sweep").y.name, "regret");
    }

    void stopKeepsTheFinishedRunsAndContinueAddsToThem() {
        WindowDriver ui("wave", {"sweep.vary=['run.x0=-1:1:1000', 'run.y0=-1:1:1000']"});
        const SweepController& sweeps = ui.window.session().sweeps;
        const auto stopAfter = [&](std::size_t runs) {
            WindowDriver::waitFor([&] { return sweeps.results()->finished() > runs; }, "some runs");
            ui.click("stopSweep");
        };
        QTest::mouseClick(&ui.widget("explore"), Qt::LeftButton);
        stopAfter(20);
        CHECK_MENTIONS(ui.textOf("sweepStatus"), "of 1,000,000 runs", "Stopped");
        const Figure& figure = ui.figure("sweep");
        QVERIFY(figure.tag == "unfinished" && std::ranges::count(figure.field->spots, Fate::Pending, &Spot::fate) == 0);
        const auto results = sweeps.results();
        QTest::mouseClick(&ui.widget("stopSweep"), Qt::LeftButton);
        stopAfter(results->finished() + 20);
        QCOMPARE(sweeps.results(), results);
    }

    void tuningIsOneEditThatMakesEveryLearnerCheaper() {
        WindowDriver ui("wave", {"run.rounds=10", "run.max_inner=300"});
        ui.click("explore");
        const Scenario before = ui.scenario();
        const Run untuned = ui.run();
        ui.click("tune");
        for (std::size_t i = 0; i < 3; ++i) {
            const Path& path = *ui.run().traces[i].path;
            QVERIFY(path.worst() == Status::Converged && path.gradientCalls < untuned.traces[i].path->gradientCalls);
            CHECK_MENTIONS(ui.textOf("tuned"), countText(static_cast<double>(path.gradientCalls)) + " calls");
        }
        const Figure& map = ui.figure("sweep");
        const LearnerSpec& soda = ui.scenario().learners[0];
        QVERIFY(map.field->name == "gradient_calls" && map.tracks.at(0).legend == "present steps");
        QCOMPARE(map.tracks.at(0).stops.at(0).point, (Vec2{soda.etaX.value, soda.etaY.value}));
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.scenario() == before && ui.textOf("tuned").empty());
        ui.click("tune");
        ui.click("pictureCurves");
        QCOMPARE(ui.scenario().sweep, before.sweep);
    }

    void aSweepIsALessonsStepAndExports() {
        const QTemporaryDir folder;
        WindowDriver ui("wall");
        ui.press(Qt::Key_Return, Qt::ControlModifier);
        ui.click("explore");
        typeInto(ui, "axis-to", "8");
        ui.press(Qt::Key_Return, Qt::ControlModifier);
        ui.press(Qt::Key_PageUp);
        QVERIFY(!ui.shows("explorePage"));
        ui.press(Qt::Key_PageDown);
        const std::vector<Vec2> points = curveIn(ui.figure("sweep"), "soda").points;
        QCOMPARE(points.back()[0], 8);

        pick(ui, "export", "Table of runs");
        const std::vector<Row> rows = rowsOf(contentsOf(ui.exportTo(folder.filePath("runs.csv")).toStdString()));
        QCOMPARE(rows.at(0).at("regret"), exactText(points.front()[1]));
        ui.press(Qt::Key_P, Qt::ControlModifier);
        ui.click("asSVG");
        ui.click("saveExport");
        const QString picture = ui.exportTo(folder.filePath("sweep.svg"));
        WindowDriver reopened(picture.toStdString());
        QCOMPARE(curveIn(reopened.figure("sweep"), "soda").points, points);
    }
};

QTEST_MAIN(WindowExploreTest)
#include "window_explore_test.moc"
