#include "core/measures/tables.h"
#include "core/metrics/best_response.h"
#include "core/run/theorems.h"
#include "tests/support/random_formula.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Vec2 responseTo(double x, const std::string& f, std::vector<std::string> assignments = {}) {
    assignments.insert(assignments.end(), {"run.window=1", "run.rounds=1"});
    const auto setup = prepare(gameOf(f, assignments));
    return BestResponder(windowedOf(*setup), setup->constants().survey.search)
        .respond(1, std::vector<Vec2>{{x, 0}})
        .front();
}

double settledVariation(const Scenario& scenario) {
    const Run run = simulate(scenario);
    const auto& sums = run.traces[0].variation->sums;
    return sums.back().x - sums.at(static_cast<std::size_t>(scenario.run.window - 1)).x;
}

}  // namespace

class MetricsTest : public QObject {
    Q_OBJECT

private slots:
    void bestResponsesHaveTheirClosedForms() {
        CHECK_NEAR(responseTo(1.5, "x*y - cosh(y)")[0], std::asinh(1.5), 1e-14, 0);
        CHECK_NEAR(responseTo(1.9, "x*y - exp(y)", {"game.y_box=[-30, 30]"})[0], std::log(1.9), 1e-13, 0);
        QCOMPARE(responseTo(1.5, "4x*y - cosh(y)")[0], 2);
        QCOMPARE(responseTo(-0.3, "x*y")[0], -2);
        CHECK_NEAR(responseTo(0.5, "x*y - abs(y - 0.3) - y^2/4")[0], 0.3, 0, 1e-12);
        CHECK_NEAR(responseTo(0.1, "log(y) - y/x")[0], 0.1, 1e-12, 0);
        // Two peaks, where a climb from the centre would find the lower one.
        CHECK_NEAR(responseTo(0, "exp(-(y - 0.2)^2*40) + 1.01*exp(-(y + 1.53)^2*40)")[0], -1.53, 1e-9, 0);

        const Vec2 onRim =
            responseTo(1, "3x*y1 + 4y2 - cosh(y1^2 + y2^2) - y1^2 - y2^2", {"game.y_ball={center=[0, 0], radius=1}"});
        CHECK_NEAR(onRim[0], 0.6, 1e-12, 0);
        CHECK_NEAR(onRim[1], 0.8, 1e-12, 0);
        const Vec2 onEdge = responseTo(1, "5x*y1 - y1^2 - y2^2 - y1*y2", {"game.y_box=[[-1, 1], [-1, 1]]"});
        QCOMPARE(onEdge[0], 1);
        CHECK_NEAR(onEdge[1], -0.5, 1e-14, 0);
        const Vec2 convex = responseTo(1, "(y1 + 0.3)^2 + (y2 + 0.4)^2", {"game.y_ball={center=[0, 0], radius=1}"});
        CHECK_NEAR(convex[0], 0.6, 1e-6, 0);
    }

    void aCreaseDoesNotStopTheSearch() {
        for (const char* set : {"game.y_box=[[-1, 1], [-1, 1]]", "game.y_ball={center=[0.1, 0], radius=1}"}) {
            const Vec2 sparse = responseTo(0.15, "x*(y1 + 2y2) - y1^2/2 - y2^2/2 - 0.35*abs(y1)", {set});
            CHECK_NEAR(sparse[0], 0, 0, 1e-7);
            CHECK_NEAR(sparse[1], 0.3, 0, 1e-7);
            const Vec2 tied = responseTo(0.3, "x*(y1 + 2y2) - y1^2/2 - y2^2/2 - abs(y1 - y2)", {set});
            CHECK_NEAR(tied[0], 0.45, 0, 1e-7);
            CHECK_NEAR(tied[1], 0.45, 0, 1e-7);
        }
    }

    void noPointOfYBeatsTheBestResponse() {
        RandomFormulas random(4, RandomFormulas::Kind::Smooth);
        for (int trial = 0; trial < 60; ++trial) {
            const std::string f = random.next(2) + " - 1.5*(y1^2 + y2^2) + 2x1*y2";
            const char* set =
                trial % 2 == 0 ? "game.y_box=[[-1, 1], [0, 1]]" : "game.y_ball={center=[0.2, 0], radius=0.7}";
            const auto setup =
                prepare(gameOf(f, {"game.x_range=[[-1, 1], [-1, 1]]", set, "run.rounds=4", "run.window=3"}));
            const WindowedGame& game = windowedOf(*setup);
            const std::vector<Vec2> x = {{random.uniform(-1, 1), random.uniform(-1, 1)}};
            const double phi = BestResponder(game, setup->constants().survey.search).envelope(4, x).front();
            Sampler value(game.game(), Game::Program::Value, game.tables());
            value.place(4, x);
            for (const Vec2& y : game.game().ySet().grid(41)) {
                value.run(y);
                QVERIFY2(value.output(0, 0) <= phi + 1e-12, f.c_str());
            }
        }
    }

    void constantsAreEstimatedFromSecondDerivatives() {
        const Constants well = prepare(gameOf("(x^2 - 1)^2/4 + x*y/2 - y^2/2 + 1"))->constants();
        CHECK_NEAR(well.ell, 5 + std::sqrt(36.25), 1e-12, 0);  // of [[11, ½], [½, −1]]
        QCOMPARE(well.mu, 1);
        CHECK_NEAR(well.bound, 3.75, 1e-9, 0);  // at (2, 1)
        QVERIFY(well.ellEstimated && well.warnings.empty());
        // The extremes lie between the grid's points, and in one round only.
        const Constants spike =
            prepare(gameOf("if(t == 137, 9, 1)*cos(x - 0.123) - y^2 + cos(y - 0.456)/2"))->constants();
        CHECK_NEAR(spike.ell, 9, 1e-8, 0);
        CHECK_NEAR(spike.mu, 2 + std::cos(2.456) / 2, 1e-9, 0);
        const Constants coupled = prepare(gameOf("3*(x1*y1 + x2*y2) + 2*(x1^2 + x2^2 - y1^2 - y2^2)",
                                                 {"game.x_range=[[0, 1], [0, 1]]", "game.y_box=[[0, 3], [0, 4]]"}))
                                      ->constants();
        CHECK_NEAR(coupled.ell, 5, 1e-12, 0);
        QCOMPARE(coupled.diameter, 5);
    }

    void theEstimatesTellExtremesFromPolesAndZeros() {
        const auto constantsOf = [](const char* f, const std::vector<std::string>& settings = {}) {
            return prepare(gameOf(f, settings))->constants();
        };
        // One round of many breaks the concavity, and only away from a coarse grid's points.
        CHECK_NEAR(constantsOf("x^2 - y^2 + if(t == 7777, 1, 0)*sin(pi*y)", {"run.rounds=20000"}).mu,
                   2 - std::pow(std::acos(-1), 2), 1e-8, 0);
        CHECK_NEAR(constantsOf("x*y - y^2/2 - exp(y)", {"game.y_box=[-25, 25]"}).mu, 1, 1e-10, 0);
        QCOMPARE(constantsOf("x*y - (y - 0.123)^4").mu, 0);
        QCOMPARE(constantsOf("x*y1 - (0.3y1 + 0.7y2)^2", {"game.y_box=[[0, 1], [0, 1]]"}).mu, 0);
        CHECK_MENTIONS(constantsOf("1/(x - 0.123) - y^2").warnings.at(0).text, "x = 0.123", "without bound");
        const Constants steep = constantsOf("log(cosh(50*(x - 0.123))) - y^2");
        CHECK_NEAR(steep.ell, 2500, 1e-8, 0);
        QVERIFY(steep.warnings.empty());
    }

    void aContradictedConstantIsUsedWithAWarning() {
        const Constants constants = prepare(gameOf("3x^2 - y^2", {"game.ell=4", "game.mu=2"}))->constants();
        QCOMPARE(constants.kappa, 2);
        QCOMPARE(constants.warnings.size(), 1);
        CHECK_MENTIONS(constants.warnings[0].text, "game.ell = 4", "is 6");
    }

    void aGameThatIsNotConcaveRunsWithoutBounds() {
        const Run run = simulate(gameOf("x*y", {"run.x0=1", "run.rounds=3", "run.window=2", "run.max_inner=50"}));
        QCOMPARE(run.setup->constants().kappa, 1);
        CHECK_MENTIONS(run.setup->warnings.at(0).text, "not strongly concave");
        QCOMPARE((*run.traces[0].scores)[0].phi, 1);  // Φ = 2|x|, halved by the window
        QVERIFY(std::isnan(regretBound(run, 0, 3)));
        QCOMPARE(prepare(gameOf("x*y", {"game.ell=2", "game.mu=0.5"}))->constants().kappa, 4);
        QCOMPARE(prepare(gameOf("x*y", {"game.mu=0.5"}))->constants().kappa, 1);
    }

    void theSupremumIsRefinedAndHoldsThePlayedPoint() {
        // ∇_x f has a narrow peak of 1 between the points of the grid.
        const Run peak =
            simulate(gameOf("atan(20*(x - 0.123))/20 - y^2", {"run.rounds=1", "run.x0=2", "run.max_inner=1"}));
        CHECK_NEAR(peak.traces[0].variation->sums[0].x, 1, 1e-4, 0);
        const Run outside = simulate(gameOf("x^2/2 - y^2", {"run.rounds=1", "run.x0=7"}));
        QCOMPARE(outside.traces[0].variation->sums[0].x, 49);
    }

    void regretStaysUnderTheorem4WhereItsHypothesesHold() {
        std::vector<Scenario> scenarios;
        for (const std::string& name : referenceNames()) scenarios.push_back(reference(name));
        RandomFormulas random(5, RandomFormulas::Kind::Smooth);
        for (int i = 0; i < 25; ++i) {
            const std::string f = QString("x^4/4 + %1*x*randn(1) + %2*y*sin(x + %3*t) - %4*y^2")
                                      .arg(random.uniform(0, 1))
                                      .arg(random.uniform(0, 2))
                                      .arg(random.uniform(0, 1))
                                      .arg(random.uniform(0.5, 2))
                                      .toStdString();
            scenarios.push_back(gameOf(f, {"run.rounds=50", "run.window=" + std::to_string(2 + i % 9), "run.x0=1"}));
        }
        int guaranteed = 0;
        for (const Scenario& scenario : scenarios) {
            const Run run = simulate(scenario);
            for (std::size_t i = 0; i < run.traces.size(); ++i) {
                if (theoremAbout(Bounded::Regret, run, i).verdict() != Verdict::Holds) continue;
                ++guaranteed;
                for (int t = 1; t <= run.setup->rounds; ++t) {
                    QVERIFY2((*run.traces[i].scores)[t - 1].regret <= regretBound(run, i, t), scenario.game.f.c_str());
                }
            }
        }
        QVERIFY(guaranteed >= 35);
    }

    /// f = x²/2 − y²/2 with w = 2, T = 3, δ = 1: ℓ = μ = κ = 1, M = 2, D = 4, V_x = 2·4, and V_y = 0 as y* = 0.
    void theBoundsHaveTheirFormulas() {
        std::vector<std::string> settings = {"run.window=2",         "run.rounds=3",
                                             "run.delta=1",          "learner.eta_x=theory",
                                             "learner.eta_y=theory", "learner.order=simultaneous"};
        const Run exact = simulate(gameOf("x^2/2 - y^2/2", settings));
        QCOMPARE(regretBound(exact, 0, 3), 0.75 * (3 + 8));
        QCOMPARE(iterationBound(exact, 0, 3), 480.0 * 2 * 2 * 3 + 256 * 3 + 256 * 16 * 4);
        QCOMPARE(theoremAbout(Bounded::Iterations, exact, 0).verdict(), Verdict::Holds);

        settings.insert(settings.end(), {"learner.algorithm=soda-sfo", "learner.sigma=0.01", "learner.noise=bounded"});
        const Run noisy = simulate(gameOf("x^2/2 - y^2/2", settings));
        QCOMPARE(regretBound(noisy, 0, 3), 0.75 * (3 + 27e-4 / 2) + 6);
        QCOMPARE(iterationBound(noisy, 0, 3), (24 + 9.0 / 64 + 8 + 10) * 32 / (1.0 / 27 - 2e-3));
        QCOMPARE(theoremAbout(Bounded::Regret, noisy, 0).verdict(), Verdict::Holds);  // δ² = 1 > 0.023 + 0.082
        settings.emplace_back("learner.sigma=0.035");
        QCOMPARE(theoremAbout(Bounded::Regret, simulate(gameOf("x^2/2 - y^2/2", settings)), 0).verdict(),
                 Verdict::Fails);  // 0.28 + 1.0
    }

    /// No symbol is 0 or 1 here, so each factor and each power counts. With f = 3x² + ty − y² and w = 3, y* is half the
    /// mean of the window's t: ½, ¾, 1, 3/2 and 2. ∇_y f = t − 2y* is then 0, ½, 1, 1 and 1, and the leaving functions'
    /// is 1 − 2 and 2 − 3 in rounds 4 and 5.
    void theBoundsHaveTheirFormulasForAnyConstants() {
        std::vector<std::string> settings = {"run.window=3", "run.rounds=5", "run.delta=0.7", "game.y_box=[-1, 4]",
                                             "game.ell=7",   "game.mu=1.5",  "game.bound=40"};
        const double ell = 7;
        const double mu = 1.5;
        const double kappa = ell / mu;
        const double m = 40;
        const double d = 5;
        const double w = 3;
        const double t = 5;
        const double delta2 = 0.49;
        const double vx = 3 * 12 * 12;
        const double vy = 0.25 + 1 + 4 + 4;
        const double theorem4 = 3 * (t * delta2 + vx) / (w * w) + 3 * kappa * kappa * vy / 4;
        const Run exact = simulate(gameOf("3x^2 + t*y - y^2", settings));
        CHECK_NEAR(regretBound(exact, 0, 5), theorem4, 1e-13, 0);
        const double kappa3 = std::pow(kappa, 3);
        CHECK_NEAR(iterationBound(exact, 0, 5),
                   480 * kappa3 * ell * m * w * t / delta2 + 256 * kappa * kappa * t / mu +
                       256 * d * d * kappa3 * ell * ell * w * w / delta2 +
                       512 * w * w * std::pow(kappa, 5) * vy / (4 * delta2),
                   1e-13, 0);

        settings.insert(settings.end(), {"learner.algorithm=soda-sfo", "learner.sigma=0.001", "learner.eta_x=0.1"});
        const Run noisy = simulate(gameOf("3x^2 + t*y - y^2", settings));
        const double sigma2 = 1e-6;
        CHECK_NEAR(regretBound(noisy, 0, 5), theorem4 + t * (18 * kappa * kappa + 9) * sigma2 / (w * w * w), 1e-13, 0);
        CHECK_NEAR(iterationBound(noisy, 0, 5),
                   (2 * m * t * w + 3 * delta2 * t / (64 * ell) + ell * w * w * vy / (3 * mu * mu * 4) + w * w * m +
                    5 * ell * d * d * w * w / 32) /
                       (0.1 * (delta2 / 27 - 20 * std::pow(kappa, 4) * sigma2)),
                   1e-13, 0);
    }

    void regretFallsLikeTheSquareOfTheWindow() {
        const auto regretAt = [](const std::string& window) {
            return totalOf("regret",
                           solve(gameOf("(x^2 - 1)^2/4 + 0.3*randn(1)*x + x*y/2 - y^2/2",
                                        {"run.rounds=4000", "run.x0=1.5", "run.window=" + window})),
                           0);
        };
        CHECK_NEAR(std::log(regretAt("64") / regretAt("2")) / std::log(32), -2, 0, 0.2);
    }

    void theVariationFindsThePeriod() {
        CHECK_NEAR(settledVariation(reference("periodic")), 0, 0, 1e-20);
        const auto pacific = [](const std::string& window) {
            return settledVariation(reference("pacific", {"run.rounds=732", "run.window=" + window}));
        };
        const double year = pacific("12");
        QVERIFY(year < pacific("11") && year < pacific("13") && year < pacific("6") / 3);
    }

    void anEditReusesOnlyWhatItLeftAlone() {
        const Run before = simulate(reference("periodic"));
        for (const char* edit : {"learner.soda.eta_x=0.1", "run.window=5", "run.x0=-1", "game.ell=3", "run.rounds=30",
                                 "game.y_box=[0, 1]"}) {
            const Scenario edited = reference("periodic", {edit});
            const Run reused = withVariation(solve(edited, {}, &before), Effort::Refined);
            const Run fresh = simulate(edited);
            for (std::size_t i = 0; i < fresh.traces.size(); ++i) {
                QVERIFY2(reused.traces[i].path->ends == fresh.traces[i].path->ends, edit);
                QVERIFY2(totalOf("regret_bound", reused, i) == totalOf("regret_bound", fresh, i), edit);
            }
        }
        const Run after = solve(reference("periodic", {"learner.soda.eta_x=0.1"}), {}, &before);
        QVERIFY(after.traces[1].path == before.traces[1].path);
        QVERIFY(after.traces[0].variation->overRange == before.traces[0].variation->overRange);
    }
};

QTEST_APPLESS_MAIN(MetricsTest)
#include "metrics_test.moc"
