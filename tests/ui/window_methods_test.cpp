#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTemporaryDir>

#include "core/run/stability.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/figures/views.h"
#include "ui/panels/side_panel/algorithm_tab.h"
#include "ui/session/opening.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

QPlainTextEdit& editorOf(WindowDriver& ui, const QString& key) {
    return *ui.widget(key).findChild<QPlainTextEdit*>();
}

void typeLines(WindowDriver& ui, const QString& key, const QStringList& lines) {
    QPlainTextEdit& editor = editorOf(ui, key);
    editor.setFocus();
    QTest::keyClick(&editor, Qt::Key_A, Qt::ControlModifier);
    for (const QString& line : lines) {
        QTest::keyClicks(&editor, line);
        QTest::keyClick(&editor, Qt::Key_Return);
    }
    ui.settle();
}

void awaitProblem(WindowDriver& ui, const std::string& part) {
    WindowDriver::waitFor(
        [&] { return ui.shows("formulaProblem") && ui.textOf("formulaProblem").find(part) != std::string::npos; },
        "the message");
}

const Curve& curveOf(const Figure& figure, const std::string& name) {
    const auto found = std::ranges::find(figure.curves, name, &Curve::name);
    if (found == figure.curves.end()) throw std::runtime_error("no curve " + name);
    return *found;
}

Figure figureOf(const Scenario& scenario, const std::string& view, int round) {
    FigureCache cache;
    return buildView(solve(scenario), view, round, cache).figures.front();
}

}  // namespace

class WindowMethodsTest : public QObject {
    Q_OBJECT

private slots:
    void sodaIsCopiedGivenMomentumAndDragged() {
        WindowDriver ui("drifting-well", {R"(learner=[{ eta_x = 0.05, eta_y = 0.3 }])", "run.rounds=40"});
        ui.click("learnerMenu");
        ui.choose("Copy and change");
        const auto pathOf = [&](std::size_t learner) { return *ui.run().traces.at(learner).path; };
        QVERIFY(ui.run().setup->plans.at(1).rule.program && pathOf(1).x == pathOf(0).x);

        typeLines(ui, "method.my-soda.rule",
                  {"m = beta*m + grad_x(x, y)", "x = x - eta_x*m", "y = proj_y(y + eta_y*grad_y(x, y))"});
        awaitProblem(ui, "Line 1, column 5: unknown name 'beta'");
        QCOMPARE(editorOf(ui, "method.my-soda.rule").extraSelections().at(0).cursor.selectedText(), "beta");
        QVERIFY(ui.run().traces.size() == 2);  // the last good run stays
        ui.click("addSlider");
        awaitProblem(ui, "m has no value yet");
        ui.click("addMemory");
        QVERIFY(!ui.shows("formulaProblem") && ui.scenario().methods.at(0)->spec.start == "m = 0");

        ui.drag("learner.2.beta", "0");
        QVERIFY(pathOf(1).x == pathOf(0).x && pathOf(1).gradientCalls == pathOf(0).gradientCalls);
        ui.drag("learner.2.beta", "0.5");
        QVERIFY(pathOf(1).worst() == Status::Converged && pathOf(1).iterations < pathOf(0).iterations);

        const QTemporaryDir folder;
        ui.click("export");
        for (const char* entry : {"Picture", "Dashboard"}) ui.choose(entry);
        const Scenario reopened = openScenario(ui.exportTo(folder.filePath("race.png")).toStdString(), {}).scenario;
        QVERIFY(reopened.methods == ui.scenario().methods && solve(reopened).traces[1].path->x == pathOf(1).x);

        ui.click("removeMethod");
        QVERIFY(ui.scenario().methods.empty() && ui.run().traces.size() == 1);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        CHECK_MENTIONS(editorOf(ui, "method.my-soda.rule").toPlainText().toStdString(), "beta*m");
    }

    void aDraftIsTakenOnceAnotherFieldMendsIt() {
        WindowDriver ui("bilinear", {"method.mine.rule=x = x", R"(learner=[{ algorithm = "mine" }])", "run.x0=0"});
        typeLines(ui, "method.mine.rule", {"x = x + step"});
        awaitProblem(ui, "step");
        typeLines(ui, "method.mine.start", {"step = 0.25"});
        QVERIFY(!ui.shows("formulaProblem"));
        QCOMPARE(ui.run().traces[0].path->x[4][0], 1);
    }

    void theAlgorithmTabStepsThroughTheLinesBothWays() {
        WindowDriver ui("bilinear", {"method.mine.rule=a = 2*x  # twice\nb = a + 1\nx = b/4\ny = y",
                                     R"(learner=[{ algorithm = "mine", steps = 2 }])", "run.x0=1"});
        ui.press(Qt::Key_A);
        const auto& tab = dynamic_cast<AlgorithmTab&>(ui.widget("algorithmTab"));
        const auto live = [&] {
            const auto line = std::ranges::find_if(tab.code().lines, &CodeLine::live);
            return line->rule == nullptr ? "" : line->rule->statement.names[0].first + " " + line->numbers;
        };
        const std::vector<std::string> expected = {"a 2", "b 3", "x 0.75", "y", "a 1.5", "b 2.5", "x 0.625"};
        for (const std::string& line : expected) {
            ui.press(Qt::Key_Right);
            QVERIFY2(live().starts_with(line), live().c_str());
        }
        for (std::size_t i = expected.size() - 1; i-- > 0;) {
            ui.press(Qt::Key_Left);
            QVERIFY2(live().starts_with(expected[i]), live().c_str());
        }
        QCOMPARE(tab.code().reason, "twice");
    }

    void learnersAreAddedByFamilyAndTakeSchedules() {
        WindowDriver ui("bilinear", {R"(learner=[{ algorithm = "online-gda" }])"});
        ui.click("addLearner");
        ui.choose("Adaptive steps");
        ui.choose("Adam");
        QVERIFY(ui.scenario().learners.at(1).algorithm->key == "adam" && ui.shows("learner.2.beta1"));
        ui.type("learner.2.eta_x", "0.1/sqrt(t)");
        QCOMPARE(ui.run().setup->plans[1].schedules.at({}, 4, 1, 4).first, 0.05);
        QCOMPARE(ui.widget("learner.2.eta_x").findChild<QLineEdit*>()->text(), "0.1/sqrt(t)");
        ui.type("learner.2.eta_x", "0.1");
        ui.drag("learner.2.eta_x", "0.2");
        QVERIFY(!ui.run().setup->plans[1].schedules.isAny());
    }

    void eigenvaluesMoveAsAStepIsDragged() {
        WindowDriver ui("bilinear", {R"(learner=[{ algorithm = "online-gda", eta_x = 0.1, eta_y = 0.1 }])",
                                     R"(views=["eigenvalues"])"});
        CHECK_NEAR(curveOf(ui.figure("eigenvalues"), "online-gda").points.at(0)[1], 0.1, 1e-11, 0);
        ui.drag("learner.1.eta_x", "0.4");
        CHECK_NEAR(curveOf(ui.figure("eigenvalues"), "online-gda").points.at(0)[1], 0.2, 1e-11, 0);
    }

    void thePlaneMarksEquilibriaByKind() {
        const Figure figure = figureOf(gameOf("(x^2 - 1)^2 - y^2"), "plane", 9);
        QCOMPARE(curveOf(figure, "local-nash").points.size(), 2);
        QCOMPARE(curveOf(figure, "neither").points, (std::vector<Vec2>{{0, 0}}));
    }

    void theDistanceAndTheGradientGrowByTheRadius() {
        std::vector<std::string> settings = {"learner.algorithm=online-gda",
                                             "learner.eta_x=0.1",
                                             "learner.eta_y=0.1",
                                             "run.window=1",
                                             "run.x0=0.5",
                                             "run.rounds=21"};
        CHECK_NEAR(figureOf(gameOf("x*y", settings), "distance", 1).curves.at(0).points.back()[1],
                   0.5 * std::pow(1.01, 10), 1e-12, 0);
        CHECK_MENTIONS(figureOf(gameOf("x + y", settings), "distance", 1).message, "No stationary point");
        // The learner stays at (0.5, 0), and the equilibrium is at (t/100, 0).
        settings.emplace_back("method.online-gda.rule=x = x");
        CHECK_NEAR(figureOf(gameOf("(x - t/100)^2 - y^2", settings), "distance", 1).curves.at(0).points.back()[1], 0.29,
                   1e-12, 0);
        settings.emplace_back("view.distance.show=gradient");
        CHECK_NEAR(figureOf(gameOf("(x - t/100)^2 - y^2", settings), "distance", 1).curves.at(0).points.back()[1], 0.58,
                   1e-12, 0);
    }

    void aSweepOfTheRadiusDrawsTheEdgeOfStability() {
        // Extragradient on xy is stable up to η_x·η_y = 1.
        WindowDriver ui(
            "bilinear",
            {R"(learner=[{ algorithm = "extragradient" }])", "run.rounds=5", "sweep.measure=spectral_radius",
             R"(sweep.vary=["learner.eta_x=0.5:2:16", "learner.eta_y=0.5:2:16"])", R"(views=["sweep"])"});
        const Curve& edge = curveOf(ui.figure("sweep"), "edge of stability");
        QVERIFY(edge.points.size() > 30);
        for (const Vec2& point : edge.points) CHECK_NEAR(point[0] * point[1], 1, 0.02, 0);
    }

    void autoStepsWorkOnTheGamesThatARuleIsMeantFor_data() {
        QTest::addColumn<QString>("games");
        const auto add = [](const char* method, const char* games) { QTest::newRow(method) << games; };
        for (const char* method : {"online-gda", "alternating-gda", "momentum", "adam", "optimistic-adam"})
            add(method, "rotated-saddle");
        add("tiada", "tiada rotated-saddle");
        for (const char* method : {"lookahead", "anchored-extragradient", "averaged-gda", "alternating-momentum",
                                   "consensus", "symplectic", "competitive"})
            add(method, "bilinear dirac-gan");
        for (const char* method : {"extragradient", "optimistic-gda"}) add(method, "bilinear");
        add("follow-the-ridge", "ridge-g1 ridge-g3");
        add("optimistic-weights", "matching-pennies rock-paper-scissors");
    }

    void autoStepsWorkOnTheGamesThatARuleIsMeantFor() {
        QFETCH(QString, games);
        for (const QString& game : games.split(' ')) {
            // Its ℓ is set by the corners of its range, so its steps are short for the flat centre.
            const int rounds = game == "dirac-gan" ? 3000 : 1000;
            std::vector<std::string> settings = {
                fmt::format(R"(learner=[{{ algorithm = "{}" }}])", QTest::currentDataTag()),
                fmt::format("run.rounds={}", rounds)};
            if (game == "rock-paper-scissors") settings.emplace_back("params.drift=0");
            const Run run = solve(openScenario(game.toStdString(), settings).scenario);
            const Path& path = *run.traces[0].path;
            const auto found = equilibriaOf(*run.setup->problem, path.window, rounds, Thoroughness::Full, {});
            const auto distanceIn = [&](int row) {
                return distanceToNearest(*found, path.x.whole(row), path.y.whole(row));
            };
            QVERIFY2(distanceIn(rounds) < 0.1 * distanceIn(0),
                     qPrintable(game + " " + QString::number(distanceIn(rounds) / distanceIn(0))));
        }
    }

    void theMeanOfMultiplicativeWeightsFindsTheEquilibrium() {
        const Run run =
            solve(openScenario("rock-paper-scissors", {R"(learner=[{ algorithm = "multiplicative-weights" }])",
                                                       "run.rounds=2000", "params.drift=0"})
                      .scenario);
        double sum = 0;
        for (int row = 0; row < 2000; ++row) sum += run.traces[0].path->x[row][0];
        CHECK_NEAR(sum / 2000, 1.0 / 3, 0, 0.03);
    }
};

QTEST_MAIN(WindowMethodsTest)
#include "window_methods_test.moc"
