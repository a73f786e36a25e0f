#include <fmt/core.h>

#include "core/measures/tables.h"
#include "core/metrics/envelope_probe.h"
#include "core/run/theorems.h"
#include "core/scenario/reader.h"
#include "tests/support/random_formula.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Run caseOf(const std::string& name) {
    return simulate(readScenario(dataPath("scores/" + name + ".toml")));
}

EnvelopePoint envelopeOf(const std::string& f, double x, std::vector<std::string> assignments = {}) {
    assignments.insert(assignments.end(), {"run.window=1", "run.rounds=1"});
    const auto setup = prepare(gameOf(f, assignments));
    return EnvelopeProbe(windowedOf(*setup), setup->constants().survey.search).at(1, {x, 0});
}

/// The highest value of F on a grid over Y, and its place.
std::pair<double, Vec2> bruteForce(const WindowedGame& game, int t, const Vec2& x, const std::vector<Vec2>& grid) {
    Sampler value(game.game(), Game::Program::Value, game.tables());
    value.place(t, std::vector(batchSize, x));
    std::pair<double, Vec2> best{-infinity, {}};
    inBatches(grid.size(), [&](std::size_t first, std::size_t count) {
        value.run(std::span(grid).subspan(first, count));
        const Lanes values = value.lanes(0);
        for (std::size_t lane = 0; lane < count; ++lane) {
            if (values[lane] > best.first) best = {values[lane], grid[first + lane]};
        }
    });
    return best;
}

/// A game in x and y with waves, kinks, jumps and narrow peaks of random sizes, some of them moving with x and t.
std::string roughGame(RandomFormulas& random, const std::string& y) {
    const auto number = [&](double low, double high) { return fmt::format("({:.3f})", random.uniform(low, high)); };
    const std::vector<std::string> terms = {"#*cos(40*#*Y + x)",     "#*abs(Y - #*x - #)",    "#*max(Y, #*x + sin(t))",
                                            "#*min(Y^2, # + x/3)",   "if(Y > #*x + #, #, 0)", "#*floor(2Y + #)/4",
                                            "#*exp(-1e5*(Y - #)^2)", "#*sqrt((Y - #)^2)",     "#*Y*sin(x + #*t)",
                                            "#*mod(Y + #*x, 0.9)"};
    std::string f = "x^2/2 + " + number(0, 1) + "*x*y - y^2/2";
    for (int count = 0; count < 2; ++count) {
        f += " + ";
        for (const char c : terms[static_cast<std::size_t>(random.uniform(0, 10))])
            f += c == '#' ? number(-1, 1) : (c == 'Y' ? y : std::string(1, c));
    }
    return f;
}

}  // namespace

class ScoresTest : public QObject {
    Q_OBJECT

private slots:
    void enclosuresHoldEveryValue() {
        RandomFormulas random(11, RandomFormulas::Kind::Any);
        int compared = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const std::string f = random.next(3);
            const Box box = {{-2, 2}, {-2, 2}};
            const WindowedGame game(std::make_shared<const Game>(bindInTwoDimensions(f), box, Set::box(box), 5, 1), 3);
            EnclosureRunner runner(game.game().tape(Game::Program::Value), game.tables());
            Sampler value(game.game(), Game::Program::Value, game.tables());
            std::array<Sides, 2> sides{};
            for (std::size_t k = 0; k < 4; ++k) {
                const double low = random.uniform(-2, 2);
                sides.at(k / 2).at(k % 2) = {low, low + std::pow(10, random.uniform(-2, 0.5))};
            }
            runner.place(5, sides[0]);
            runner.run(sides[1]);
            const Enclosure range = runner.output(0);
            const auto pointIn = [&](const Sides& s) {
                return Vec2{s[0].at(random.uniform(0, 1)), s[1].at(random.uniform(0, 1))};
            };
            for (int i = 0; i < 20; ++i) {
                value.place(5, std::vector{pointIn(sides[0])});
                value.run(pointIn(sides[1]));
                const double got = value.output(0, 0);
                const double slack = 1e-12 * (1 + std::abs(got));
                QVERIFY2(std::isnan(got) ? range.texture >= Texture::Broken
                                         : range.low - slack <= got && got <= range.high + slack,
                         f.c_str());
                compared += std::isfinite(range.width()) ? 1 : 0;
            }
        }
        QVERIFY(compared > 4000);
    }

    void aKinkThatMovesWithXCostsNothing() {
        const Run run = caseOf("moving-kink");
        for (const Score& score : *run.traces[0].scores) CHECK_NEAR(score.phi, 0, 0, 1e-15);
        QCOMPARE(totalOf("regret", run, 0), 0);
        QVERIFY(run.setup->constants().stronglyConcave);
        CHECK_MENTIONS(run.traces[0].guarantee.lapse, "not smooth", "corner");
    }

    void theSlopeOnAKinkIsThatOfPhi() {
        // y* = x/2, so Φ = 3x²/8. Danskin's formula would add the kink's own slope.
        CHECK_NEAR(envelopeOf("x^2/2 - 3*abs(y - x/2) - y^2/2", 0.8).slope[0], 0.6, 1e-7, 0);
        CHECK_NEAR(envelopeOf("x^2/2 - 3*sqrt((y - x/2)^2) - y^2/2", 0.8).slope[0], 0.6, 1e-7, 0);
        CHECK_NEAR(envelopeOf("min(y + x^2, 2x - y)", 0.3).slope[0], 1.3, 1e-7, 0);         // Φ = x²/2 + x
        CHECK_NEAR(envelopeOf("if(y >= x, 1, 0) - y^2/2", 0.7).slope[0], -0.7, 1e-7, 0);    // Φ = 1 − x²/2
        CHECK_NEAR(envelopeOf("x*y - abs(y - 0.3) - y^2/4", 0.5).slope[0], 0.3, 1e-12, 0);  // it stays where it is
        for (const char* set : {"game.y_box=[[-1, 1], [-1, 1]]", "game.y_ball={center=[0, 0], radius=1}"}) {
            // On the line y1 + y2 = x, the top is at (x/2, x/2).
            const EnvelopePoint crease = envelopeOf("-4*abs(y1 + y2 - x) - y1^2 - y2^2", 0.6, {set});
            CHECK_NEAR(crease.value, -0.18, 1e-11, 0);
            CHECK_NEAR(crease.slope[0], -0.6, 1e-5, 0);
            const EnvelopePoint cliff = envelopeOf("if(y1 + y2 >= x, 1, 0) - y1^2 - y2^2", 0.6, {set});
            CHECK_NEAR(cliff.value, 0.82, 1e-11, 0);
            CHECK_NEAR(cliff.slope[0], -0.6, 1e-5, 0);
        }
    }

    void theCasesAgreeWithAMillionPointsOfY() {
        for (const auto& [name, coupling, centre] : {std::tuple{"many-peaks", 0.2, 1.0}, {"jump", 1.0, 0.0}}) {
            const Run run = caseOf(name);
            const std::vector<Vec2> grid = run.setup->problem->ySet.grid(1'000'001);
            for (const int t : {1, 2, 9, 40}) {
                const Vec2 x = run.traces[0].path->x[t - 1];
                const Score& score = (*run.traces[0].scores)[t - 1];
                const auto [phi, y] = bruteForce(windowedOf(*run.setup), t, x, grid);
                QVERIFY2(score.phi >= phi - 1e-13 && score.phi < phi + 2e-6, name);
                const double slope = (x[0] - centre + coupling * y[0]) * std::min(t, 8) / 8;
                CHECK_NEAR(std::sqrt(score.gradPhiSquared), std::abs(slope), 0, 1e-5);
            }
            // Pictures show the same Φ.
            const std::vector<Vec2> x = {{-1.3, 0}, {0.1, 0}};
            const auto drawn =
                BestResponder(windowedOf(*run.setup), run.setup->constants().survey.search).envelope(9, x);
            for (std::size_t i = 0; i < x.size(); ++i)
                CHECK_NEAR(drawn[i], bruteForce(windowedOf(*run.setup), 9, x[i], grid).first, 0, 5e-6);
        }
    }

    void aNarrowPeakOrAPoleIsFound() {
        const char* needle = "x*y - y^2/2 + 3*exp(-1e8*(y - 1.2345)^2)";
        CHECK_NEAR(envelopeOf(needle, 0).value, 3 - 1.2345 * 1.2345 / 2, 1e-8, 0);
        QVERIFY(!prepare(gameOf(needle))->constants().stronglyConcave);
        QVERIFY(std::isnan(envelopeOf("x*y + 1/(y - 0.123)^2", 0).value));
        QVERIFY(std::isnan(envelopeOf("x*y - log(abs(y - 0.123))", 0).value));
        CHECK_NEAR(envelopeOf("x + sin(y - 0.123)/(y - 0.123)", 0).value, 1, 1e-9, 0);
        CHECK_NEAR(envelopeOf("x + y*log(y) - y^2", 0).value, 0, 0, 1e-12);  // the limit at y = 0
        CHECK_NEAR(envelopeOf("floor(y1^2) - y1^2/4 - y2^2/4", 0, {"game.y_box=[[-1, 1], [-1, 2]]"}).value, 0.75, 1e-12,
                   0);
    }

    void aCornerOrAJumpIsNoStrongConcavity() {
        for (const char* name : {"two-peaks", "jump"}) {
            const Run run = caseOf(name);
            QVERIFY(!run.setup->constants().stronglyConcave && std::isnan(regretBound(run, 0, 1)));
            CHECK_MENTIONS(textsOf(warningsOf(run)).at(0), "not strongly concave",
                           name[0] == 'j' ? "y = 0.3, f jumps" : "y = 0, f has a corner");
        }
        const auto constantsOf = [](const char* f, const std::vector<std::string>& settings = {}) {
            return prepare(gameOf(f, settings))->constants();
        };
        QVERIFY(!constantsOf("if(t == 137, 1, 0)*max(y, 0.77x) - y^2").stronglyConcave);
        QVERIFY(!constantsOf("(x - 1.9)*abs(y - 0.5) - y^2").stronglyConcave);
        // No corner: its two pieces meet with one slope, or it lies on the edge of Y.
        for (const Constants& smooth : {constantsOf("x*y - y^2 - if(abs(y) < 1, y^2/2, abs(y) - 0.5)"),
                                        constantsOf("x*y - y^2 + abs(y)", {"game.y_box=[0, 1]"})})
            QVERIFY(smooth.stronglyConcave && smooth.survey.isSmooth());
        const Constants inX = constantsOf("abs(x - 0.5) - y^2");
        QVERIFY(inX.stronglyConcave && !inX.survey.isSmooth());
    }

    /// Every round passes the stop test, yet the regret is 249 and the formula gives 1.31.
    void aHugeAscentStepLeavesNoBound() {
        const Run run = caseOf("huge-step");
        QCOMPARE(run.traces[0].path->worst(), Status::Converged);
        CHECK_NEAR(totalOf("regret", run, 0), 249, 0, 0.5);
        CHECK_NEAR(regretFormula(run, 0, 1000), 1.31, 0, 0.005);
        QVERIFY(std::isnan(regretBound(run, 0, 1)) && std::isnan(totalOf("regret_bound", run, 0)));
        QCOMPARE(theoremAbout(Bounded::Regret, run, 0).verdict(), Verdict::Fails);
        CHECK_MENTIONS(summaryJson(run), R"("regret_bound": null)", "no_bound", "η_y = 1000 is above");
    }

    void theBoundEndsWhereAHypothesisFirstFails() {
        const Run outside = caseOf("out-of-range");
        QVERIFY(std::isfinite(regretBound(outside, 0, 1)) && std::isnan(regretBound(outside, 0, 2)));
        CHECK_MENTIONS(outside.traces[0].guarantee.lapse, "round 2, outside x_range", "not strongly concave");
        QCOMPARE(theoremAbout(Bounded::Regret, outside, 0).verdict(), Verdict::Fails);
        // A quadratic has the same curvature outside x_range, so there the bound stands.
        const Run far = simulate(gameOf("(x - 5)^2/2 + x*y/9 - y^2/2", {"run.rounds=20"}));
        QVERIFY(far.traces[0].guarantee.lapse.empty() && std::isfinite(totalOf("regret_bound", far, 0)));
        CHECK_MENTIONS(summaryJson(far), R"("no_bound": null)");

        const Run capped = simulate(
            gameOf("(x - if(t < 5, 0, 1))^2/2 - y^2/2", {"run.rounds=9", "run.max_inner=1", "learner.eta_x=0.01"}));
        QVERIFY(std::isfinite(regretBound(capped, 0, 4)) && std::isnan(regretBound(capped, 0, 5)));
        CHECK_MENTIONS(capped.traces[0].guarantee.lapse, "round 5 was capped");
        const Run misstated = simulate(gameOf("3x^2 - y^2", {"game.ell=4", "run.rounds=3"}));
        QVERIFY(std::isnan(regretBound(misstated, 0, 1)));
        CHECK_MENTIONS(misstated.traces[0].guarantee.lapse, "game.ell = 4");
    }

    void phiAgreesWithBruteForceInRandomGames() {
        RandomFormulas random(7, RandomFormulas::Kind::Any);
        for (int trial = 0; trial < 90; ++trial) {
            const bool onLine = trial % 3 > 0;
            std::string f = roughGame(random, onLine ? "y" : "(y1 - y2/2)");
            if (!onLine) f.replace(f.find("*x*y - y^2/2"), 12, "*x*y1 - y1^2/2 - y2^2");
            const char* set =
                onLine ? "game.y_box=[-2, 2]"
                       : (trial % 2 == 0 ? "game.y_box=[[-1, 1], [-1, 1]]" : "game.y_ball={center=[0.2, 0], radius=1}");
            const auto setup = prepare(gameOf(f, {set, "run.rounds=4", "run.window=3"}));
            const WindowedGame& game = windowedOf(*setup);
            EnvelopeProbe probe(game, setup->constants().survey.search);
            const Vec2 x = {random.uniform(-2.5, 2.5), 0};
            const EnvelopePoint point = probe.at(4, x);
            const double phi = bruteForce(game, 4, x, game.game().ySet().grid(onLine ? 40'001 : 201)).first;
            // Φ is a value that F takes in Y, and no point of the grid is higher.
            CHECK_NEAR(squaredDistance(game.game().ySet().project(point.response), point.response), 0, 0, 1e-28);
            QVERIFY2(point.value >= phi - 1e-12 && (!onLine || point.value < phi + 2e-3), f.c_str());
            const double slope = (probe.at(4, {x[0] + 1e-4, 0}).value - probe.at(4, {x[0] - 1e-4, 0}).value) / 2e-4;
            QVERIFY2(std::abs(point.slope[0] - slope) < 1e-4, f.c_str());
        }
    }

    void noNoiselessRegretPassesAPrintedBound() {
        RandomFormulas random(8, RandomFormulas::Kind::Any);
        int printed = 0;
        int withheld = 0;
        for (int trial = 0; trial < 80; ++trial) {
            const std::string smooth =
                fmt::format("(x - {:.2f})^2/2 + {:.2f}*x*randn(1) + {:.2f}*y*sin(x + t) + ({:.2f}*x - 1)*y^2",
                            random.uniform(-4, 4), random.uniform(0, 1), random.uniform(0, 2), random.uniform(0, 0.45));
            const std::string f = trial % 4 == 0 ? roughGame(random, "y") : smooth;
            const Run run = simulate(gameOf(
                f, {"run.rounds=16", "run.max_inner=400", "run.y0=0.5", fmt::format("run.window={}", 2 + trial % 5),
                    R"(learner=[{}, { algorithm = "online-gdmax" }, { algorithm = "soda-sfo", sigma = 0 }])",
                    fmt::format("learner.eta_y={}", trial % 5 == 1 ? "50" : "auto")}));
            for (std::size_t i = 0; i < run.traces.size(); ++i) {
                // The hypotheses must do the work, and not the comparison that backs them up.
                const std::string& lapse = run.traces[i].guarantee.lapse;
                QVERIFY2(lapse.find("passes the formula") == std::string::npos, f.c_str());
                ++(lapse.empty() ? printed : withheld);
                for (int t = 1; t <= run.traces[i].path->rounds(); ++t)
                    QVERIFY2(!((*run.traces[i].scores)[t - 1].regret > regretBound(run, i, t)), f.c_str());
            }
        }
        QVERIFY(printed > 40 && withheld > 40);
    }
};

QTEST_APPLESS_MAIN(ScoresTest)
#include "scores_test.moc"
