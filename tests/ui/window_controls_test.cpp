#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>

#include <QCoreApplication>
#include <QWheelEvent>
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/watch/timeline.h"
#include "ui/panels/widgets/slider.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

std::string referencePath(const std::string& name) {
    return dataPath("reference/" + name + ".toml").string();
}

double referenceCell(const std::string& name, std::size_t row, const char* column) {
    return QString::fromStdString(rowsOf(contentsOf(dataPath("reference/" + name + ".csv"))).at(row).at(column))
        .toDouble();
}

void turnWheel(QWidget& widget, QPointF position, int angle = 120) {
    QWheelEvent wheel(position, widget.mapToGlobal(position), {}, {0, angle}, Qt::NoButton, {}, Qt::NoScrollPhase,
                      false);
    QCoreApplication::sendEvent(&widget, &wheel);
}

}  // namespace

class WindowControlsTest : public QObject {
    Q_OBJECT

private slots:
    void itOpensPlayingAndPlaysOnThroughADrag() {
        WindowDriver ui("wave", {}, true);
        WindowDriver::waitFor([&] { return ui.moment().round >= 2; }, "round 2");
        ui.drag("run.delta", "0.5");
        QVERIFY(ui.moment().round >= 2);
        const int round = ui.moment().round;
        WindowDriver::waitFor([&] { return ui.figure("plane").round > round; }, "a later round");
        QCOMPARE(ui.run().setup->plans[0].options.delta, 0.5);
    }

    void aDragEndsOnTheReferenceRun() {
        WindowDriver ui(referencePath("periodic"), {"run.window=5"});
        ui.drag("run.window", "12");
        CHECK_NEAR(ui.endOf("regret", "soda"), referenceCell("periodic", 59, "regret"), 1e-5, 0);
        ui.press(Qt::Key_End);  // the keys are still the transport's
        QCOMPARE(ui.moment().round, 60);
        ui.press(Qt::Key_Z, Qt::ControlModifier);  // the whole drag is one step
        QCOMPARE(ui.run().setup->scenario.run.window, 5);
    }

    /// A notch is 120 eighths of a degree.
    void aSliderTakesOneStepForEachNotch() {
        WindowDriver ui("wall", {"run.window=3"});
        auto* slider = ui.widget("run.window").findChild<QSlider*>();
        slider->setFocus();
        const int start = slider->value();
        const auto stepsAfter = [&](int events, int angle) {
            for (int event = 0; event < events; ++event) turnWheel(*slider, {20, 10}, angle);
            return slider->value() - start;
        };
        QCOMPARE(stepsAfter(14, 8), 0);
        QCOMPARE(stepsAfter(1, 8), 1);
        QCOMPARE(stepsAfter(1, 240), 3);
        QCOMPARE(stepsAfter(1, 100), 3);
        QCOMPARE(stepsAfter(1, -120), 2);
    }

    void draggingTheWindowToAYearDropsTheVariationOnScreen() {
        WindowDriver ui("pacific", {"run.window=6"});
        const auto height = [&] {
            PlotWidget& plot = ui.plot("variation");
            return plot.positionOf({732, 0}).y() - plot.positionOf({732, ui.endOf("variation", "v_x")}).y();
        };
        const double before = height();
        ui.drag("run.window", "12");
        QVERIFY(height() > 0 && height() < before / 3);
        QCOMPARE(ui.figure("variation").tag, "");
        CHECK_MENTIONS(ui.textOf("credit"), "NOAA");
    }

    void aWrongFormulaIsExplainedAndARightOneRuns() {
        WindowDriver ui("drifting-well");
        const double regret = ui.endOf("regret", "soda");
        ui.type("game.f", "x^2 + sinn(x) - y^2");
        CHECK_MENTIONS(ui.textOf("formulaProblem"), "Column 7", "did you mean sin?");
        QCOMPARE(ui.widget("game.f").findChild<QPlainTextEdit*>()->extraSelections().at(0).cursor.selectedText(),
                 "sinn");
        QCOMPARE(ui.endOf("regret", "soda"), regret);

        ui.type("game.f", "(x - 1)^2 - y^2");
        QVERIFY(!ui.shows("formulaProblem") && !ui.shows("params.a"));
        CHECK_NEAR(ui.endOf("trajectory", "soda"), 1, 0, 0.005);
        QCOMPARE(ui.run().setup->constants().ell, 2);  // estimated again, no longer the stated 11.1
    }

    void aLongFormulaShowsWhole() {
        WindowDriver ui("orbit");
        QCOMPARE(ui.widget("game.f").findChild<QPlainTextEdit*>()->verticalScrollBar()->maximum(), 0);
    }

    void anUnknownNameBecomesASlider() {
        WindowDriver ui("wall");
        ui.type("game.f", "(x - c)^2 - y^2");
        ui.click("addSlider");
        ui.drag("params.c", "1.5");
        CHECK_NEAR(ui.endOf("trajectory", "soda"), 1.5, 0, 0.01);
    }

    void fieldsTakeTypedNumbersAndRefuseWrongOnes() {
        WindowDriver ui("wall");
        ui.type("run.delta", "0,25");
        QCOMPARE(ui.scenario().run.delta, 0.25);
        ui.type("learner.1.eta_x", "1e-1");
        QCOMPARE(ui.scenario().learners[0].etaX.value, 0.1);
        ui.type("run.window", "0");
        QVERIFY(ui.widget("run.window").findChild<QLineEdit*>()->property("wrong").toBool());
        QCOMPARE(ui.run().setup->scenario.run.window, 6);
        ui.press(Qt::Key_Escape);
        QCOMPARE(ui.widget("run.window").findChild<QLineEdit*>()->text(), "6");

        Slider& slider = *ui.widget("run.window").findChild<Slider*>();
        turnWheel(slider, {20, 10});
        QCOMPARE(ui.scenario().run.window, 6);
        slider.setFocus();
        turnWheel(slider, {20, 10});
        ui.press(Qt::Key_Right);
        QCOMPARE(ui.scenario().run.window, 8);
    }

    void stepsGoForwardsAndBack() {
        WindowDriver ui(referencePath("drifting-well"));
        const auto marker = [&] { return ui.figure("plane").tracks.at(0).at(ui.moment().halfStep); };
        // By hand, with F = f_1/8: x moves first, and y ascends at the new x.
        const double x = 1.5 - 0.08 * (1.5 * 1.25 + 0.6 * std::sin(0.1) - 0.5) / 8;
        ui.click("forward");
        CHECK_NEAR(marker()[0], x, 1e-14, 0);
        QCOMPARE(marker()[1], -1);
        ui.press(Qt::Key_Right);
        CHECK_NEAR(marker()[1], -1 + 0.5 * (0.5 * x + 1) / 8, 1e-14, 0);
        ui.click("back");
        ui.press(Qt::Key_Left);
        QVERIFY((marker() == Vec2{1.5, -1}));

        ui.click("stride");
        ui.choose("round");
        ui.click("forward");
        CHECK_NEAR(marker()[0], referenceCell("drifting-well", 1, "x1"), 0, 1e-7);
        ui.click("stride");
        ui.choose("iteration");
        ui.click("forward");
        CHECK_MENTIONS(ui.textOf("position"), "round 2 of 120", "iteration 1 of");
        ui.click("back");
        ui.click("back");
        QCOMPARE(ui.figure("stop").title, "Stop test, round 1");
        CHECK_NEAR(marker()[0], referenceCell("drifting-well", 1, "x1"), 0, 1e-7);
    }

    void theTimelineSeeksAndEditsLeaveThePlayhead() {
        WindowDriver ui("wall");
        auto& timeline = dynamic_cast<Timeline&>(ui.widget("timeline"));
        QTest::mouseClick(&timeline, Qt::LeftButton, {}, QPoint(qRound(timeline.positionOf(41.5)), 20));
        ui.type("run.window", "3");
        QCOMPARE(ui.moment().round, 42);
        CHECK_MENTIONS(ui.figure("plane").title, "42,3");
    }

    void aClickInThePlaneSetsTheStart() {
        WindowDriver ui("wall");
        PlotWidget& plane = ui.plot("plane");
        QTest::mouseClick(&plane, Qt::LeftButton, {}, plane.positionOf({-2, 0.5}).toPoint());
        ui.settle();
        CHECK_NEAR(ui.run().traces[2].path->x[0][0], -2, 0, 0.03);
        CHECK_NEAR(ui.run().traces[2].path->y[0][0], 0.5, 0, 0.02);
    }

    void learnersAreAddedHiddenAndRemoved() {
        WindowDriver ui("wall", {"views=[]"});
        const auto raced = [&] {
            std::vector<std::string> names;
            for (const Curve& curve : ui.figure("cost").curves) names.push_back(curve.name);
            return names;
        };
        ui.click("addLearner");
        ui.choose("SODA");
        ui.click("hide", 1);
        QCOMPARE(raced(), (std::vector<std::string>{"soda", "online-gdmax", "soda-2"}));
        ui.click("remove", 0);
        ui.click("hide", 0);
        QCOMPARE(raced(), (std::vector<std::string>{"soda-sfo", "online-gdmax", "soda-2"}));
    }

    void aDivergenceIsAnnouncedAndMended() {
        WindowDriver ui("drifting-well");
        ui.drag("learner.1.eta_x", "10");
        CHECK_MENTIONS(ui.textOf("noticeText"), "SODA diverged in round", "too large");
        ui.click("remedy");
        QVERIFY(!ui.shows("notice"));
        QCOMPARE(ui.run().traces[0].path->worst(), Status::Converged);
    }

    void viewsZoomPanResetAndMaximise() {
        WindowDriver ui("wall", {"views=[]"});
        PlotWidget& plot = ui.plot("cost");
        const auto limits = [&] { return plot.figure().x.limits.value_or(Interval()); };
        const QPoint middle = plot.positionOf({30, 1000}).toPoint();
        turnWheel(plot, middle);
        ui.settle();
        const Interval zoomed = limits();
        QVERIFY(zoomed.low > 3 && zoomed.high < 57 && ui.scenario().views.at("cost").xLimits == zoomed);
        QTest::mousePress(&plot, Qt::LeftButton, {}, middle);
        WindowDriver::moveMouse(plot, middle - QPoint(20, 0), Qt::LeftButton);
        QTest::mouseRelease(&plot, Qt::LeftButton);
        QVERIFY(limits().low > zoomed.low + 2);
        QTest::mouseDClick(&plot, Qt::LeftButton, {}, middle);
        ui.settle();
        QVERIFY((limits() == Interval{1, 60}));

        ui.widget("cost").setFocus();
        ui.press(Qt::Key_L);
        QVERIFY(ui.figure("cost").y.log);
        ui.openViewMenu("cost");
        ui.choose("Iterations per round");
        QCOMPARE(ui.figure("cost").y.name, "iterations");
        ui.press(Qt::Key_M);
        QVERIFY(!ui.shows("plane"));
        ui.press(Qt::Key_Escape);
        QVERIFY(ui.shows("plane"));
    }
};

QTEST_MAIN(WindowControlsTest)
#include "window_controls_test.moc"
