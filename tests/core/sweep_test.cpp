#include "core/sweep/sweep.h"
#include <numeric>
#include <sstream>
#include "core/document/lesson.h"
#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/numbers.h"
#include "core/sweep/analysis.h"
#include "core/sweep/sweep_table.h"
#include "core/sweep/tuning.h"
#include "tests/support/support.h"
#include "ui/render/bands.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Scenario swept(Scenario scenario, std::vector<std::string> vary, int seeds = 1, const std::string& measure = "") {
    scenario.sweep = {std::move(vary), seeds, measure};
    return scenario;
}

std::string tableOf(const Scenario& scenario, int threads, std::size_t shard = 1, std::size_t shards = 1) {
    const SweepPlan plan(scenario);
    const RunRange range = shardOf(plan.runs(), shard, shards);
    std::vector<std::size_t> runs(range.end - range.first);
    std::iota(runs.begin(), runs.end(), range.first);
    std::ostringstream out;
    SweepTable table(plan, out, range.first);
    runSweep(plan, runs, {{}, threads},
             [&](std::size_t run, std::vector<Outcome> outcomes) { table.add(run, std::move(outcomes)); });
    return out.str();
}

std::vector<PointSummary> pointsOf(const Scenario& scenario) {
    SweepResults results((SweepPlan(scenario)));
    results.fill({});
    return results.summary(results.plan().measure).front();
}

/// With noise, random draws, V, and runs that are capped, diverge and are invalid.
Scenario mixed() {
    const Scenario scenario = gameOf("(x^2 - 1)^2/4 + a*x*randn(1) + x*y/2 - y^2/2",
                                     {"params.a={value=0.3}", "run.rounds=20", "run.max_inner=150", "run.x0=1.5",
                                      "learner=[{}, {algorithm='soda-sfo'}]"});
    return swept(scenario, {"params.a=0,0.5", "run.window=0,1,4", "learner.soda.eta_x=0.001,0.1,9"}, 2, "regret_bound");
}

}  // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void valuesAreReadAsWritten() {
        const Scenario scenario = gameOf("x*y");
        const auto values = [&](const char* text) { return readAxis(scenario, text).values; };
        QCOMPARE(values("run.delta=2:64:6:log"), (std::vector<double>{2, 4, 8, 16, 32, 64}));
        QCOMPARE(values("run.x0 = -0.3:0.3:7"), (std::vector{-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3}));
        QCOMPARE(values("run.window=1:4:9:LOG"), (std::vector<double>{1, 2, 3, 4}));
        QCOMPARE(values("learner.window=8, 2.6,3,0"), (std::vector<double>{8, 3, 0}));
        QCOMPARE(values("learner.eta_x=1:0.5:2"), (std::vector{1.0, 0.5}));
        QVERIFY(readAxis(scenario, "run.window=2,4,8,16").logarithmic &&
                !readAxis(scenario, "run.window=2,4,6,8").logarithmic);
    }

    void aBadKeyOrRangeIsRefused_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* axis, const char* message) { QTest::newRow(axis) << message; };
        row("run.windw=2,4", "nearest known key is 'run.window'");
        row("run.window", "there is no '='");
        row("run.window=", "a number is missing");
        row("run.window=2,,4", "a number is missing");
        row("run.window=2:8", "this is no range");
        row("run.window=2:8:3:lin", "this is no range");
        row("run.window=2:8:2.5", "COUNT");
        row("run.delta=0:1:5:log", "above 0");
        row("run.delta=nan,1", "'nan' is no number");
        row("run.delta=0:1:1e12", "limit of 1,000,000");
        row("game.f=1,2", "is no number that shapes a run");
        row("learner.order=1,2", "is no number that shapes a run");
        row("sweep.seeds=1,2", "is no number that shapes a run");
        row("learner.sigma=1,2", "no learner here has sigma");
        row("learner.soda.sigma=1,2", "belongs to soda-sfo");
        row("params.q=1,2", "there is no parameter 'q'");
        row("run.x0.2=1,2", "no such coordinate");
    }

    void aBadKeyOrRangeIsRefused() {
        QFETCH(QString, message);
        CHECK_MENTIONS(refusalOf([] { SweepPlan(swept(gameOf("x*y"), {QTest::currentDataTag()})); }), "sweep.vary",
                       message.toStdString());
    }

    void theWholeSweepIsCheckedToo() {
        const auto refusal = [](const Scenario& scenario) { return refusalOf([&] { return SweepPlan(scenario); }); };
        CHECK_MENTIONS(refusal(swept(gameOf("x*y"), {"run.delta=1:2:1000", "run.x0=0:1:1000"}, 2)),
                       "limit of 1,000,000 runs");
        CHECK_MENTIONS(refusal(swept(gameOf("x*y"), {"run.delta=1", "run.delta=2"})), "varied already");
        CHECK_MENTIONS(refusal(swept(gameOf("x*y"), {"learner.soda.eta_x=1", "learner.eta_x=2"})), "varied already");
        CHECK_MENTIONS(refusal(swept(gameOf("x*y"), {"run.x0=1", "run.x0.1=2"})), "varied already");
        CHECK_MENTIONS(refusal(swept(gameOf("x*y"), {"run.delta=1"}, 1, "x2")), "this game has no x2");
    }

    void regretFallsWithTheSquareOfTheWindow() {
        const Scenario scenario =
            swept(gameOf("(x^2 - 1)^2/4 + 0.3*randn(1)*x + x*y/2 - y^2/2", {"run.rounds=4000", "run.x0=1.5"}),
                  {"run.window=2:64:6:log"}, 3);
        const std::vector<PointSummary> points = pointsOf(scenario);
        const PowerLaw law = fitPowerLaw(SweepPlan(scenario).axes[0], points).value_or(PowerLaw());
        CHECK_NEAR(law.slope, -2, 0, 0.2);
        QVERIFY(!law.isPoor && points[0].seeds == 3 && points[0].range.low < points[0].mean &&
                points[0].mean < points[0].range.high);
    }

    void theMapsEdgeIsTheTwoTimeScaleBoundary() {
        const Scenario scenario =
            swept(gameOf("-x^2 + 2x*y - y^2/2",
                         {"game.y_box=[-1, 1]", "run.x0=0.1", "run.window=1", "run.delta=1e-3", "run.rounds=1"}),
                  {"learner.eta_y=0.1:0.7:13", "learner.eta_x=0.01:1.3:130"});
        const SweepPlan plan(scenario);
        const std::vector<PointSummary> points = pointsOf(scenario);
        for (std::size_t column = 0; column < 13; ++column) {
            std::size_t point = column * 130;
            while (isSound(points.at(point).fate)) ++point;
            const double etaY = plan.valueAt(point, 0);
            CHECK_NEAR(plan.valueAt(point, 1), etaY / (2 * (1 - etaY)) + 0.005, 0,
                       0.0101);  // the first failure, to a cell
        }
    }

    void theTableIsTheSameOnAnyThreadsAndFromShards() {
        const std::string whole = tableOf(mixed(), 1);
        QCOMPARE(tableOf(mixed(), 2), whole);
        QCOMPARE(tableOf(mixed(), 7), whole);
        for (const std::size_t shards : {5, 50}) {
            std::string joined = whole.substr(0, whole.find('\n') + 1);
            for (std::size_t shard = 1; shard <= shards; ++shard) {
                const std::string part = tableOf(mixed(), 2, shard, shards);
                joined += part.substr(part.find('\n') + 1);
            }
            QCOMPARE(joined, whole);
        }
        SweepResults results((SweepPlan(mixed())));
        results.fill({});
        std::ostringstream coarseToFine;
        results.writeCsv(coarseToFine);
        QCOMPARE(coarseToFine.str(), whole);
    }

    void aRowIsTheRunOfItsSettings() {
        const std::string table = tableOf(mixed(), 2);
        QCOMPARE(table.substr(0, table.find('\n')),
                 "params.a,run.window,learner.soda.eta_x,seed,learner,regret,r_avg,v_x,v_y,regret_bound,iterations,"
                 "gradient_calls,capped_rounds,status,x1,y1");
        std::map<std::string, int> statuses;
        for (const Row& row : rowsOf(table)) {
            ++statuses[row.at("status")];
            QCOMPARE(row.at("status") == "invalid", row.at("run.window") == "0");
            if (row.at("status") == "invalid") continue;
            Scenario scenario = mixed();
            for (const char* key : {"params.a", "run.window", "learner.soda.eta_x"})
                applyAssignment(scenario, key + ("=" + row.at(key)));
            applyAssignment(scenario, "run.seed=" + row.at("seed"));
            const Run run = simulate(scenario);
            const std::size_t learner = row.at("learner") == "soda" ? 0 : 1;
            for (const char* key : {"regret", "v_x", "regret_bound", "gradient_calls"})
                QCOMPARE(row.at(key), exactText(totalOf(key, run, learner)));
            QCOMPARE(row.at("x1"), exactText(run.traces[learner].path->x.back()[0]));
        }
        QVERIFY(statuses["invalid"] == 2 * 3 * 2 * 2 && statuses["capped"] > 0 && statuses["diverged"] > 0 &&
                statuses["converged"] > 0);
        QCOMPARE(rowsOf(tableOf(swept(mixed(), {"run.window=4"}), 1)).at(0).at("v_x"), "");  // the regret needs no V
    }

    void aCancelledSweepKeepsItsCoarsePicture() {
        const SweepPlan plan(swept(gameOf("x^2 - y^2", {"run.rounds=2"}), {"run.x0=0:1:8", "run.y0=0:1:8"}));
        std::stop_source stop;
        std::set<std::size_t> done;
        const OutcomeSink sink = [&](std::size_t run, const std::vector<Outcome>& /*outcomes*/) {
            done.insert(run);
            if (done.size() == 4) stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, runSweep(plan, plan.coarseToFine(), {stop.get_token(), 1}, sink));
        QCOMPARE(done, (std::set<std::size_t>{0, 4, 32, 36}));
    }

    void resultsOutliveOnlyEditsThatLeaveThemTrue() {
        const auto keeps = [](const char* assignment) {
            Scenario edited = mixed();
            applyAssignment(edited, assignment);
            return SweepPlan(edited).isAnsweredBy(SweepPlan(mixed()));
        };
        QVERIFY(keeps("run.window=5") && keeps("params.a=2") && keeps("title=New") &&
                keeps("sweep.measure=iterations"));
        QVERIFY(!keeps("run.delta=0.3") && !keeps("learner.eta_x=0.2") && !keeps("sweep.seeds=3") &&
                !keeps("run.seed=2"));
        QVERIFY(!SweepPlan(mixed()).isAnsweredBy(SweepPlan(swept(mixed(), mixed().sweep.vary, 2))));
    }

    void theFrontHoldsWhatNothingBeats() {
        const auto point = [](double calls, double mean, Fate fate = Fate::Converged) {
            return PointSummary{fate, 1, mean, {}, calls, {}, {}, {}};
        };
        const std::vector points = {point(30, 1), point(10, 5), point(20, 5), point(5, 0.1, Fate::Capped),
                                    point(10, 4), point(40, 2)};
        QCOMPARE(paretoFront(points), (std::vector<std::size_t>{4, 0}));
    }

    void aSavedSweepOpensAndFindsTheTwoWells() {
        const Scenario saved = readScenario(dataPath("saved/format-1-sweep.toml"));
        QVERIFY(parseScenario(scenarioText(saved), "copy") == saved && checkLesson(saved).empty());
        const std::vector<Basin> basins = basinsOf(pointsOf(saved), saved.game, 7);
        QCOMPARE(basins.size(), 2);
        QCOMPARE(basins[0].points, (std::vector<std::size_t>{0, 1, 2, 3}));
        CHECK_NEAR(basins[0].end[0], -1, 0, 0.01);
        CHECK_NEAR(basins[1].end[0], 1, 0, 0.01);
        Scenario rebuilt = saved;
        applySettings(rebuilt, stepDifference(saved, stepScenario(saved, 1)), "step");
        QCOMPARE(rebuilt.sweep, (SweepSpec{{"run.delta=0.001:0.1:3:log"}, {}, "x1"}));
    }

    void tuningFindsTheStepsThatLandAtOnce() {
        // Steps of 1/4 and 1/2 reach the saddle of 2x² − y² in one iteration of two calls, which no steps can beat.
        const auto setup =
            prepare(gameOf("2x^2 - y^2", {"run.rounds=1", "run.window=1", "run.x0=1", "run.y0=1", "run.delta=1e-4",
                                          "learner.eta_x=0.01", "learner.eta_y=0.01"}));
        const Tuned tuned = tuneLearner(*setup, 0).value_or(Tuned());
        QVERIFY(tuned.steps.x == 0.25 && tuned.steps.y == 0.5 && tuned.value == 2 && tuned.before > 100);
    }

    void tuningTakesNoHugeAscentStep() {
        // At η_y = 1000 every round passes the stop test at once, and the regret is far above its bound.
        Scenario scenario = gameOf(
            "x^2/2 + x*(1 - y^2)/2 - y^2",
            {"game.y_box=[-1, 1]", "game.x_range=[-1, 1]", "run.y0=0.5", "learner.eta_x=0.3", "learner.eta_y=1000"});
        const auto setup = prepare(scenario);
        const Tuned tuned = tuneLearner(*setup, 0, {{}, 1}).value_or(Tuned());
        QVERIFY(tuned.steps.y > 0 && tuned.steps.y <= 2.0 / (3 + 1));
        QCOMPARE(tuneLearner(*setup, 0, {{}, 5}).value_or(Tuned()).steps.x, tuned.steps.x);
        scenario.learners[0].etaX.value = tuned.steps.x;
        scenario.learners[0].etaY.value = tuned.steps.y;
        const Run run = solve(scenario);
        QVERIFY(run.traces[0].path->cappedRounds == 0 &&
                run.traces[0].path->gradientCalls == std::llround(tuned.value));
        QVERIFY(!tuneLearner(*prepare(gameOf("x*y", {"run.x0=1", "run.rounds=1", "run.max_inner=2", "run.delta=1e-9"})),
                             0));
    }
};

QTEST_GUILESS_MAIN(SweepTest)
#include "sweep_test.moc"
