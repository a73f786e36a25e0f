#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTableView>

#include "core/vector/classical.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/figures/views.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/session/opening.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Figure figureOf(const std::string& game, const std::string& view, const std::vector<std::string>& settings = {},
                int round = 30) {
    const Run run = solve(openScenario(game, settings).scenario);
    FigureCache cache;
    return buildView(withClassical(run, depthFor(*run.setup, {view})), view, round, cache).figures.front();
}

std::pair<int, int> dimensionsIn(WindowDriver& ui) {
    return {ui.run().setup->traits().xCoordinates, ui.run().setup->traits().yCoordinates};
}

QTableView& gridOf(WindowDriver& ui, const QString& name) {
    return *ui.widget("params." + name).findChild<QTableView*>();
}

void pasteInto(WindowDriver& ui, const QString& name, const QString& text) {
    QApplication::clipboard()->setText(text);
    QTableView& grid = gridOf(ui, name);
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(grid.model()->index(0, 0)).center());
    ui.press(Qt::Key_V, Qt::ControlModifier);
}

}  // namespace

class WindowVectorsTest : public QObject {
    Q_OBJECT

private slots:
    void aTriangleHasNamedCornersAndTheRightHeights() {
        const Figure figure = figureOf("rock-paper-scissors", "plane", {"params.drift=0"});
        QCOMPARE(figure.corners.size(), 3);
        QCOMPARE(figure.corners[1].label, "paper");
        // Φ is the best reply's winnings: 1 against a pure choice, ½ halfway to the centre, and 0 there.
        const Vec2 centre = {0, figure.corners[0].point[1] / 3};
        CHECK_NEAR(figure.field->at(centre), 0, 0, 0.02);
        for (const Corner& corner : figure.corners) {
            CHECK_NEAR(figure.field->at(corner.point), 1, 0, 1e-9);
            CHECK_NEAR(figure.field->at({corner.point[0] / 2, (corner.point[1] + centre[1]) / 2}), 0.5, 0, 1e-9);
        }
    }

    void aLargeSimplexIsStackedToOne() {
        const Figure figure = figureOf("random-matrix", "trajectory");
        QCOMPARE(std::ranges::count(figure.curves, Curve::Kind::Area, &Curve::kind), 20);
        QCOMPARE(std::ranges::count_if(figure.curves, [](const Curve& curve) { return !curve.legend.empty(); }), 8);
        for (const Interval& top : figure.curves.back().band) CHECK_NEAR(top.high, 1, 1e-12, 0);
        CHECK_NEAR(figure.curves.front().points[0][1], 0.05, 1e-15, 0);
    }

    void aSliceGoesThroughTheLearnerAndSaysSo() {
        for (const char* game : {"fifty-dimensions", "random-matrix"}) {
            const Run run = solve(openScenario(game).scenario);
            for (const char* coordinates : {"unset", "[7, 3]"}) {
                const Figure figure = figureOf(game, "plane", {std::string("view.plane.x_coordinates=") + coordinates});
                CHECK_MENTIONS(figure.title, "Slice", "through");
                const Vec2 learner = figure.tracks[0].stops[0].point;
                const auto [lowest, highest] = std::ranges::minmax(figure.field->values);
                CHECK_NEAR(figure.field->at(learner), (*run.traces[0].scores)[29].phi, 0, 0.01 * (highest - lowest));
                if (coordinates[0] == '[') QCOMPARE(learner[0], run.traces[0].path->x.coordinate(29, 6));
                QCOMPARE(figure.x.name, coordinates[0] == '[' ? "x7" : "x_direction_1");
            }
        }
        CHECK_MENTIONS(refusalOf([] { openScenario("random-matrix", {"view.plane.x_coordinates=[1, 21]"}); }),
                       "no coordinate 21");
    }

    void manyCoordinatesAreAHeatMap() {
        const Figure figure = figureOf("fifty-dimensions", "trajectory");
        QVERIFY(figure.field->isTiled && figure.field->ys.size() == 50 && figure.curves.empty());
        QCOMPARE(figure.field->at({30, 12}),
                 solve(openScenario("fifty-dimensions").scenario).traces[0].path->x.coordinate(29, 11));
    }

    void theRegretViewOpensOnTheGapWhereRepliesTie() {
        const Figure tied = figureOf("worst-loss", "regret", {"params.epsilon=0", "run.max_inner=50"});
        QCOMPARE(tied.y.name, "duality_gap");
        CHECK_MENTIONS(tied.tag, "no ∇Φ");
        QCOMPARE(figureOf("worst-loss", "regret").y.name, "regret");
        CHECK_MENTIONS(figureOf("robust-regression", "classical").message, "cannot be computed", "not convex in x");
    }

    void theLowerBoundIsDrawn() {
        WindowDriver ui("lower-bound");
        QCOMPARE(ui.endOf("regret", "lower bound"), 1000.0 / 64);
        ui.type("params.a", "0.5");
        ui.type("run.window", "5");
        QCOMPARE(ui.endOf("regret", "lower bound"), 10);
        CHECK_NEAR(ui.endOf("regret", "soda"), 20, 0.1, 0);
    }

    void aClickInATriangleStartsThere() {
        WindowDriver ui("rock-paper-scissors");
        PlotWidget& plot = ui.plot("plane");
        const Vec2 top = plot.figure().corners[0].point;
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.positionOf({0, 0.8 * top[1]}).toPoint());
        ui.settle();
        CHECK_NEAR(ui.scenario().run.x0.at(0), 0.8, 0, 0.02);
        CHECK_NEAR(ui.scenario().run.x0.at(2), 0.1, 0, 0.02);
        CHECK_NEAR(ui.endOf("regret", "online-gda"), ui.run().traces[1].classical->rounds.back().dualityGap, 0, 0);
    }

    void aMatrixIsTypedIntoAndPasted() {
        WindowDriver ui("matching-pennies");
        QTableView& grid = gridOf(ui, "A");
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(grid.model()->index(1, 0)).center());
        for (const Qt::Key key : {Qt::Key_Minus, Qt::Key_1, Qt::Key_Slash, Qt::Key_4, Qt::Key_Return}) ui.press(key);
        ui.settle();
        QVERIFY(ui.scenario().parameters[1].array->entries == (std::vector{1.0, -1.0, -0.25, 1.0}));

        const Scenario before = ui.scenario();
        pasteInto(ui, "A", "1\t2\n3");
        QVERIFY(ui.scenario() == before);
        const auto saysRagged = [](const QLabel* label) {
            return label->isVisible() && label->text().contains("ragged");
        };
        QVERIFY(std::ranges::any_of(ui.widget("params.A").findChildren<QLabel*>(), saysRagged));
        pasteInto(ui, "A", "[0 1 -1 2; -1 0 1 0; 1 -1 0 0]");
        QCOMPARE(dimensionsIn(ui), std::pair(3, 4));
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.scenario() == before);
    }

    void rockPaperScissorsCanBeTypedFromAnyGame() {
        WindowDriver ui("bilinear");
        ui.type("game.f", "x' A y");
        ui.click("addArray");
        QCOMPARE(dimensionsIn(ui), std::pair(3, 3));
        pasteInto(ui, "A", "array([[ 0,  1, -1],\n       [-1,  0,  1],\n       [ 1, -1,  0]])");
        for (const char* button : {"moreGame", "x simplex", "y simplex"}) ui.click(button);
        ui.type("game.x_labels", "rock, paper, scissors");
        QCOMPARE(ui.figure("plane").corners.at(2).label, "scissors");
        CHECK_NEAR(ui.run().setup->constants().ell, std::sqrt(3), 1e-14, 0);

        ui.type("game.y_size", "5");
        QVERIFY(ui.scenario().parameters.back().array->shape == (ArrayShape{3, 5}));
        ui.type("game.f", "x' A y + y7");
        CHECK_MENTIONS(ui.textOf("formulaProblem"), "a vector of 7");
        ui.type("game.f", "x1*y7");
        QCOMPARE(dimensionsIn(ui), std::pair(3, 7));
    }

    void aSliceIsChosenFromTheMenu() {
        WindowDriver ui("robust-regression");
        ui.openViewMenu("plane");
        for (const char* entry : {"Slice x along", "A coordinate up", "income"}) ui.choose(entry);
        QCOMPARE(ui.figure("plane").x.title, "consumption");
        QCOMPARE(ui.figure("plane").y.title, "income");
    }
};

QTEST_MAIN(WindowVectorsTest)
#include "window_vectors_test.moc"
