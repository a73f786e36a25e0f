#include <fmt/core.h>
#include <QTemporaryDir>
#include <complex>
#include <sstream>

#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/problem/kinds.h"
#include "core/scenario/codec.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/solver/dense.h"
#include "core/support/files.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const std::string everyLearner = R"(learner=[{}, {order="simultaneous"}, {algorithm="soda-sfo", sigma=0.05},
    {algorithm="soda-sfo", sigma=0.05, noise="bounded"}, {algorithm="online-gdmax"}, {algorithm="online-gda"},
    {algorithm="extragradient", steps=2}, {algorithm="optimistic-gda"}])";

const std::string rockPaperScissors =
    "f = \"x' A y\"\nx_simplex = 3\ny_simplex = 3\nx_labels = [\"rock\", \"paper\", \"scissors\"]\n[params]\nA = [[0, "
    "1, -1], [-1, 0, 1], [1, -1, 0]]\n";

std::vector<double> projected(const Set& set, std::vector<double> point) {
    set.projectInPlace(point);
    return point;
}

std::string roundsOf(const Run& run) {
    std::ostringstream table;
    writeRoundsCsv(run, table);
    return table.str();
}

}  // namespace

class VectorGameTest : public QObject {
    Q_OBJECT

private slots:
    void projectionsOntoASimplexAreRight() {
        QVERIFY(projected(Set::simplex(3), {2, 0, -1}) == (std::vector<double>{1, 0, 0}));
        QVERIFY(projected(Set::simplex(3), {1, 0.5, -1}) == (std::vector{0.75, 0.25, 0.0}));
        QVERIFY(projected(Set::simplex(4), {1e30, 1e30, 0, 5}) == (std::vector{0.5, 0.5, 0.0, 0.0}));
        QVERIFY(std::isnan(projected(Set::simplex(3), {1, undefined, 0})[0]));
        // p is the projection of z exactly if it is in the set, and no corner lies at an acute angle to z − p.
        std::mt19937 random(1);
        std::normal_distribution<double> normal;
        for (int size = 2; size <= 100; ++size) {
            const Coordinates z = Coordinates::NullaryExpr(size, [&] { return normal(random) / (1 + size % 7); });
            const Coordinates p = asCoordinates(projected(Set::simplex(size), {z.begin(), z.end()}));
            CHECK_NEAR(p.sum(), 1, 1e-14, 0);
            QVERIFY(p.minCoeff() >= 0 && (z - p).maxCoeff() <= (z - p).dot(p) + 1e-14);
        }
    }

    /// On Σ d_k x_k y_k, each pair x_k + i·y_k is multiplied by a complex number of its own in each step.
    void aDiagonalBilinearGameRotates() {
        std::vector<double> diagonal;
        for (int k = 1; k <= 100; ++k) diagonal.push_back(k / 50.0);
        const Run run = solve(gameFrom(
            "f = \"x' (d .* y)\"\nx_size = 100\nx_range = [-1, 1]\ny_size = 100\ny_range = [-1, 1]\n[params]\nd = " +
                tomlText(Value::ofNumbers(diagonal)),
            {"run.rounds=40", "run.window=1", "run.x0=1", "run.y0=0.5",
             R"(learner=[{algorithm="online-gda"}, {algorithm="extragradient"}])", "learner.eta_x=0.1",
             "learner.eta_y=0.1"}));
        for (int k = 0; k < 100; ++k) {
            const double h = 0.1 * diagonal[k];
            for (const auto& [learner, factor] :
                 {std::pair(0, std::complex(1.0, h)), std::pair(1, std::complex(1 - h * h, h))}) {
                const std::complex end = std::complex(1.0, 0.5) * std::pow(factor, 40);
                CHECK_NEAR(run.traces[learner].path->x.coordinate(40, k), end.real(), 0, 1e-12);
                CHECK_NEAR(run.traces[learner].path->y.coordinate(40, k), end.imag(), 0, 1e-12);
            }
        }
        QVERIFY(run.setup->constants().survey.curvaturesAreExact && !run.setup->constants().stronglyConcave);
        CHECK_NEAR(run.setup->constants().ell, 2, 1e-14, 0);
    }

    /// A list of one entry more than is needed sends a game to the other engine.
    void bothEnginesGiveTheReferenceRuns() {
        for (const std::string& name : referenceNames()) {
            const Scenario plain = reference(name, {"run.rounds=40"});
            Scenario listed = plain;
            listed.game.f = "sum([" + plain.game.f + ", 0])";
            const std::vector<Row> expected = rowsOf(roundsOf(simulate(plain)));
            const std::vector<Row> rows = rowsOf(roundsOf(simulate(listed)));
            QCOMPARE(rows.size(), expected.size());
            for (std::size_t i = 0; i < rows.size(); ++i) {
                QCOMPARE(rows[i].at("iterations"), expected[i].at("iterations"));
                for (const char* key : {"x1", "y1", "loss", "phi", "regret", "r_avg", "v_x"})
                    CHECK_NEAR(std::stod(rows[i].at(key)), std::stod(expected[i].at(key)), key[0] == 'v' ? 2e-2 : 1e-8,
                               1e-9);
            }
        }
    }

    void everyLearnerKeepsToItsSetsAndReplays() {
        const std::vector<std::string> sets = {"_box=[-0.2, 0.3]", "_ball={center=0.1, radius=0.3}", "_simplex=5"};
        for (std::size_t i = 0; i < sets.size(); ++i) {
            const Run run =
                solve(gameFrom("f = \"norm(x - randn(1, 5))^2 + x' y - norm(y - sin(t))^2\"\nx_size = 5\ny_size = 5",
                               {"game.x" + sets[i], "game.y" + sets[(i + 1) % 3], "run.rounds=70", everyLearner}));
            const Problem& problem = *run.setup->problem;
            for (std::size_t learner = 0; learner < run.traces.size(); ++learner) {
                const Path& path = *run.traces[learner].path;
                QVERIFY(path.worst() >= Status::Stepped);
                for (const int t : {1, 9, 67, 70}) {
                    Iterate last;
                    problem.replay(run.setup->plans[learner], path, t, [&](const Iterate& now) { last = now; }, {});
                    QVERIFY(last.whole->x == path.x.whole(t) && last.whole->y == path.y.whole(t));
                    QVERIFY(
                        (asCoordinates(projected(problem.xSet, last.whole->x)) - asCoordinates(last.whole->x)).norm() <
                        1e-15);
                    QVERIFY(
                        (asCoordinates(projected(problem.ySet, last.whole->y)) - asCoordinates(last.whole->y)).norm() <
                        1e-15);
                }
            }
        }
    }

    void noiseHasItsVarianceInManyDimensions() {
        const Run run = solve(gameFrom(
            "f = \"0*sum(x)\"\nx_size = 30\nx_range = [-1, 1]",
            {"run.rounds=2000", "run.window=2", "run.delta=1e9", R"(learner=[{algorithm="soda-sfo", sigma=4}])"}));
        double sum = 0;
        for (const RoundEnd& end : run.traces[0].path->ends) sum += end.stopValue;
        CHECK_NEAR(sum / 2000, 16.0 / 8, 0.03, 0);  // σ²/w³
    }

    /// On (x − 3)² in [−1, 1], ℓ = 2. From x = 0 the step of 1/ℓ is cut to 1, and at the wall nothing is left of the
    /// slope.
    void aSetForXProjectsTheStopTestAndTheRegret() {
        for (const char* f : {"(x - 3)^2", "sum([x - 3, 0]^2)"}) {
            const Run run = simulate(gameFrom(fmt::format("f = \"{}\"\nx_box = [-1, 1]", f),
                                              {"run.window=1", "run.rounds=3", "learner.eta_x=0.1"}));
            const Trace& trace = run.traces[0];
            QCOMPARE(trace.path->ends[0].iterations, 2);  // 0 → 0.6 → 1
            QCOMPARE(trace.path->x.back()[0], 1);
            CHECK_NEAR(trace.scores->back().regret, 4, 1e-14, 0);
            CHECK_NEAR(trace.scores->back().rAvg, 4.0 / 3, 1e-14, 0);
            CHECK_MENTIONS(trace.guarantee.lapse, "x has a set");
        }
    }

    void aFreeYIsMaximisedEverywhereOnlyIfStronglyConcave() {
        const auto first = [](const char* f) {
            return solve(gameOf(f, {"game.y_box=unset", "game.y_range=[-1, 1]", "run.window=1", "run.x0=5",
                                    "run.rounds=1"}))
                .traces[0]
                .scores->front();
        };
        CHECK_NEAR(first("x^2 + x*y - y^2/2").phi, 37.5, 1e-14, 0);
        CHECK_NEAR(first("x^2 + x*y - y^2/2").gradPhiSquared, 225, 1e-13, 0);
        CHECK_NEAR(first("x^2 + x*y").phi, 30, 1e-14, 0);
    }

    void bestResponsesMatchClosedForms() {
        const auto first = [](const std::string& f, const std::string& set) {
            const Run run =
                solve(gameFrom("x_size = 4\nx_range = [-9, 9]\ny_size = 4\n" + set + "\nf = \"" + f + "\"",
                               {"run.window=1", "run.x0=[3, -1, 0.25, 2]", "run.rounds=1", "run.max_inner=1"}));
            return run.traces[0].scores->front();
        };
        const std::string box = "y_box = [-1, 1]";
        const std::string ball = "y_ball = { center = 0, radius = 2 }";
        CHECK_NEAR(first("x' y", box).phi, 6.25, 1e-15, 0);
        CHECK_NEAR(first("x' y", ball).phi, 2 * 3.75, 1e-15, 0);
        CHECK_NEAR(first("x' y", "y_simplex = 4").phi, 3, 1e-15, 0);
        CHECK_NEAR(first("x' y - y' y/2", box).gradPhiSquared, 3.0625, 1e-13, 0);  // y* is x, clipped
        CHECK_NEAR(first("x' y - y' y/2", ball).phi, 2 * 3.75 - 2, 1e-14, 0);
        CHECK_NEAR(first("x' y - y' ([1, 100, 1e4, 10] .* y)/2", "y_range = [-1, 1]").gradPhiSquared, 9.0401 + 6.25e-10,
                   1e-11, 0);
        CHECK_NEAR(first("x' y - y' log(y)", "y_simplex = 4").phi,
                   std::log(std::exp(3) + std::exp(-1) + std::exp(0.25) + std::exp(2)), 1e-12, 0);
        CHECK_NEAR(first("x' y - y' y/2 - norm(y, 1)/2", "y_range = [-1, 1]").phi, (6.25 + 0.25 + 2.25) / 2, 1e-11, 0);
        CHECK_NEAR(first("x' x - norm(y - x/4, 1)", box).gradPhiSquared, 4 * 14.0625, 1e-6, 0);  // y* rides on a kink
        QVERIFY(first("x' y - y' y/2", box).isSure && !first("x' y + sum(cos(3y))", box).isSure);
    }

    void aNarrowValleyKeepsItsDigits() {
        // y* = x/d, whose entries are 1 here, though d spans six powers of ten.
        std::vector<double> curvatures(60);
        for (int k = 0; k < 60; ++k) curvatures[k] = std::pow(10, -0.1 * k);
        const std::string list = tomlText(Value::ofNumbers(curvatures));
        const Run run = solve(
            gameOf("x' y - y' (d .* y)/2", {"game.x_size=60", "game.y_size=60", "params.d={value=" + list + "}",
                                            "run.x0=" + list, "run.rounds=1", "run.window=1", "run.max_inner=1"}));
        QVERIFY(run.traces[0].scores->front().isSure);
        CHECK_NEAR(run.traces[0].scores->front().gradPhiSquared, 60, 1e-9, 0);
    }

    void constantsAreExactForAQuadraticGame() {
        // Each pair has the Hessian [[a, b], [b, −a]], of norm √(a² + b²).
        const Run run =
            simulate(gameFrom("f = \"[1, 2, 3]'(x^2 - y^2)/2 + if(t == 17, 4, 1)*x' y + sin(t)*x1\"\nx_size = "
                              "3\nx_range = [-1, 1]\ny_size = 3\ny_range = [-1, 1]",
                              {"run.rounds=30"}));
        CHECK_NEAR(run.setup->constants().ell, 5, 1e-14, 0);
        CHECK_NEAR(run.setup->constants().mu, 1, 1e-14, 0);
        CHECK_MENTIONS(summaryJson(run), "\"estimated\": [\n      \"bound\"\n");
        CHECK_NEAR(run.traces[0].variation->terms[11].x, std::pow(std::sin(12) - std::sin(4), 2), 1e-12, 0);
        QCOMPARE(run.traces[0].guarantee.lastRound, 30);
        const auto matrix = prepare(gameFrom(rockPaperScissors));
        CHECK_NEAR(matrix->constants().ell, std::sqrt(3), 1e-14, 0);
        QCOMPARE(matrix->constants().bound, 1);
    }

    void cornersCountOnlyIfTheyBendTheWrongWay() {
        const auto isConcave = [](const char* f) {
            return prepare(gameOf(f, {"game.y_size=3"}))->constants().stronglyConcave;
        };
        QVERIFY(isConcave("x*y1 - norm(y)^2 - norm(y, 1) + min(y)") && isConcave("x*sum(y) - sum(|y|^2)"));
        QVERIFY(!isConcave("x*y1 - norm(y)^2 + 0.001*|y2 - 0.3|") && !isConcave("x*y1 - norm(y)^2 + floor(y3)"));
        QCOMPARE(prepare(gameOf("x*y - |y|^2"))->constants().mu, 2);
    }

    void aStartOffItsSetIsProjectedAndSaidSo() {
        const Run run = solve(gameFrom(rockPaperScissors, {"run.x0=[1, 0.5, -1]", "run.rounds=1", "run.max_inner=1"}));
        QVERIFY(run.traces[0].path->x.whole(0) == (std::vector{0.75, 0.25, 0.0}));
        QVERIFY(run.traces[0].path->y.whole(0) == std::vector(3, 1.0 / 3));
        CHECK_MENTIONS(warningsOf(run).at(0).text, "x0 = [1, 0.5, -1]", "projected to [0.75, 0.25, 0]");
    }

    void aLearnerThatLeavesTheDomainNamesTheEntry() {
        const Run run = solve(gameFrom("f = \"sum(log(x))\"\nx_size = 3\nx_range = [1, 2]", {"run.x0=[1, -2, 1]"}));
        CHECK_MENTIONS(run.traces[0].path->whyDiverged, "log(-2) in entry 2");
    }

    void badSetsAndArraysAreRefused() {
        const auto refusal = [](const std::string& lines) {
            return refusalOf([&] { bindScenario(gameFrom("f = \"sum(x)\"\n" + lines)); });
        };
        CHECK_MENTIONS(refusal("x_simplex = 101"), "line 3, game.x_simplex", "limit of 100");
        CHECK_MENTIONS(refusal("x_range = [0, 1]\nx_size = 101"), "line 4, game.x_size", "limit of 100");
        CHECK_MENTIONS(refusal("x_box = " + tomlText(codec::write(Box(101, {0, 1})))), "game.x_box", "limit of 100");
        CHECK_MENTIONS(refusal("x_simplex = 0"), "empty");
        CHECK_MENTIONS(refusal("x_box = [[0, 1], [2, 1]]"), "[2, 1] is empty");
        CHECK_MENTIONS(refusal("x_ball = { center = 0, radius = -1 }"), "empty");
        CHECK_MENTIONS(refusal("x_box = [0, 1]\nx_simplex = 3"), "exclude each other");
        CHECK_MENTIONS(refusal("x_simplex = 3\nx_size = 4"), "game.x_size", "4", "3");
        CHECK_MENTIONS(refusal("x_simplex = 3\nx_labels = [\"a\", \"b\"]"), "game.x_labels", "2", "3");
        CHECK_MENTIONS(refusal("x_simplex = 3\ny_size = 2"), "y has no set");
        CHECK_MENTIONS(refusal("x_simplex = 3\n[run]\nx0 = [1, 0]"), "run.x0", "2 numbers", "3 dimensions");
        CHECK_MENTIONS(refusal("x_simplex = 3\n[params]\nB = [[1, 2], [3]]"), "line 5, params.B", "ragged");
        CHECK_MENTIONS(refusal("x_simplex = 3\n[params]\nB = []"), "no numbers");
        CHECK_MENTIONS(refusal("x_simplex = 3\n[params]\nx3 = 1"), "is a coordinate");
    }

    void scenariosWithVectorsAreSavedAndCompared() {
        const Scenario one = gameFrom(rockPaperScissors);
        const Scenario other =
            gameFrom(rockPaperScissors, {"game.x_ball={center=0.5, radius=2}", "game.x_size=3", "game.y_simplex=unset",
                                         "game.y_range=[-1, 1]", "game.y_size=2", "params.A=[1 2; 3 4; 5 6]",
                                         "params.b={value=[1, 2]}", "run.classical=true", "run.x0=0.2"});
        QVERIFY(other.parameters[0].array->shape == (ArrayShape{3, 2}));
        for (const auto& [from, to] : {std::pair(one, other), std::pair(other, one)}) {
            QVERIFY(parseScenario(tomlOf(from), "") == from);
            Scenario changed = from;
            applySettings(changed, runDifference(from, to), "pin");
            QVERIFY(changed == to);
        }
    }

    void dataColumnsMakeAVectorThatAnExportHolds() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("factors.csv").toStdString();
        writeFile(file, "SMB,High minus low,Mom\n1,2,3\n4,5,7\n");
        const Run run = solve(
            gameFrom("f = \"norm(x - r)^2\"\nx_size = 3\nx_range = [0, 9]",
                     {"data.file=" + file, R"(data.columns.r=["Mom", "High minus low", "SMB"])", "run.window=1"}));
        QVERIFY(run.traces[0].path->x.whole(2) == (std::vector<double>{7, 5, 4}));
        std::vector<std::string> warnings;
        const Scenario exported = parseScenario(resolvedScenarioText(*run.setup, warnings), "");
        QVERIFY(exported.data.file.empty());
        QCOMPARE(roundsOf(solve(exported)), roundsOf(run));
    }

    void threadsChangeNoDigit() {
        const Scenario scenario =
            gameFrom("f = \"sum(tanh(x - randn(1, 4))^2) + x' y - y' y\"\nx_size = 4\nx_range = [-1, 1]\ny_simplex = 4",
                     {"run.rounds=80"});
        QCOMPARE(roundsOf(simulate(scenario, {{}, 1})), roundsOf(simulate(scenario, {{}, 3})));
    }
};

QTEST_APPLESS_MAIN(VectorGameTest)
#include "vector_game_test.moc"
