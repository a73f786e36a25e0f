#include <fmt/core.h>
#include <thread>

#include "core/document/saving.h"
#include "core/measures/measure.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/method_settings.h"
#include "core/scenario/reader.h"
#include "core/support/text.h"
#include "tests/support/support.h"
#include "tests/support/training_support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Settings = std::vector<std::string>;

Settings operator+(Settings first, const Settings& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

Settings following(const std::string& rule, const std::string& start = "") {
    return {"method.mine.rule=" + rule, "method.mine.start=" + start, "learner.algorithm=mine"};
}

/// One step a round from (1, 1), with a window of 1.
const Settings plain = {"run.window=1", "run.rounds=3",      "run.x0=1",
                        "run.y0=1",     "learner.eta_x=0.1", "learner.eta_y=0.1"};

Path pathOf(const Scenario& scenario, std::size_t learner = 0) {
    return *solve(scenario).traces[learner].path;
}

std::string refusalOfRule(const std::string& rule, const std::string& start = "", const Settings& more = {}) {
    return refusalOf([&] { solve(gameOf("x'y", plain + following(rule, start) + more)); });
}

const Settings inThreeAndTwo = {"game.x_size=3", "game.y_size=2"};

/// The scenario's learners follow the files of their methods, and not the fast paths.
Scenario typed(Scenario scenario) {
    for (const LearnerSpec& learner : Scenario(scenario).learners) putMethod(scenario, learner.algorithm->spec);
    return scenario;
}

std::vector<Iterate> replayed(const Run& run, int t) {
    std::vector<Iterate> all;
    run.setup->problem->replay(run.setup->plans[0], *run.traces[0].path, t,
                               [&](const Iterate& one) { all.push_back(one); }, {});
    return all;
}

}  // namespace

class RuleTest : public QObject {
    Q_OBJECT

private slots:
    void shippedRulesReachTheirPoints() {
        const std::string table = contentsOf(dataPath("methods.tsv"));
        const std::vector<Row> rows = rowsOf(table.substr(table.find('\n') + 1), '\t');
        QCOMPARE(rows.size(), 18);
        for (const Row& row : rows) {
            const std::string sets =
                row.at("sets") == "free" ? "x_range = [-2, 2]\ny_range = [-2, 2]" : "x_simplex = 3\ny_simplex = 3";
            const Scenario scenario =
                gameFrom(fmt::format("f = \"{}\"\n{}", row.at("f"), sets),
                         {"run.window=1", "run.rounds=61", "run.x0=" + row.at("x0"), "run.y0=" + row.at("y0"),
                          "learner.algorithm=" + row.at("algorithm"), "learner.eta_x=" + row.at("eta_x"),
                          "learner.eta_y=" + row.at("eta_y")});
            const Path path = pathOf(typed(scenario));
            std::vector<double> point = path.x.whole(60);
            for (const double y : path.y.whole(60)) point.push_back(y);
            const Value expected = typedValue(row.at("point"));
            QCOMPARE(point.size(), expected.items.size());
            for (std::size_t k = 0; k < point.size(); ++k)
                QVERIFY2(std::abs(point[k] - expected.items[k].number) < 1e-9, row.at("algorithm").c_str());
            QVERIFY(!scenario.learners[0].algorithm->spec.source.empty() &&
                    !scenario.learners[0].algorithm->summary.empty());
        }
    }

    void aFastPathIsTheSameAsItsFile() {
        const std::vector<Scenario> games = {
            reference("drifting-well", {"run.rounds=40"}),
            gameOf("log(1 + (x - sin(t))^2) + y*tanh(x - cos(t)) - y^2",
                   {"game.x_box=[-0.2, 0.3]", "game.y_box=[-0.1, 0.2]", "run.rounds=40"}),
            gameOf("(x1 - sin(t))^2 + x2^2 + x1*y2 + x2*y1 + 3y1 - y1^2 - y2^2",
                   {"game.x_size=2", "game.y_ball={ center = [0, 0], radius = 1 }", "run.rounds=40"}),
            gameFrom("f = \"(x - sin(t))^2 + x^4\"\nx_range = [-2, 2]", {"run.rounds=40"})};
        for (const Scenario& game : games) {
            for (const char* method : {"soda", "online-gdmax", "online-gda", "extragradient", "optimistic-gda"}) {
                Scenario scenario = game;
                scenario.learners = {LearnerSpec()};
                for (const std::string& setting :
                     Settings{std::string("learner.algorithm=") + method, "learner.eta_x=0.03", "learner.eta_y=0.2"})
                    applyAssignment(scenario, setting);
                const Path fast = pathOf(scenario);
                const Path rule = pathOf(typed(scenario));
                QVERIFY2(fast.iterations >= 40 && fast.x == rule.x && fast.y == rule.y && fast.ends == rule.ends,
                         method);
                QCOMPARE(rule.gradientCalls, fast.gradientCalls);
            }
        }
    }

    void forgettingEarlyReachesTheLowerBound() {
        const Run run = solve(readScenario(dataPath("forgetful.toml")));
        CHECK_NEAR(totalOf("regret", run, 0), 2 * 4000 / 64.0, 0.06, 0);
        CHECK_NEAR(totalOf("regret", run, 1), 4000 / 64.0, 0.01, 0);
        QCOMPARE(run.traces[1].path->gradientCallsIn(100), 60 * (2 * 8 + 3));
        QCOMPARE(run.traces[1].path->gradientCallsIn(3), 60 * (2 * 3 + 2));  // f_i is no function for i ≤ 0
    }

    void callsAreCountedFromWhatIsEvaluated() {
        const auto callsOf = [](const std::string& rule) {
            return pathOf(gameOf("x' [[1, 2], [3, 4], [5, 6]] y",
                                 inThreeAndTwo + following(rule) + Settings{"run.window=5", "run.rounds=5"}))
                .gradientCallsIn(5);
        };
        QCOMPARE(callsOf("x = x"), 0);
        QCOMPARE(callsOf("a = grad_x(x, y)\nx = x - 0*(a + grad_x(x, y))"), 5);
        QCOMPARE(callsOf("a = grad_x(x, y) + grad_x(x/2, y) + grad_x(x, y, t)"), 11);
        QCOMPARE(callsOf("H = hess_xy(x, y)\na = 2*H*y\nb = H'*x"), 10);
        QCOMPARE(callsOf("a = sum(hess_xy(x, y)) + sum(hess_xx(x, y))"), (2 + 3) * 5);
        QCOMPARE(callsOf("for j = 1 to t - 2\n a = grad_y(x, y/j) + grad_y(x, y)\nend"), (3 + 1) * 5);
    }

    void theLanguageMeansWhatItSays() {
        const auto endOf = [](const std::string& rule, const std::string& start = "", const Settings& more = {}) {
            return pathOf(gameOf("0*x*y", plain + following(rule, start) + more)).x.back()[0];
        };
        QCOMPARE(endOf("a, b = b, a + b\nx ← b  # Fibonacci", "a, b = 1, 1"), 5);
        QCOMPARE(endOf("x = 100*x + 10*k + count", "x = 0", {"learner.steps=2", "run.rounds=2"}), 11221324);
        QCOMPARE(endOf("x = 0\nfor i = 1 to t\n for j = 2 to 3\n  x = x + i*j\n end\nend"), 6 * 5);
        QCOMPARE(endOf("for j = 1 to 0\n x = 9\nend"), 1);
        QCOMPARE(endOf("for j = 1 to 4\n last = j^2\nend\nx = last"), 16);
        QCOMPARE(endOf("a, b = 1, 2\nfor j = 1 to 3\n a, b = b, a\nend\nx = 10*a + b"), 21);
        QCOMPARE(endOf("x = x + n", "n = 0", {"method.mine.each_round=n = n + t", "learner.steps=2"}),
                 1 + 2 * (1 + 3 + 6));
        QCOMPARE(endOf("m = m + [1, 2]*[3, 4]\nx = m[2]", "m = 0"), 24);
        QCOMPARE(endOf("P = P + [[0, 1], [0, 0]]\nx = solve(P, [0, 2])_1", "P = 2*I"), -1.5);
        QCOMPARE(endOf("x = βx", "", {"method.mine.params.beta=3", "learner.β=2"}), 8);
        QCOMPARE(endOf("x = x + eta_x*w", "", {"run.window=4"}), 1 + 0.4 + 0.4 + 0.4);
    }

    void aLineMayBeWrittenAsInAPaper() {
        for (const char* line : {"x ← x − η_x ∇_x F(x, y)", R"(x \gets x - \eta_x \nabla_{x} f(x, y);)",
                                 "x <- x - eta_x*grad_x(x, y)\r\n", "x := x + η_x ∇_y F(−x, y)"})
            QCOMPARE(pathOf(gameOf("x*y", plain + following(line))).x[1][0], 0.9);
    }

    void hessiansHaveTheirShapes() {
        // The Hessian of x'Ay + x'x has the blocks 2I, A, A' and 0.
        const auto firstOf = [](const Settings& sizes, const char* matrix, const char* unit) {
            const std::string rule = fmt::format(
                "A, B = hess_xy(x, y), hess_yx(x, y)\nx = hess_xx(x, y)*x + A*y + A*(B*x) + (A*B + 7I)*{}", unit);
            return pathOf(gameOf(fmt::format("x' {} y + x'x", matrix), plain + sizes + following(rule))).x[1][0];
        };
        QCOMPARE(firstOf(inThreeAndTwo, "[[1, 2], [3, 4], [5, 6]]", "[1, 0, 0]"), 2 + 3 + (9 + 2 * 12) + 5 + 7);
        QCOMPARE(firstOf({"game.x_size=2", "game.y_size=2"}, "[[1, 2], [3, 4]]", "[1, 0]"),
                 2 + 3 + (4 + 2 * 6) + 5 + 7);
        QCOMPARE(firstOf({"game.x_size=2"}, "[1, 3]", "[1, 0]"), 2 + 1 + 4 + 1 + 7);
    }

    void schedulesServeEveryLearner() {
        for (const char* method : {"soda", "soda-sfo", "online-gdmax", "online-gda", "alternating-gda"}) {
            // On x²/2 each iteration multiplies x by 1 − η = count/(count + 1).
            Settings settings = {std::string("learner.algorithm=") + method, "learner.eta_x=1/(count + 1)",
                                 "run.delta=1e-9", "run.max_inner=7"};
            if (std::string(method).ends_with("gda")) settings.emplace_back("learner.steps=7");
            const Run run = solve(gameOf(
                "x^2/2 - y^2", plain + settings + (method[4] == '-' ? Settings{"learner.sigma=0"} : Settings())));
            CHECK_NEAR(run.traces[0].path->x.back()[0], 1.0 / 22, 1e-13, 0);
            CHECK_NEAR(replayed(run, 3).at(2).x[0], 1.0 / 17, 1e-13, 0);
        }
        CHECK_NEAR(
            pathOf(gameOf("x", plain + Settings{"learner.algorithm=online-gda", "learner.eta_x=ell + 0.2/sqrt(t)"}))
                .x.back()[0],
            1 - 0.2 * (1 + 1 / std::sqrt(2) + 1 / std::sqrt(3)), 1e-13, 0);
    }

    void badSchedulesNameTheirRound() {
        const auto refusal = [](const std::string& step) {
            return refusalOf([&] { solve(gameOf("x*y", plain + Settings{"learner.eta_y=" + step})); });
        };
        CHECK_MENTIONS(refusal("0.25 - t/10"), "eta_y", "-0.05 in round 3");
        CHECK_MENTIONS(refusal("sqrt(2 - k)"), "no value in round 1, iteration 3");
        CHECK_MENTIONS(refusal("fast"), "column 1", "unknown name 'fast'", "a formula in t");
        CHECK_MENTIONS(refusal("grad_x(1, 1)"), "belongs in a method's rule");
    }

    void aPointThatComesBackIsNoCycleIfSomethingElseHasChanged() {
        const Settings capped = plain + Settings{"run.rounds=1", "run.y0=0", "run.max_inner=5000", "run.delta=1e-6"};
        // With η = 2, x swings between ±1. η = 1 lands on 0.
        QCOMPARE(pathOf(gameOf("x^2/2 - y^2", capped + Settings{"learner.eta_x=if(k < 3000, 2, 1)"})).iterations, 3000);
        for (const Settings& rule :
             {following("n = n + 1\nx = if(n < 3000, -x, 0)", "n = 0"), following("x = if(k < 3000, -x, 0)")})
            QCOMPARE(pathOf(gameOf("x^2/2 - y^2", capped + rule + Settings{"learner.until=stop-test"})).iterations,
                     3000);
        const Path cycle =
            pathOf(gameOf("x^2/2 - y^2", capped + following("x = x - 2*grad_x(x, y)") +
                                             Settings{"learner.until=stop-test", "run.max_inner=999999999"}));
        QVERIFY(cycle.iterations == 999'999'999 && cycle.gradientCalls == cycle.iterations && cycle.x.back()[0] == -1);
    }

    void theoremFourCoversARuleWithTheStopTest() {
        Scenario scenario = reference("drifting-well", {"run.rounds=60"});
        scenario.learners = {LearnerSpec()};
        for (const char* setting :
             {"learner.algorithm=momentum", "learner.until=stop-test", "learner.eta_x=0.05", "learner.eta_y=0.3"})
            applyAssignment(scenario, setting);
        const Run run = simulate(scenario);
        QVERIFY(totalOf("regret", run, 0) <= totalOf("regret_bound", run, 0));
        applyAssignment(scenario, "learner.eta_y=if(t < 30, 0.3, 1.2)");
        CHECK_MENTIONS(simulate(scenario).traces[0].guarantee.lapse, "η_y = 1.2 is above");
    }

    void noiseHasTheVarianceOfTheEstimate() {
        // Over both coordinates it is σ²/w³ for F and σ²/w² for one f_i, and the same gradient twice is one estimate.
        for (const auto& [gradient, expected] :
             {std::pair("grad_x(x, y)", 9.0 / 64 / 2), {"grad_x(x, y, t)", 9.0 / 16 / 2}}) {
            for (const char* kind : {"gaussian", "bounded"}) {
                const Run run =
                    solve(gameOf("0*x*y", following(fmt::format("x = 2*{0} - {0}", gradient)) +
                                              Settings{"learner.sigma=3", fmt::format("learner.noise={}", kind),
                                                       "run.window=4", "run.rounds=4000"}));
                double squares = 0;
                for (const Vec2& x : run.traces[0].path->x.pairs()) squares += x[0] * x[0];
                CHECK_NEAR(squares / 4000, expected, 0.08, 0);
                QCOMPARE(replayed(run, 77).back().x, run.traces[0].path->x[77]);
            }
        }
    }

    void aReplayHasTheRunsDigitsAndEachLinesValue() {
        const Run run = solve(gameOf("cos(x - t/9) + x*y - y^2", plain + Settings{"learner.algorithm=optimistic-adam",
                                                                                  "learner.steps=5", "run.rounds=20"}));
        for (int t = 1; t <= 20; ++t) {
            QCOMPARE(replayed(run, t).back().x, run.traces[0].path->x[t]);
            QCOMPARE(replayed(run, t).back().stop.total(), run.traces[0].path->ends[t - 1].stopValue);
        }
        const LineValues lines =
            *replayed(solve(gameOf("x*y", plain + following("a, b = 3*x, [3, 4]\nx = a"))), 2).back().lines;
        QVERIFY(lines[0][0].first[0] == 9 && lines[0][1].norm == 5 && lines[1][0].first[0] == 9);
    }

    void machineCodeAgreesWithTheInterpreterOnRandomRules() {
        // A run uses the first where it can, and a replay always the second.
        std::mt19937 random(7);
        const auto among = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
        const std::function<std::string(int)> formula = [&](int depth) -> std::string {
            if (depth == 0) return among({"x", "y", "a", "b", "k", "eta_x", "0.3"});
            const std::string form = among({"({} + {})", "({} - {})", "{}*{}", "sin({} + 2*{})", "max({}, {})",
                                            "if(x > y, {}, {})", "grad_x({}, {})", "grad_y({}, {})", "proj_y({} - {})",
                                            "hess_xy({}, {})", "norm([{}, {}])", "grad_y({}, {}, t - 1)"});
            const std::string first = formula(depth - 1);
            return fmt::format(fmt::runtime(form), first, formula(static_cast<int>(random() % depth)));
        };
        for (int trial = 0; trial < 150; ++trial) {
            std::string rule;
            for (int line = 0; line < 5; ++line) {
                std::string text = among({"a, b", "b, a", "x, a", "b, x", "y, x"});
                text += " = " + among({"a", "b", "x", "tanh(" + formula(3) + ")"});
                text += ", tanh(" + formula(2) + ")\n";
                rule += random() % 4 == 0 ? "for j = 1 to t - 1\n" + text + "end\n" : text;
            }
            const Run run = solve(
                gameOf("cos(x - t)*tanh(y + t/3) + x*y", plain + following(rule + "y = proj_y(3y)", "a, b = 0.1, 0.7") +
                                                             Settings{"learner.steps=3", "run.window=2"}));
            const Iterate last = replayed(run, 3).back();
            const Path& path = *run.traces[0].path;
            QVERIFY2(last.x == path.x.back() && last.y == path.y.back() && last.stop.total() == path.ends[2].stopValue,
                     rule.c_str());
        }
    }

    void aDivergenceNamesItsCause() {
        const auto causeOf = [](const std::string& f, const Settings& settings) {
            return pathOf(gameOf(f, plain + settings)).whyDiverged;
        };
        CHECK_MENTIONS(causeOf("x*y", following("y = y + 0.6")), "left y outside its set", "proj_y");
        CHECK_MENTIONS(causeOf("x*y", {"learner.algorithm=follow-the-ridge"}), "line 3 of its rule", "singular");
        CHECK_MENTIONS(causeOf("x*y", following("\na = 1\nx = sum(solve([[1, 2], [2, 4]], [1, 1]))")), "line 3",
                       "singular");
        CHECK_MENTIONS(causeOf("x*y", following("x = x\nx = sqrt(-x)")), "line 2", "undefined");
        CHECK_MENTIONS(causeOf("log(x) + y", following("x = x - 2")), "log(-1)");
        QCOMPARE(pathOf(gameOf("x*y", plain + following("y = y + 0.6"))).rounds(), 2);
    }

    void errorsGiveTheLineTheColumnAndTheCure_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cure");
        const auto add = [](const char* rule, const char* place, const char* cure) {
            QTest::newRow(rule) << rule << place << cure;
        };
        add("x = x\nm = 2*m", "line 2, column 7", "as with m = 0");
        add("x = x - eta*y", "line 1, column 9", "params");
        add("# only words", "line 1", "the rule is empty");
        add("x += 1", "column 1", "m = m + g");
        add("x = m = 3", "column 7", "one =");
        add("x = 0,5", "column 5", "decimals with a point");
        add("x =", "column 4", "missing");
        add("if x > 0:", "column 1", "if(condition, a, b)");
        add("t = 1", "column 1", "another name");
        add("sum = 1", "column 1", "another name");
        add("x = [1, 2]", "column 5", "x is a number, and this is a vector of 2");
        add("x = grad_x(x)", "column 5", "grad_x(x, y)");
        add("x = grad_x([1, 2], y)", "column 12", "a vector of 2");
        add("x = randn(1)", "column 5", "sigma");
        add("for j = 1 to 3\nx = j", "line 1, column 5", "end");
        add("x = 1\nend", "line 2", "closes no loop");
        add("for j in range(3):\nend", "line 1", "for j = 1 to K");
        add("for j = 1 to x\nend", "column 14", "known when the round opens");
        add("for j = 1 to 2.5\nend", "column 9", "whole");
        add("for j = 1 to 2\nj = 1\nend", "line 2", "counts the passes");
        add("for i = 1 to 1000\nfor j = 1 to 1000\nend\nend", "line 2", "100,000");
        add("for j = 1 to 10^(4 + t)\nend", "line 1", "in round 2");
        add("x = grad_x(x, y, 2*t - 1)", "line 1", "in round 2, the gradient of f_3");
    }

    void errorsGiveTheLineTheColumnAndTheCure() {
        QFETCH(QString, rule);
        QFETCH(QString, place);
        QFETCH(QString, cure);
        CHECK_MENTIONS(refusalOfRule(rule.toStdString()), "method.mine.rule", place.toStdString(), cure.toStdString());
    }

    void limitsAreRefusedAtOnce() {
        const auto repeated = [](const std::string& text, int count) {
            std::string all;
            for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(text), i);
            return all;
        };
        CHECK_MENTIONS(refusalOfRule(repeated("x = x\n", 201)), "line 201", "200 lines");
        CHECK_MENTIONS(refusalOfRule("x = x" + repeated("+x", 10'000)), "20,000 characters");
        CHECK_MENTIONS(refusalOfRule(repeated("for j{} = 1 to 2\n", 5) + repeated("end\n", 5)), "line 5", "4 deep");
        CHECK_MENTIONS(refusalOfRule(repeated("a{},", 33) + "x = 0"), "32 names");
        CHECK_MENTIONS(refusalOfRule(repeated("a{} = [1, 2]\n", 33), repeated("a{} = 0\n", 33)), "line 33", "m = 0*x");
        CHECK_MENTIONS(refusalOfRule("x = x", "", {"learner.algorithm=multiplicative-weights"}), "simplex");
        CHECK_MENTIONS(refusalOfRule("x = x", "", {"method.mine.params.sigma=1"}), "another name");
        CHECK_MENTIONS(refusalOfRule("x = x", "", {"learner.beta=1"}), "belongs to", "momentum");
        CHECK_MENTIONS(refusalOfRule("x = x", "", {"learner.algorithm=lookahead", "learner.inner=2.5"}),
                       "whole number");
    }

    void aSlowRuleCanBeCancelled() {
        const Scenario scenario =
            gameOf("x*y", following("for j = 1 to 100000\nx = sin(x + j)\nend") + Settings{"learner.steps=1000000000"});
        std::stop_source stop;
        const std::jthread later([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, solve(scenario, {stop.get_token()}));
    }

    void aMethodIsSavedAndPinnedWithItsScenario() {
        const Scenario before = gameOf("x*y");
        const Scenario scenario =
            gameOf("x*y", following("m = beta*m + \\eta_x  # \"m\"\nx = m", "m = 0") +
                              Settings{"method.mine.params.beta={ value = 0.5, min = -1, max = 1 }", "learner.beta=0.3",
                                       "learner.until=stop-test", "learner.sigma=0.2", "learner.eta_x=0.2/sqrt(t)"});
        QCOMPARE(parseScenario(scenarioText(scenario), "saved"), scenario);
        Scenario edited = scenario;
        for (const char* setting :
             {"method.mine.rule=x = beta*x", "learner.beta=unset", "learner.sigma=0", "learner.until=unset"})
            applyAssignment(edited, setting);
        for (const Scenario& from : {before, scenario, edited}) {
            for (const Scenario& to : {before, scenario, edited}) {
                Scenario pinned = from;
                pinned.pins = Value::ofList({runDifference(from, to)});
                Scenario reached = from;
                applySettings(reached, parseScenario(scenarioText(pinned), "saved").pins.items.at(0), "pin");
                QCOMPARE(scenarioText(reached), scenarioText(to));
            }
        }
    }

    void noiseForAllLeavesTheExactLearnersBesideANoisyOneAlone() {
        const Scenario scenario = gameOf(
            "x*y", {R"(learner=[{ algorithm = "soda-sfo" }, { algorithm = "online-gda" }])", "learner.sigma=0.7"});
        QVERIFY(scenario.learners[0].sigma == 0.7 && scenario.learners[1].sigma == 0);
    }

    void rulesTrainNetworks() {
        const Settings brief = {"run.rounds=12", "run.window=3", "run.max_inner=4"};
        for (const char* method : {"soda", "optimistic-gda"}) {
            const Scenario scenario = trainingOf(brief + Settings{std::string("learner.algorithm=") + method});
            const Run fast = solve(scenario);
            const Run rule = solve(typed(scenario));
            QCOMPARE(rule.traces[0].path->gradientCalls, fast.traces[0].path->gradientCalls);
            CHECK_NEAR(totalOf("r_avg", rule, 0), totalOf("r_avg", fast, 0), 1e-4, 0);
        }
        // The mean of the window's single gradients is that of F.
        const Run single = solve(trainingOf(
            brief + following("g = 0\nfor i = t - w + 1 to t\n g = g + grad_x(x, y, i)/w\nend\nx = x - eta_x*g")));
        CHECK_NEAR(totalOf("r_avg", single, 0),
                   totalOf("r_avg", solve(trainingOf(brief + following("x = x - eta_x*grad_x(x, y)"))), 0), 1e-4, 0);
        QVERIFY(totalOf("test_accuracy",
                        solve(trainingOf({"learner.algorithm=adam", "learner.steps=10", "learner.eta_x=auto",
                                          "learner.eta_y=auto"})),
                        0) > 0.95);
        CHECK_MENTIONS(refusalOf([] { solve(trainingOf({"learner.algorithm=consensus"})); }), "line 3", "no Hessian");
        CHECK_MENTIONS(refusalOf([] { solve(trainingOf(following("x = x/ell"))); }), "ell is unknown for a network");
    }
};

QTEST_GUILESS_MAIN(RuleTest)
#include "rule_test.moc"
