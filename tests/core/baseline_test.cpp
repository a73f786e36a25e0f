#include <algorithm>
#include <complex>
#include <sstream>
#include "core/learner/options.h"
#include "core/measures/tables.h"
#include "core/problem/path.h"
#include "core/run/run.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Complex = std::complex<double>;

/// On f = xy, with z = x + iy, the simultaneous step along the gradients at u is z + ihu.
Scenario bilinear(const std::string& algorithm, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"learner.algorithm=" + algorithm, "learner.eta_x=0.1", "learner.eta_y=0.1",
                               "run.window=1", "run.rounds=100", "run.x0=1", "run.y0=0"});
    return gameOf("x*y", more);
}

double distance(const Path& path, Complex expected) {
    return std::abs(Complex(path.x.back()[0], path.y.back()[0]) - expected);
}

}  // namespace

class BaselineTest : public QObject {
    Q_OBJECT

private slots:
    void eachFollowsItsRecurrenceOnTheBilinearGame() {
        const Complex ih(0, 0.1);
        QVERIFY(distance(*solve(bilinear("online-gda")).traces[0].path, std::pow(1.0 + ih, 100)) < 1e-12);
        QVERIFY(distance(*solve(bilinear("extragradient")).traces[0].path, std::pow(1.0 + ih + ih * ih, 100)) < 1e-12);
        Complex z = 1;
        Complex last = z;
        for (int k = 0; k < 100; ++k) z += ih * (2.0 * z - std::exchange(last, z));
        QVERIFY(distance(*solve(bilinear("optimistic-gda")).traces[0].path, z) < 1e-12);
        QVERIFY(distance(*solve(bilinear("optimistic-gda", {"run.rounds=20", "learner.steps=5", "run.max_inner=2"}))
                              .traces[0]
                              .path,
                         z) < 1e-12);
    }

    void theTrialStepIsProjected() {
        // From (1, 0) with steps of 1, y would try 1, and is held at ½. So x moves by ½.
        const Run run =
            solve(bilinear("extragradient", {"learner.eta_x=1", "learner.eta_y=1", "game.y_box=[-0.5, 0.5]"}));
        QVERIFY(run.traces[0].path->x[1][0] == 0.5 && run.traces[0].path->y[1][0] == 0.5);
    }

    void theirRowsAreSteppedAndHaveNoBound() {
        for (const auto& [algorithm, calls] :
             {std::pair{"online-gda", 2}, {"extragradient", 4}, {"optimistic-gda", 2}}) {
            std::ostringstream table;
            writeRoundsCsv(
                simulate(gameOf("x^2 + x*y - y^2", {std::string("learner.algorithm=") + algorithm, "learner.steps=3",
                                                    "run.window=4", "run.rounds=6", "run.x0=1"})),
                table);
            for (int t = 0; const Row& row : rowsOf(table.str())) {
                QCOMPARE(row.at("gradient_calls"), std::to_string(3 * calls * std::min(++t, 4)));
                QVERIFY(row.at("status") == "stepped" && row.at("regret_bound").empty() && !row.at("v_x").empty());
            }
        }
        const Run runaway = solve(gameOf("-x^4", {"learner.algorithm=online-gda", "learner.eta_x=9", "run.x0=1"}));
        QCOMPARE(runaway.traces[0].path->worst(), Status::Diverged);
        CHECK_MENTIONS(refusalOf([] { gameOf("x", {"learner.steps=2"}); }), "until = \"steps\"", "online-gda");
    }

    void aReplayEndsWhereTheRunDid() {
        const Run run = solve(gameOf("sin(x + t)*y - y^2 + x^2",
                                     {"learner.algorithm=optimistic-gda", "learner.steps=2", "run.rounds=9"}));
        const Path& path = *run.traces[0].path;
        for (int t = 1; t <= 9; ++t) {
            Iterate last;
            run.setup->problem->replay(run.setup->plans[0], path, t, [&](const Iterate& iterate) { last = iterate; },
                                       {});
            QVERIFY(last.k == 2 && last.x == path.x[t] && last.y == path.y[t]);
        }
    }
};

QTEST_GUILESS_MAIN(BaselineTest)
#include "baseline_test.moc"
