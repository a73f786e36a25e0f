#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTextBrowser>
#include "core/document/goal.h"
#include "core/scenario/colours.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/figures/markup.h"
#include "ui/figures/passages.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/plots/view_panel.h"
#include "ui/panels/widgets/slider.h"
#include "ui/session/gallery.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

void useMenu(WindowDriver& ui, int heading, const QString& entry) {
    auto& bar = dynamic_cast<QMenuBar&>(ui.widget("menuBar"));
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(bar.actions().at(heading)).center());
    ui.choose(entry);
}

/// Types into the open form, and presses one of its buttons.
void fillForm(WindowDriver& ui, const std::map<QString, QString>& fields, const QString& button = "OK") {
    for (const auto& [name, text] : fields) {
        QTest::keyClick(&ui.widget(name), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&ui.widget(name), text);
    }
    ui.click("form" + button);
    ui.returnFromDialog();
}

std::string legendOn(WindowDriver& ui) {
    return ui.widget("legend").accessibleName().toStdString();
}

Style styleOf(const Figure& figure, const std::string& name) {
    const auto curve = std::ranges::find(figure.curves, name, &Curve::name);
    if (curve == figure.curves.end()) throw std::runtime_error("no curve " + name);
    return curve->style;
}

}  // namespace

class WindowStartTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstScreenIsOnePictureWithWaysOn() {
        WindowDriver ui("wave");
        const auto toFirstScreen = [&] { useMenu(ui, 5, "The first screen"); };
        toFirstScreen();
        QVERIFY(ui.plotsInSight().size() == 1 && !ui.shows("sidebar") && !ui.shows("sidePanel") && !ui.shows("banner"));
        QCOMPARE(ui.widget("firstScreen").findChildren<Slider*>().size(), 3);
        QVERIFY(ui.widget("firstScreen").rect().contains(ui.widget("showDashboard").geometry()));
        QVERIFY(warningsOf(ui.run()).empty() && ui.figure("plane").runs->note.empty());
        // GDA's eigenvalues are a pair whose product is (1 − η_x/10)(1 − η_y/10) + η_x η_y, so it circles until calmed.
        const auto radius = [&] {
            return judge({{.name = "spectral_radius"}}, "online-gda", ui.run()).conditions.at(0).value;
        };
        CHECK_NEAR(radius(), std::sqrt(0.98 * 0.98 + 0.04), 1e-9, 0);
        ui.drag("learner.online-gda.eta_x", "0.1");
        CHECK_NEAR(radius(), std::sqrt(0.99 * 0.98 + 0.02), 1e-9, 0);
        QVERIFY(ui.shows("firstScreen"));

        ui.click("openGallery");
        QVERIFY(ui.shows("galleryPage"));
        ui.press(Qt::Key_Escape);
        ui.click("takeCourse");
        QVERIFY(ui.textOf("stepTitle") == galleryScenario("saddles").steps[0].title && ui.shows("sidebar") &&
                !ui.shows("firstScreen"));
        toFirstScreen();
        ui.click("showDashboard");
        QVERIFY(ui.plotsInSight().size() >= 7 && !QSettings().value("firstScreen", true).toBool());
    }

    void aStillGameShowsNothingOfWindowsOrStopTests() {
        WindowDriver ui("bilinear", {"views=[\"dashboard\"]"});
        CHECK_MENTIONS(plainOf(ui.figure("plane").title), "Plane: f(x, y) and the paths");
        ui.press(Qt::Key_A);
        for (const char* absent :
             {"run.window", "run.delta", "regret", "variation", "stop", "warnings", "notice", "theorems"})
            QVERIFY2(!ui.shows(absent), absent);
        QVERIFY(ui.shows("distance") && ui.shows("eigenvalues") && ui.shows("algorithm"));
        QCOMPARE(plainText(ui.window.session().document.gameText().f), "x*y");
        ui.drag("params.drift", "0.5");
        QVERIFY(ui.shows("run.window") && ui.shows("regret") && !ui.shows("stop"));
        CHECK_MENTIONS(ui.figure("plane").title, "<i>F</i><sub>1,1</sub>");
        ui.click("addLearner");
        ui.choose("SODA");
        QVERIFY(ui.shows("run.delta") && ui.shows("stop") && ui.shows("theorems") && ui.shows("warnings"));
    }

    void aGameIsTypedFromNothing() {
        WindowDriver ui("wave");
        useMenu(ui, 0, "New game");
        QTest::keyClicks(ui.window.focusWidget(), "x1*y1 + x2*y2");
        ui.press(Qt::Key_Return);
        QVERIFY(ui.scenario().game.f == "x1*y1 + x2*y2" && ui.scenario().title.empty() &&
                ui.run().setup->traits().yCoordinates == 2);
        ui.click("editAbout");
        QTest::keyClicks(&ui.widget("titleEditor"), "On $x^2$");
        QTest::keyClicks(&ui.widget("notesEditor"), "Mine");
        ui.type("game.f", "x1*y2 + x2*y1");
        QVERIFY(ui.scenario().title == "On $x^2$" && ui.scenario().notes == "Mine" &&
                ui.window.windowTitle().startsWith("On x²"));
    }

    void aNewFormulaLeavesTheOldGameBehind() {
        WindowDriver ui("ridge-g1", {"game.where.u=x*x - drift"});
        ui.type("game.f", "x1*y1 + x2*y2");
        QVERIFY(!ui.shows("formulaProblem") && !ui.shows("game.where.u") && !ui.shows("params.drift"));
        QVERIFY(ui.scenario().title.empty() && ui.scenario().notes.empty() && ui.scenario().game.parts.size() == 1);
        ui.click("names");
        ui.choose("Remove all that");
        QVERIFY(ui.scenario().game.parts.empty() && ui.scenario().parameters.empty());
        ui.click("undo");
        ui.click("undo");
        QCOMPARE(ui.scenario().title, galleryScenario("ridge-g1").title);
    }

    void renamingAndRemovingLeaveTheRunAsItWas() {
        WindowDriver ui("ridge-g1", {"params.drift=-0.5"});
        const Points before = ui.run().traces[0].path->x;
        const auto edit = [&](const QString& name, const std::map<QString, QString>& fields,
                              const QString& button = "OK") {
            ui.click("names");
            ui.choose(name);
            fillForm(ui, fields, button);
        };
        edit("drift", {{"Name", "u"}});
        CHECK_MENTIONS(ui.textOf("formProblem"), "defined twice");
        fillForm(ui, {{"Name", "omega"}, {"Slider from", "-1"}});
        QCOMPARE(ui.scenario().parameters, (std::vector<Parameter>{{"omega", -0.5, -1, 3}}));
        edit("u", {{"Name", "v"}});
        edit("ω", {}, "Remove");
        edit("v", {}, "Remove");
        QVERIFY(ui.scenario().parameters.empty() && ui.scenario().game.parts.empty() &&
                ui.run().traces[0].path->x == before);
        edit("Add a parameter", {{"Name", "c"}, {"Value", "2"}});
        edit("Add a part", {{"Name", "p"}, {"Formula", "c*x"}});
        ui.type("game.f", "p*y");
        QVERIFY(ui.shows("params.c") && ui.shows("game.where.p"));
    }

    void learnersAndGhostsKeepTheirLooks() {
        WindowDriver ui("drifting-well", {"views=['regret', 'cost']"});
        for (const char* window : {"4", "16"}) {
            ui.click("pin");
            ui.type("run.window", window);
        }
        CHECK_MENTIONS(legendOn(ui),
                       "SODA; SODA-SFO; onlineGDmax; w = 8 (now 16); w = 4 (now 16); They play nearly the same points");
        for (PlotWidget* plot : ui.plotsInSight()) {
            for (const LegendEntry& entry : plot->plotLayout().legend)
                QVERIFY(entry.label.find("SODA") == std::string::npos);
        }
        const Style ghost = styleOf(ui.figure("regret"), "soda (w = 4)");
        ui.click("pins");
        ui.choose("Remove w = 8");
        ui.click("learnerMenu");
        ui.choose("Rename");
        fillForm(ui, {{"Name", "mine"}});
        ui.click("learnerMenu");
        ui.choose("Colour");
        ui.choose("olive");
        CHECK_MENTIONS(legendOn(ui), "mine; SODA-SFO; onlineGDmax; w = 4 (now 16)");
        const Style kept = styleOf(ui.figure("cost"), "mine (w = 4)");
        const Style named = ui.figure("cost").runs->entries.back().second;
        QVERIFY(kept.ink == ghost.ink && kept.ink == named.ink && kept.dash == named.dash &&
                styleOf(ui.figure("cost"), "mine").ink == Ink::Olive);
    }

    void aPathIsWholeFromItsStart() {
        WindowDriver ui("bilinear", {"run.rounds=9000", "pin=[{ \"learner.eta_x\" = 0.01 }]"});
        ui.press(Qt::Key_End);
        int trails = 0;
        for (const Curve& curve : ui.figure("plane").curves)
            trails += curve.kind == Curve::Kind::Trail && curve.points.front() == Vec2{1, 0} ? 1 : 0;
        QCOMPARE(trails, 3 + 1);
    }

    void aLearnerAtRestGetsNoArrow() {
        const auto arrowShows = [](const char* rounds) {
            WindowDriver ui("rotated-saddle", {rounds, "views=[\"plane\"]"});
            ui.press(Qt::Key_End);
            PlotWidget& plot = ui.plot("plane");
            plot.setOverlays(false, false);
            const QImage plain = plot.grab().toImage();
            plot.setOverlays(true, false);
            return plot.grab().toImage() != plain;
        };
        QVERIFY(arrowShows("run.rounds=10") && !arrowShows("run.rounds=60"));
    }

    void theWindowSaysWhenAGoalIsMet() {
        WindowDriver ui("why-gda-fails");
        for (int step = 1; step < 9; ++step) ui.press(Qt::Key_PageDown);
        const auto isMet = [&] { return ui.textOf("goalText").find("Goal met") != std::string::npos; };
        const QString slider = "learner.online-gda.eta_x";
        QVERIFY(!isMet());
        ui.drag(slider, "0.55");
        QVERIFY(isMet());
        ui.drag(slider, "0.65");
        QVERIFY(!isMet());
        ui.press(Qt::Key_PageDown);
        QVERIFY(!isMet());
        ui.click("answer");
        QVERIFY(isMet());

        ui.press(Qt::Key_S);
        for (const char* goal : {" and radius < 1", " and gradient_calls < 7"}) {
            ui.widget("goalField").setFocus();
            QTest::keyClick(&ui.widget("goalField"), Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(&ui.widget("goalField"), QString("x1 < 1") + goal);
            ui.press(Qt::Key_Return);
            if (QString(goal).contains("radius")) CHECK_MENTIONS(ui.textOf("bannerText"), "step 10, goal", "'radius'");
        }
        QVERIFY(!isMet());
        CHECK_MENTIONS(ui.textOf("goalText"), "gradient calls &lt; 7", "(200)");
        ui.click("nextLesson");
        ui.answer("Discard");
        QCOMPARE(ui.textOf("stepTitle"), galleryScenario("the-cures").steps[0].title);
    }

    void presentGivesTheMainPictureHalfOfTheScreen() {
        for (const char* name : {"what-phi-is", "matrix-games"}) {
            WindowDriver ui(name);
            ui.present({1280, 720});
            for (const LessonStep& step : galleryScenario(name).steps) {
                const QSize main = ui.widget(QString::fromStdString(step.layout.views.front())).size();
                QVERIFY2(2 * main.width() * main.height() >= ui.window.width() * ui.window.height() &&
                             ui.shows("stepFormula"),
                         step.title.c_str());
                ui.press(Qt::Key_PageDown);
            }
            ui.press(Qt::Key_F1);
            QVERIFY(dynamic_cast<QTextBrowser&>(ui.widget("helpText")).toPlainText().contains("The ridge"));
        }
    }
};

QTEST_MAIN(WindowStartTest)
#include "window_start_test.moc"
