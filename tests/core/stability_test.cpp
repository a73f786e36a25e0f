#include <fmt/core.h>

#include "core/measures/equilibria_table.h"
#include "core/scenario/edit.h"
#include "core/sweep/tuning.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Kind = Equilibrium::Kind;

EquilibriaTable tableOf(const std::string& f, const std::vector<std::string>& settings = {},
                        std::optional<int> round = {}) {
    return {gameOf(f, settings), round, {}};
}

Spectrum spectrumOn(const std::string& f, const std::string& method, double h, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"learner.algorithm=" + method, fmt::format("learner.eta_x={}", h),
                               fmt::format("learner.eta_y={}", h)});
    return tableOf(f, more).rows.at(0).spectra.at(0);
}

}  // namespace

class StabilityTest : public QObject {
    Q_OBJECT

private slots:
    void kindsFollowFromTheSecondDerivatives() {
        for (const auto& [f, kind] : {std::pair("x^2 - y^2 + 2x*y", Kind::LocalNash),
                                      {"-3x^2 - y^2 + 4x*y", Kind::LocalMinimax},
                                      {"x*y - y^2/2", Kind::LocalMinimax},
                                      {"3x^2 + y^2 + 4x*y", Kind::Neither},
                                      {"-3x^2 - y^2 + x*y", Kind::Neither},
                                      {"x*y", Kind::Degenerate},
                                      {"x^3 - y^2", Kind::Degenerate},
                                      {"x^6 - y^4", Kind::Degenerate},
                                      {"1e-12*(x^2 - y^2)", Kind::LocalNash}}) {
            // The point is moved off the grid.
            const EquilibriaTable table = tableOf(f, {"game.x_range=[-1.9, 2.3]", "game.y_box=[-2.2, 1.7]"});
            QVERIFY2(table.rows.size() == 1 && table.rows[0].point.kind == kind, f);
            QVERIFY2(std::hypot(table.rows[0].point.x[0], table.rows[0].point.y[0]) < 1e-10, f);
        }
    }

    void allThePointsInsideTheRangesAreFound() {
        const EquilibriaTable waves = tableOf("cos(20x) + cos(5y)");
        QCOMPARE(waves.rows.size(), 25 * 7);  // at the multiples of π/20 and π/5
        QCOMPARE(std::ranges::count(waves.rows, Kind::LocalNash, [](const auto& row) { return row.point.kind; }),
                 12 * 3);
        QCOMPARE(
            tableOf("(x1^2 - 1)^2 + (x2^2 - 1)^2 - (y1 - x2)^2 - y2^2", {"game.x_size=2", "game.y_size=2"}).rows.size(),
            9);
        for (const char* f : {"(x - 3)^2 - y^2", "x^2 - (y - 2.1)^2", "exp(-9x) - y^2", "tanh(30x) - tanh(30y)",
                              "x + y", "log(x) - y^2", "|x - 0.1| - y^2"})
            QVERIFY2(tableOf(f).rows.empty(), f);
        QCOMPARE(tableOf("-(x - y)^2").rows.size(), mostEquilibria);
    }

    void theGameIsFrozenAtItsWindowMean() {
        CHECK_NEAR(tableOf("(x - t/100)^2 - y^2", {"run.window=5", "learner.window=2"}, 50).rows.at(0).point.x[0], 0.48,
                   1e-13, 0);
        CHECK_MENTIONS(
            tableOf("(x - t/100)^2 - y^2", {"run.window=5", "learner.window=2"}, 50).rows[0].spectra[0].reason,
            "does not rest");
        CHECK_MENTIONS(refusalOf([] { tableOf("x*y", {}, 201); }), "--round", "1 to 200");
    }

    void aSimplexCountsOnlySlopesAlongIt() {
        const EquilibriaTable table(
            gameFrom("f = \"x @ [[3, -1], [-2, 1]] @ y\"\nx_simplex = 2\ny_simplex = 2",
                     {"learner.algorithm=multiplicative-weights", "learner.eta_x=0.1", "learner.eta_y=0.1"}),
            {}, {});
        QCOMPARE(table.rows.size(), 1);
        CHECK_NEAR(table.rows[0].point.x[0], 3.0 / 7, 1e-13, 0);
        CHECK_NEAR(table.rows[0].point.y[0], 2.0 / 7, 1e-13, 0);
        // In log-odds it turns by 7η·√(x₁x₂y₁y₂).
        CHECK_NEAR(table.rows[0].spectra[0].radius(), std::sqrt(1 + 0.49 * (3 * 4 * 2 * 5) / 2401), 1e-10, 0);
        const EquilibriaTable large =
            tableOf("norm(x - 0.3)^2 + x'y - norm(y)^2", {"game.x_size=20", "game.y_size=20"});
        QVERIFY(large.rows.size() == 1 && large.rows[0].spectra[0].eigenvalues.size() == 40);
        CHECK_NEAR(large.rows[0].point.x[19], 0.24, 1e-13, 0);
    }

    void radiiOnTheBilinearGameHaveTheirClosedForms() {
        for (const double h : {0.01, 0.3, 0.7, 1.5}) {
            const double h2 = h * h;
            const std::complex<double> optimistic =
                (std::complex(1.0, 2 * h) + std::sqrt(std::complex(1 - 4 * h2))) / 2.0;
            for (const auto& [method, radius] :
                 {std::pair("online-gda", std::sqrt(1 + h2)),
                  {"alternating-gda", 1},
                  {"soda", 1},
                  {"extragradient", std::sqrt(1 - h2 + h2 * h2)},
                  {"optimistic-gda", std::abs(optimistic)},
                  {"competitive", 1 / std::sqrt(1 + h2)},
                  {"symplectic", std::hypot(1 - h, h)},
                  {"consensus", std::hypot(1 - h / 2, h)},
                  {"lookahead", std::abs(0.5 + 0.5 * std::pow(std::complex(1.0, h), 5))}})
                CHECK_NEAR(spectrumOn("x*y", method, h).radius(), radius, 1e-11, 0);
        }
        CHECK_NEAR(spectrumOn("x*y", "soda", 0.3, {"learner.order=simultaneous"}).radius(), std::sqrt(1.09), 1e-11, 0);
        CHECK_NEAR(spectrumOn("x*y", "online-gda", 1, {"learner.eta_x=18/t", "learner.sigma=1"}).radius(),
                   std::sqrt(1.09), 1e-11, 0);
        // Near 0 the Dirac-GAN is xy/2.
        CHECK_NEAR(spectrumOn("-log(1 + exp(-x*y))", "online-gda", 0.6).radius(), std::sqrt(1.09), 1e-10, 0);
    }

    void theMemoryIsPartOfTheMap() {
        // The heavy ball's roots have the product β, and here they are complex.
        const Spectrum spectrum = spectrumOn("x^2 - y^2", "momentum", 0.3, {"learner.beta=0.64"});
        QCOMPARE(spectrum.eigenvalues.size(), 4);
        for (const std::complex<double> value : spectrum.eigenvalues) CHECK_NEAR(std::abs(value), 0.8, 1e-11, 0);
    }

    void someMapsHaveNoEigenvalues() {
        for (const char* method : {"adam", "optimistic-adam", "averaged-gda", "anchored-extragradient"})
            CHECK_MENTIONS(spectrumOn("x*y", method, 0.1).reason, "count");
        CHECK_MENTIONS(spectrumOn("x*y", "soda", 0.1, {"learner.eta_x=1/count"}).reason, "count");
        for (const char* step : {"sign(grad_x(x, y))", "abs(grad_x(x, y))", "cbrt(grad_x(x, y))"})
            CHECK_MENTIONS(spectrumOn("x*y", "soda", 0.1, {fmt::format("method.soda.rule=x = x - {}", step)}).reason,
                           "no derivative");
        CHECK_MENTIONS(tableOf("x*y", {"learner.algorithm=adam"}).json(), R"("eigenvalues": null)",
                       R"("spectral_radius": null)");
    }

    void aFixedCostIsTunedForItsMeasure() {
        // The radius √(1 − h² + h⁴) is least at η_x·η_y = ½.
        const auto setup = prepare(gameOf(
            "x*y", {"learner.algorithm=extragradient", "sweep.measure=spectral_radius", "run.rounds=8", "run.x0=1"}));
        const Tuned tuned = tuneLearner(*setup, 0).value_or(Tuned());
        CHECK_NEAR(tuned.value, std::sqrt(0.75), 1e-4, 0);
        CHECK_NEAR(tuned.steps.x * tuned.steps.y, 0.5, 0.02, 0);
    }

    void tuningCoversARulesParameters() {
        // For curvatures 1 and 9, Polyak's best is β = ¼ with the radius ½. With no momentum it is 0.8.
        const auto setup = prepare(gameFrom(
            "f = \"x1^2/2 + 9*x2^2/2\"\nx_range = [[-1, 1], [-1, 1]]",
            {"learner.algorithm=momentum", "learner.beta=0.9", "sweep.measure=spectral_radius", "run.rounds=8"}));
        const Tuned tuned = tuneLearner(*setup, 0).value_or(Tuned());
        CHECK_NEAR(tuned.value, 0.5, 0.06, 0);
        CHECK_NEAR(tuned.learner.allParameters().at("beta"), 0.25, 0, 0.04);
    }
};

QTEST_GUILESS_MAIN(StabilityTest)
#include "stability_test.moc"
