#include <fmt/core.h>
#include <sstream>

#include "core/measures/tables.h"
#include "core/run/classical_run.h"
#include "core/sweep/sweep_results.h"
#include "core/vector/form.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// The learner stands still, so that every measure has a closed form.
Run standing(const std::string& toml, std::vector<std::string> assignments = {}) {
    assignments.insert(assignments.begin(),
                       {"run.classical=true", "run.variation=false", "run.window=1", "run.rounds=3",
                        R"(learner=[{algorithm="online-gda", eta_x=1e-300, eta_y=1e-300}])"});
    return simulate(gameFrom(toml, assignments));
}

Classical lastOf(const Run& run) {
    return run.traces[0].classical->rounds.back();
}

/// How far the value of a game that stands still is from f at the start.
double valueGapOf(const Run& run) {
    return lastOf(run).dynamicNeRegret / run.setup->rounds;
}

std::string matrixGame(const std::string& matrix, int rows, int columns) {
    return fmt::format("f = \"x' {} y\"\nx_simplex = {}\ny_simplex = {}", matrix, rows, columns);
}

}  // namespace

class ClassicalTest : public QObject {
    Q_OBJECT

private slots:
    void smallMatrixGamesHaveTheirValues() {
        // With no saddle point, [[a, b], [c, d]] is worth (ad − bc)/(a + d − b − c). The start is the first corner.
        const std::vector<std::string> corner = {"run.x0=[1, 0]", "run.y0=[1, 0]"};
        CHECK_NEAR(valueGapOf(standing(matrixGame("[[3, -1], [-2, 1]]", 2, 2), corner)), 3 - 1.0 / 7, 1e-14, 0);
        CHECK_NEAR(valueGapOf(standing(matrixGame("[[4, 5], [1, 2]]", 2, 2), corner)), 4 - 2, 1e-14, 0);
        CHECK_NEAR(valueGapOf(standing(matrixGame("(1e-9*[[3, -1], [-2, 1]])", 2, 2), corner)), 1e-9 * (3 - 1.0 / 7),
                   1e-13, 0);
        // A diagonal game is worth 1/Σ(1/d), and the uniform start pays Σd/9.
        CHECK_NEAR(valueGapOf(standing(matrixGame("[[1, 0, 0], [0, 2, 0], [0, 0, 4]]", 3, 3))), 7.0 / 9 - 4.0 / 7,
                   1e-13, 0);
        // Repeated rows and a dominated column change nothing.
        CHECK_NEAR(valueGapOf(standing(matrixGame("[[3, -1, -5], [-2, 1, -5], [3, -1, -5]]", 3, 3),
                                       {"run.x0=[1, 0, 0]", "run.y0=[1, 0, 0]"})),
                   3 - 1.0 / 7, 1e-14, 0);
        // A skew-symmetric game is fair, and so is every sum of them. x = y pays 0.
        const Run fair = standing(matrixGame("(randn(1, 40, 40) - randn(1, 40, 40)')", 40, 40));
        QVERIFY(lastOf(fair).dynamicNeRegret < 1e-13 && lastOf(fair).neRegret < 1e-13 && lastOf(fair).dualityGap > 0.1);
    }

    void aChangingMatrixGameMatchesItsDefinitions() {
        // Rounds 1 and 2 are [[3, −1], [−2, 1]] and [[0, 2], [1, 0]], worth 1/7 and 2/3. Their sum [[3, 1], [−1, 1]] is
        // worth 1.
        const Classical last = lastOf(standing(matrixGame("if(t == 1, [[3, -1], [-2, 1]], [[0, 2], [1, 0]])", 2, 2),
                                               {"run.rounds=2", "run.x0=[1, 0]", "run.y0=[0.75, 0.25]"}));
        const double loss = 2 + 0.5;
        CHECK_NEAR(last.dualityGap, 2 - 0.5, 1e-14, 0);
        CHECK_NEAR(last.regretX, loss + 0.5, 1e-14, 0);
        CHECK_NEAR(last.regretY, 3 - loss, 1e-14, 0);
        CHECK_NEAR(last.neRegret, loss - 1, 1e-14, 0);
        CHECK_NEAR(last.dynamicNeRegret, loss - 1.0 / 7 - 2.0 / 3, 1e-14, 0);
    }

    void bilinearGamesOnBoxesAndBallsHaveTheirValues() {
        // The maximum over y is a norm of x − c, so the value is a distance from c to X. f is 0 at the start.
        const std::string f = "f = \"(x - [3, -4, 0.5])' y\"\nx_size = 3\ny_size = 3\n";
        CHECK_NEAR(valueGapOf(standing(f + "x_box = [-1, 1]\ny_box = [-1, 1]")), 5, 1e-14, 0);
        CHECK_NEAR(valueGapOf(standing(f + "x_box = [-1, 1]\ny_ball = { center = 0, radius = 1 }")), std::sqrt(13),
                   1e-10, 0);
        CHECK_NEAR(valueGapOf(standing(f + "x_simplex = 3\ny_box = [-2, 2]")), 13, 1e-14, 0);
    }

    void aConvexConcaveGameMatchesItsDefinitions() {
        // For each of 20 coordinates, f_t = (x − t)²/2 + xy − y²/2 at x = y = 1. Round t is worth t²/4.
        const Classical last = lastOf(standing(
            "f = \"norm(x - t)^2/2 + x' y - y' y/2\"\nx_size = 20\nx_range = [-9, 9]\ny_size = 20\ny_box = [-9, 9]",
            {"run.x0=1", "run.y0=1"}));
        const double loss = 0.5 + 1 + 2.5;
        CHECK_NEAR(last.dualityGap, 20 * (2.5 - 2), 1e-12, 0);
        CHECK_NEAR(last.regretX, 20 * (loss - 4), 0, 1e-11);
        CHECK_NEAR(last.regretY, 0, 0, 1e-11);
        CHECK_NEAR(last.neRegret, 20 * (loss - 4), 0, 1e-11);
        CHECK_NEAR(last.dynamicNeRegret, 20 * (loss - 3.5), 1e-12, 0);
        // From elsewhere, with walls: x stops at 0.5, so y = 0.5 and round t is worth (t − ½)²/2 + 1/8.
        const Classical walled = lastOf(standing(
            "f = \"norm(x - t)^2/2 + x' y - y' y/2\"\nx_size = 20\nx_range = [-0.5, 0.5]\ny_size = 20\ny_box = [-9, 9]",
            {"run.y0=-1"}));
        CHECK_NEAR(walled.regretX, 20 * (5.5 - 1.375), 1e-12, 0);
        CHECK_NEAR(walled.regretY, 20 * 1.5, 1e-12, 0);
        CHECK_NEAR(walled.neRegret, 20 * (5.5 - 4.75), 1e-10, 0);
        CHECK_NEAR(walled.dynamicNeRegret, 20 * (5.5 - 4.75), 1e-10, 0);
    }

    void theWorstOfSeveralLossesIsTheSmallestBall() {
        const std::string sets = "\nx_size = 3\nx_range = [-2, 2]\ny_simplex = 3";
        // The unit vectors lie √(2/3) from their centre, and 1 from the start.
        CHECK_NEAR(valueGapOf(standing("f = \"y' (x' x - 2x + 1)\"" + sets)), 1 - 2.0 / 3, 1e-10, 0);
        CHECK_NEAR(
            valueGapOf(standing("f = \"y' [norm(x - [1, 0, 0]), norm(x - [0, 1, 0]), norm(x - [0, 0, 1])]\"" + sets)),
            1 - std::sqrt(2.0 / 3), 1e-9, 0);
    }

    void upToTwoDimensionsTheSearchIsGlobal() {
        // The deeper well is at x = −1, where f's part in x is −1. Its part in y peaks at 1.
        const Classical line =
            lastOf(standing("f = \"(x^2 - 1)^2 - exp(-40*(x + 1)^2) + cos(3y)\"\nx_range = [-2, 2]\ny_box = [-0.5, 2]",
                            {"run.x0=1", "run.y0=1"}));
        CHECK_NEAR(line.dualityGap, 2 - std::cos(3), 1e-12, 0);
        CHECK_NEAR(line.regretX, 3, 1e-12, 0);
        CHECK_NEAR(line.neRegret, 3 * std::abs(std::cos(3)), 1e-12, 0);
        // min max is 1, at x = 0, while max min is 0.
        CHECK_NEAR(valueGapOf(standing("f = \"(x - y)^2\"\nx_box = [-1, 1]\ny_box = [-1, 1]")), 1, 1e-10, 0);
        const Run plane = standing(
            "f = \"|x1 - 0.3| + sin(3 x2) - |y1 - x1| + cos(4 y2)\"\nx_range = [[-1, 1], [-1, 1]]\ny_box = [[-1, 1], "
            "[-1, 1]]");
        CHECK_NEAR(valueGapOf(plane), 1.3, 1e-7, 0);
        CHECK_NEAR(lastOf(plane).dualityGap, 1.3 + 0.3, 1e-9, 0);
    }

    void withNoAdversaryTheyAreThoseOfOnlineLearning() {
        const Classical last = lastOf(standing("f = \"norm(x - t)^2\"\nx_size = 3\nx_range = [-9, 9]"));
        CHECK_NEAR(last.regretX, 3 * (14 - 2), 1e-13, 0);
        CHECK_NEAR(last.dynamicNeRegret, 3 * 14, 1e-13, 0);
        CHECK_NEAR(last.regretY, 0, 0, 1e-12);
    }

    void whatCannotBeComputedIsEmptyAndSaysWhy() {
        const Run run =
            standing("f = \"sum(cos(3x)) + x' y - y' y\"\nx_size = 3\nx_range = [-2, 2]\ny_size = 3\ny_box = [-1, 1]");
        QVERIFY(std::isnan(lastOf(run).dualityGap) && std::isnan(lastOf(run).regretY));
        CHECK_MENTIONS(warningsOf(run).back().text, "classical measures are left empty", "not convex in x");
        CHECK_MENTIONS(warningsOf(standing("f = \"x^2 + 1/y\"\nx_range = [-1, 1]\ny_box = [-1, 2]")).back().text,
                       "undefined or unbounded");
        const Run kinked = standing("f = \"norm(x - rand(1, 30), 1)\"\nx_size = 30\nx_range = [-2, 2]");
        QVERIFY(std::isnan(lastOf(kinked).dualityGap));
        CHECK_MENTIONS(warningsOf(kinked).back().text, "round 1", "corners");
    }

    void theirColumnsComeLastAndOnlyWhenAsked() {
        const auto headerOf = [](const Scenario& scenario) {
            std::ostringstream table;
            writeRoundsCsv(simulate(scenario), table);
            return table.str().substr(0, table.str().find('\n'));
        };
        const std::string usual = headerOf(gameOf("x*y", {"run.rounds=2"}));
        QVERIFY(usual.ends_with(",status"));
        QCOMPARE(headerOf(gameOf("x*y", {"run.rounds=2", "run.classical=true"})),
                 usual + ",duality_gap,regret_x,regret_y,ne_regret,dynamic_ne_regret");
    }

    void aSweepComputesThemUnasked() {
        Scenario scenario =
            standing(matrixGame("(a*[[3, -1], [-2, 1]])", 2, 2) + "\n[params]\na = 1",
                     {"run.x0=[1, 0]", "run.y0=[1, 0]", "sweep.vary=params.a=1,2", "sweep.measure=ne_regret"})
                .setup->scenario;
        scenario.run.classical = false;
        SweepResults results{SweepPlan(scenario)};
        results.fill({});
        CHECK_NEAR(results.summary(results.plan().measure)[0][1].mean, 2 * 3 * (3 - 1.0 / 7), 1e-13, 0);
    }

    void noLearnerBeatsTheLowerBound() {
        constexpr double floor = 0.25 * 3000 / 64;  // a²T/w²
        const Run run = solve(gameOf(
            "x^2/2 + 0.5*randsign(1)*x + x*y - y^2/2",
            {"run.rounds=3000", "run.delta=0.001",
             R"(learner=[{}, {algorithm="online-gdmax"}, {algorithm="soda-sfo", sigma=0}, {algorithm="online-gda"},
                                                  {algorithm="extragradient", steps=5}, {algorithm="optimistic-gda", steps=2}])"}));
        QCOMPARE(surpriseOf(*run.setup->problem->formula()), 0.25);
        for (const Trace& trace : run.traces) QVERIFY(trace.scores->back().regret >= floor);
        CHECK_NEAR(run.traces[0].scores->back().regret, 2 * floor, 0.06, 0);
        for (const char* f : {"randsign(1)*x^2", "randsign(1)*x*y", "rand(1)*x", "(randn(1) + sign(randn(1)))*x"})
            QCOMPARE(surpriseOf(*prepare(gameOf(f))->problem->formula()), 0);
    }
};

QTEST_APPLESS_MAIN(ClassicalTest)
#include "classical_test.moc"
