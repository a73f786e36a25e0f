#include "core/learner/learner.h"
#include "core/game/game_oracle.h"
#include "core/measures/tables.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// f = ‖x − centre‖²/2 + x·y − ‖y‖²/2 in five dimensions each.
struct Bowl : Oracle {
    bool hasAdversary() const override { return true; }
    bool isNoisy() const override { return false; }
    void setRound(int /*t*/) override {}
    void gradient(const Point& at, Point& slope) override { slope = {at.x - centre + at.y, at.x - at.y}; }
    void gradientY(const Point& at, Vector& slope) override { slope = at.x - at.y; }
    void slideEstimate(const Point& at, Point& estimate) override { gradient(at, estimate); }
    void redrawEstimate(const Point& at, int /*iteration*/, Point& estimate) override { gradient(at, estimate); }
    void project(Vector& y) const override { y = y.cwiseMax(-9).cwiseMin(9); }

    Vector centre = Vector::LinSpaced(5, 1, 5);
};

struct Moments {
    double variance = 0;    // E‖noise‖² of the estimate that opens a round
    double covariance = 0;  // E of its product with the estimate before it
};

/// Over many seeds. The estimate is redrawn in round 10, and then slides with no iteration until round `opened`.
Moments noiseMoments(NoiseKind kind, double sigma, int window, int opened) {
    constexpr int seeds = 20'000;
    Moments moments;
    for (int seed = 0; seed < seeds; ++seed) {
        PlanarNoise noise(kind, sigma, window, 3, static_cast<std::uint64_t>(seed));
        noise.redraw(10, 1);
        const auto estimate = [&] { return std::array{noise.inEstimate(0), noise.inEstimate(1), noise.inEstimate(2)}; };
        std::array before = estimate();
        for (int t = 11; t <= opened; ++t) {
            before = estimate();
            noise.slide(t);
        }
        const std::array now = estimate();
        for (std::size_t k = 0; k < now.size(); ++k) {
            moments.variance += now[k] * now[k] / seeds;
            moments.covariance += now[k] * before[k] / seeds;
        }
    }
    return moments;
}

}  // namespace

class LearnerTest : public QObject {
    Q_OBJECT

private slots:
    void halfStepsFollowTheAlgorithms_data() {
        QTest::addColumn<QString>("algorithm");
        QTest::addColumn<bool>("simultaneous");
        QTest::addColumn<double>("y");
        QTest::addColumn<int>("calls");
        // f = x²/2 + xy − y²/2 from (1, 0) with both steps ½: x moves to ½, and ∇_y f = x − y.
        QTest::newRow("y ascends at the new x") << "soda" << false << 0.25 << 2;
        QTest::newRow("y ascends at the old x") << "soda" << true << 0.5 << 2;
        QTest::newRow("one estimate serves both") << "soda-sfo" << false << 0.5 << 4;
        QTest::newRow("three ascents") << "online-gdmax" << false << 0.4375 << 4;
    }

    void halfStepsFollowTheAlgorithms() {
        QFETCH(QString, algorithm);
        QFETCH(bool, simultaneous);
        const auto setup = prepare(gameOf("x^2/2 + x*y - y^2/2", {"run.window=1"}));
        using Vector = GameOracle<1>::Vector;
        GameOracle<1> oracle(windowedOf(*setup), setup->problem->xSet, setup->problem->ySet,
                             PlanarNoise(NoiseKind::Gaussian, 0, 1, 2, 1));
        const LearnerOptions options{0.5, 0.5, 1, 1e-6, 1, 1000, simultaneous, 3};
        const auto learner =
            std::make_unique<Learner<GameOracle<1>>>((*findAlgorithm(algorithm.toStdString()))->method, oracle, options,
                                                     GameOracle<1>::Point{Vector(1.0), Vector(0.0)});
        learner->beginRound(1);
        learner->halfStep();
        QCOMPARE(learner->point().x[0], 0.5);
        QCOMPARE(learner->point().y[0], 0);
        learner->halfStep();
        QTEST(learner->point().y[0], "y");
        QTEST(static_cast<int>(learner->gradientCalls()), "calls");
        learner->iterate();
        QCOMPARE(learner->iterations(), 2);
        learner->finishRound();
        QCOMPARE(learner->status(), Status::Converged);
        CHECK_NEAR(learner->point().x[0], 0, 0, 1e-6);
    }

    void aLearnerKnowsNoDimension() {
        Bowl bowl;
        Learner learner(Soda(), static_cast<Oracle&>(bowl), {0.3, 0.5, 2, 1e-9},
                        {Eigen::VectorXd::Zero(5), Eigen::VectorXd::Zero(5)});
        learner.beginRound(1);
        learner.finishRound();
        QCOMPARE(learner.status(), Status::Converged);
        QVERIFY(learner.point().x.isApprox(bowl.centre / 2, 1e-8));  // y* = x, so ∇Φ = 2x − centre
    }

    void aCycleEndsWhereItsIterationsWould() {
        // With η = 1, x ← x − 2x swings between 1 and −1 for ever.
        for (const int cap : {999'999, 1'000'000}) {
            const Run run = solve(gameOf("x^2 - y^2", {"run.rounds=1", "run.window=1", "run.x0=1", "learner.eta_x=1",
                                                       "run.max_inner=" + std::to_string(cap)}));
            const Path& path = *run.traces[0].path;
            QCOMPARE(path.iterations, cap);
            QCOMPARE(path.worst(), Status::Capped);
            QCOMPARE(path.x.back()[0], cap % 2 == 0 ? 1 : -1);
        }
    }

    /// A full window's estimate has variance σ²/w³, and shares w − 1 of its w samples with the one before.
    void noiseHasTheStatedMoments() {
        const double sigma = 3;
        const int w = 4;
        const double variance = sigma * sigma / (w * w * w);
        for (const NoiseKind kind : {NoiseKind::Gaussian, NoiseKind::Bounded}) {
            CHECK_NEAR(noiseMoments(kind, sigma, w, 10).variance, variance, 0.025, 0);
            for (const int opened : {11, 13, 14, 15, 19}) {
                const Moments moments = noiseMoments(kind, sigma, w, opened);
                CHECK_NEAR(moments.variance, variance, 0.025, 0);
                CHECK_NEAR(moments.covariance, variance * (w - 1) / w, 0.03, 0);
            }
        }
    }

    void boundedNoiseLiesOnItsSphere() {
        PlanarNoise noise(NoiseKind::Bounded, 6, 2, 2, 1);
        noise.slide(1);  // one sample of radius σ/w, divided by w
        CHECK_NEAR(std::hypot(noise.inEstimate(0), noise.inEstimate(1)), 1.5, 1e-14, 0);
    }

    /// On a flat game the stop value is the noise alone: ‖G_x‖² + 2κ²‖G_y‖², with κ = 1 and half the variance in each.
    void theRunSeesThatNoise() {
        const Run run =
            solve(gameOf("0*x*y", {"learner.algorithm=soda-sfo", "learner.sigma=2", "run.window=4", "run.delta=1e-9",
                                   "run.max_inner=1", "run.rounds=20000", "learner.eta_y=1e-4"}));
        double mean = 0;
        for (const RoundEnd& end : run.traces[0].path->ends) mean += end.stopValue / 20'000;
        CHECK_NEAR(mean, 1.5 * 4 / 64, 0.03, 0);
    }

    void aReplayedRoundEqualsTheRun() {
        for (const char* noise : {"learner.noise=gaussian", "learner.noise=bounded"}) {
            // On the periodic game, slight noise leaves long stretches of rounds with no iteration.
            for (const auto& [name, sigma] : {std::pair("periodic", "0.05"),
                                              {"periodic", "0.03"},
                                              {"periodic", "0.001"},
                                              {"orbit", "0.05"},
                                              {"drifting-well", "0.05"}}) {
                const Run run =
                    solve(reference(name, {std::string("learner.sigma=") + sigma, noise, "run.rounds=200"}));
                for (std::size_t i = 0; i < run.traces.size(); ++i) {
                    const Path& path = *run.traces[i].path;
                    for (int t = path.rounds(); t >= 1; --t) {
                        std::vector<Iterate> iterates;
                        run.setup->problem->replay(run.setup->plans[i], path, t,
                                                   [&](const Iterate& iterate) { iterates.push_back(iterate); }, {});
                        QCOMPARE(std::ssize(iterates), path.ends[t - 1].iterations + 1);
                        QVERIFY(iterates.front().x == path.x[t - 1] && iterates.back().x == path.x[t] &&
                                iterates.back().y == path.y[t]);
                        QVERIFY(iterates.back().stop.total() == path.ends[t - 1].stopValue);
                    }
                }
            }
        }
    }

    void aDivergedLearnerStopsAndHasNoTotals() {
        const Run run = simulate(reference("drifting-well", {"learner.soda.eta_x=50"}));
        QCOMPARE(run.traces[0].path->rounds(), 1);
        QCOMPARE(run.traces[0].path->worst(), Status::Diverged);
        QVERIFY(std::isnan(totalOf("regret", run, 0)) && std::isnan(totalOf("gradient_calls", run, 0)));
        QCOMPARE(run.traces[1].path->rounds(), 120);
        CHECK_MENTIONS(textsOf(warningsOf(run)).at(0), "soda diverged in round 1", "1e100");
    }

    /// The gradient of a logarithm stays finite past the edge of its domain.
    void leavingTheDomainIsADivergence() {
        const Run steps = solve(gameOf("log(x) - y^2", {"run.x0=0.5", "run.window=1", "learner.eta_x=1"}));
        QCOMPARE(steps.traces[0].path->ends.at(0).iterations, 1);
        CHECK_MENTIONS(steps.traces[0].path->whyDiverged, "log(-1.5)");
        const Run waits = solve(gameOf("x^2 - y^2 + sqrt(5 - t)"));
        QCOMPARE(waits.traces[0].path->rounds(), 6);
        CHECK_MENTIONS(waits.traces[0].path->whyDiverged, "sqrt(-1)");
    }

    /// SODA converges where η_x < η_y/(2(1 − η_y)), which is ½ at η_y = ½.
    void twoTimeScalesMatter() {
        const auto statusAt = [](const std::string& etaX) {
            return solve(gameOf("-x^2 + 2x*y - y^2/2",
                                {"game.y_box=[-1, 1]", "run.x0=0.1", "run.window=1", "run.rounds=1", "run.delta=1e-3",
                                 "learner.eta_y=0.5", "learner.eta_x=" + etaX}))
                .traces[0]
                .path->worst();
        };
        QCOMPARE(statusAt("0.47"), Status::Converged);
        QVERIFY(statusAt("0.53") != Status::Converged);
        QCOMPARE(statusAt("auto"), Status::Converged);
    }

    void autoStepsConvergeOnEveryReferenceGame() {
        for (const std::string& name : referenceNames()) {
            const Run run =
                solve(reference(name, {"learner.eta_x=auto", "learner.eta_y=auto", "learner.max_inner=10000"}));
            for (const Trace& trace : run.traces) QVERIFY2(trace.path->worst() == Status::Converged, name.c_str());
            QCOMPARE(run.setup->plans[2].options.etaX, run.setup->plans[2].options.etaY);
        }
    }

    void aStepLostToRoundingDoesNotPassTheStopTest() {
        const Run run = solve(gameOf(
            "x^2 - y^2", {"run.y0=0.5", "learner.eta_y=1e-18", "run.rounds=1", "run.window=1", "run.max_inner=3"}));
        QCOMPARE(run.traces[0].path->ends[0].stopValue, 1);  // κ = 1 and ∇_y f = −1
    }

    void theoryStepsAreThePapers() {
        const auto setup = prepare(reference("drifting-well", {"learner.eta_x=theory", "learner.eta_y=theory"}));
        QCOMPARE(setup->plans[0].options.etaX, 1 / (8 * std::pow(11.1, 4)));
        QCOMPARE(setup->plans[1].options.etaX, 1 / (32 * std::pow(11.1, 4)));
        QCOMPARE(setup->plans[2].options.etaY, 1 / 11.1);
    }
};

QTEST_APPLESS_MAIN(LearnerTest)
#include "learner_test.moc"
