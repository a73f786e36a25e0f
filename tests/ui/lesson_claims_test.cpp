#include <fmt/core.h>
#include <QRegularExpression>
#include <algorithm>
#include <numeric>
#include "core/learner/options.h"
#include "core/metrics/variation.h"
#include "core/problem/path.h"
#include "core/run/run.h"
#include "core/run/theorems.h"
#include "core/support/numbers.h"
#include "tests/support/lesson_screen.h"
#include "tests/support/support.h"
#include "ui/figures/figure.h"
#include "ui/figures/inspection.h"
#include "ui/session/gallery.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

double well(double x) {
    return (x * x - 1) * (x * x - 1) / 4;
}

}  // namespace

class LessonClaimsTest : public QObject {
    Q_OBJECT

private slots:
    /// A number matches if the one on screen rounds to it.
    void everyBoldNumberIsOnItsScreen() {
        const auto numbersIn = [](const std::string& text, const char* pattern) {
            QStringList numbers;
            for (auto found = QRegularExpression(pattern).globalMatch(QString::fromStdString(text)); found.hasNext();)
                numbers << found.next().captured(1).remove(',');
            return numbers;
        };
        int checked = 0;
        for (const std::string& lesson : galleryShelves().front().names) {
            for (std::size_t number = 1; number <= galleryScenario(lesson).steps.size(); ++number) {
                const QStringList claimed =
                    numbersIn(galleryScenario(lesson).steps[number - 1].text, R"(\*\*([\d.,]+)\*\*)");
                const std::string words = claimed.empty() ? "" : Screen(lesson, number).words();
                for (const QString& claim : claimed) {
                    const auto digits =
                        claim.endsWith("000") ? QString(claim).remove(QRegularExpression("0+$")).size() : 15;
                    const auto agrees = [&](const QString& shown) {
                        return QString::number(shown.toDouble(), 'g', static_cast<int>(digits)).toDouble() ==
                               claim.toDouble();
                    };
                    QVERIFY2(std::ranges::any_of(numbersIn(words, R"((\d+(,\d{3})*(\.\d+)?))"), agrees),
                             fmt::format("{}, step {}: {} is not in {}", lesson, number, claim.toStdString(), words)
                                 .c_str());
                    ++checked;
                }
            }
        }
        QVERIFY(checked > 60);
    }

    void whyGdaFails() {
        const std::string lesson = "why-gda-fails";
        const Polyline flow = Screen(lesson, 1).curve("plane", "gradient flow");
        QVERIFY(flow.size() > 100);
        for (std::size_t i = 0; i < flow.size(); i += 2)
            CHECK_NEAR(flow[i][0] * (flow[i + 1][0] - flow[i][0]) + flow[i][1] * (flow[i + 1][1] - flow[i][1]), 0, 0,
                       1e-12);
        QVERIFY(Screen(lesson, 2).curve("plane", "online-gda in this round").back() == (Vec2{1, 0.8}));

        Screen spiral(lesson, 3);
        QVERIFY(opensOut(spiral.curve("plane", "online-gda")));
        const Polyline swings = spiral.curve("trajectory", "online-gda");
        QVERIFY(dips(swings, -1).at(0)[1] > -dips(swings).at(0)[1] && dips(swings).at(0)[1] < -1);

        Screen small(lesson, 4);
        QVERIFY(
            opensOut(small.curve("plane", "online-gda")) &&
            opensOut(Screen(lesson, 4, {"learner.eta_x=0.001", "learner.eta_y=0.001"}).curve("plane", "online-gda")));
        CHECK_NEAR(radius(small.curve("plane", "online-gda").back()), std::pow(1 + 0.025 * 0.025, 399 / 2.0), 1e-9, 0);
        CHECK_NEAR(radius(small.ghost("plane").back()), std::pow(1.01, 50), 1e-9, 0);

        const Track::Stop ahead = Screen(lesson, 5).figure("plane").tracks.at(0).stops.back();
        QVERIFY(ahead.trial == (Vec2{1, 0.8}) && radius(ahead.point) < 1);
        CHECK_NEAR(ahead.point[0], 1 - 0.8 * 0.8, 1e-12, 0);

        Screen race(lesson, 6);
        QVERIFY(radius(race.curve("plane", "extragradient").back()) < 0.1 &&
                radius(race.curve("plane", "optimistic-gda").back()) < 0.1 &&
                opensOut(race.curve("plane", "online-gda")));
        QVERIFY(radius(Screen(lesson, 7).curve("plane", "online-gda").back()) < 0.02 &&
                opensOut(Screen(lesson, 7, {"params.g=0", "run.rounds=100"}).curve("plane", "online-gda")));
        // Each step multiplies areas by 1 + η² − ηg.
        const auto radiusAt = [&](const char* penalty) {
            return radius(Screen(lesson, 7, {penalty}).curve("plane", "online-gda").back());
        };
        QVERIFY(radiusAt("params.g=0.08") > 1.1 && radiusAt("params.g=0.12") < 0.9);
    }

    void twoTimeScales() {
        const std::string lesson = "two-time-scales";
        Screen valley(lesson, 1);
        QVERIFY(follows(valley.curve("envelope", "round 1"), [](double x) { return x * x; }) &&
                follows(valley.curve("surface", "best response"), [](double x) { return 2 * x; }));

        Screen fast(lesson, 2);
        const Polyline way = fast.curve("plane", "soda in this round");
        QVERIFY(std::ranges::max(way)[0] < 0.12 && radius(way.back()) < 1e-3);
        QVERIFY(follows(
            Polyline(way.begin() + 40, way.end()), [](double x) { return 2 * x; }, 0.04));

        const auto growth = [&](std::size_t step, const std::string& name,
                                const std::vector<std::string>& dragged = {}) {
            const Polyline peaks = dips(Screen(lesson, step, dragged).curve("stop", name), -1);
            return peaks.back()[1] / peaks.at(0)[1];
        };
        QVERIFY(growth(3, "soda") > 5 && growth(4, "soda") < 0.1 && growth(4, "soda (η_x = 0.13)") > 2);
        QVERIFY(growth(4, "soda", {"learner.eta_x=0.123"}) < 1 && growth(4, "soda", {"learner.eta_x=0.127"}) > 1);
        QCOMPARE(Screen(lesson, 5, {"learner.eta_x=0.7"}).path().worst(), Status::Converged);
        const auto settles = [&](const char* etaX) {
            return Screen(lesson, 5, {etaX, "learner.eta_y=0.05", "run.max_inner=9000"}).path().worst() ==
                   Status::Converged;
        };
        QVERIFY(settles("learner.eta_x=0.023") && !settles("learner.eta_x=0.03"));
        QVERIFY(Screen(lesson, 5, {"learner.eta_x=0.8"}).path().worst() != Status::Converged);
    }

    void whatPhiIs() {
        const std::string lesson = "what-phi-is";
        QVERIFY(follows(Screen(lesson, 1).curve("plane", "best response"), [](double x) { return x / 2; }));
        Screen skyline(lesson, 2);
        QVERIFY(follows(skyline.curve("envelope", "round 1"), [](double x) { return well(x) + x * x / 8; }));
        QVERIFY(skyline.figure("surface").camera.value_or(Camera()).azimuth == 0);

        Screen lever(lesson, 3);
        QVERIFY(dips(lever.curve("envelope", "round 1")).size() == 1 &&
                dips(lever.curve("envelope", "round 1 (b = 0.5)")).size() == 2);

        Screen walk(lesson, 4);
        const Polyline wells = dips(walk.curve("envelope", "round 1"));
        QVERIFY(wells.at(1)[1] > wells.at(0)[1]);
        CHECK_NEAR(walk.curve("envelope", "soda in this round").back()[0], wells[1][0], 0, 0.03);

        Screen wall(lesson, 5);
        QVERIFY(follows(wall.curve("plane", "best response"), [](double x) { return std::clamp(x / 2, -0.3, 0.3); }));
        const Track::Stop projected = wall.figure("plane").tracks.at(0).stops.at(4);
        QVERIFY(projected.point[1] == 0.3 && projected.aim[1] > 0.35);

        // The mean tilt changes as cos(0.1(t − 4)): fastest in round 67, and not at all in round 83.
        const Polyline regret = Screen(lesson, 6).curve("regret", "soda");
        QVERIFY(heights(regret, 62, 70).width() > 5 * heights(regret, 79, 87).width());
    }

    void theWindow() {
        const std::string lesson = "the-window";
        const Polyline chasing = Screen(lesson, 1).curve("regret", "soda");
        for (const double from : {0, 25, 50, 75}) QVERIFY(heights(chasing, from, from + 25).width() > 1);
        QCOMPARE(Screen(lesson, 2).figure("envelope").curves.size(), 16 + 1);

        Screen law(lesson, 3);
        const std::vector<double> regrets = {law.end("regret", "soda (w = 4)"), law.end("regret", "soda (w = 8)"),
                                             law.end("regret", "soda (w = 16)"), law.end("regret", "soda")};
        for (std::size_t i = 0; i < 3; ++i) CHECK_NEAR(regrets[i] / regrets[i + 1], 4, 0.15, 0);
        // A swap changes the tilt by the difference of two draws over w, whose variance is 2·0.3²/w².
        CHECK_NEAR(regrets[3], 1000 * 2 * 0.09 / (32 * 32), 0.15, 0);

        const Polyline line = Screen(lesson, 4).curve("regret", "soda (w = 4)");
        QVERIFY(follows(
            line, [&](double t) { return line.back()[1] * t / 1000; }, 0.06 * line.back()[1]));

        const TheoremCheck theorem = Screen(lesson, 5).inspection().theorems.at(1);
        QVERIFY(theorem.theorem.number == 4 && theorem.theorem.verdict() == Verdict::Holds &&
                theorem.outcome == Verdict::Holds);
        CHECK_MENTIONS(theorem.statement, "V_y = 0");
        Screen drift(lesson, 7);
        QVERIFY(drift.end("regret", "soda (w = 4)") < 2 * drift.end("regret", "soda (w = 16)") &&
                drift.end("regret", "soda (w = 16)") > 50 * drift.end("regret", "soda"));
    }

    void theStopTest() {
        const std::string lesson = "the-stop-test";
        const double threshold = 0.1 * 0.1 / (2 * 8 * 8);
        const Polyline values = Screen(lesson, 1).curve("stop", "soda");
        QVERIFY(values.back()[1] <= threshold && values[values.size() - 2][1] > threshold);
        Screen parts(lesson, 2);
        QVERIFY(parts.curve("stop", "soda y part")[0][1] > 20 * parts.curve("stop", "soda x part")[0][1]);

        Screen lemma(lesson, 3);
        const Polyline stops = lemma.curve("stop", "soda");
        QVERIFY(follows(
            lemma.curve("stop", "soda grad_phi_sq/2"), [](double) { return 0; }, stops[0][1]));
        for (const Vec2& half : lemma.curve("stop", "soda grad_phi_sq/2"))
            QVERIFY(half[1] <= stops[static_cast<std::size_t>(half[0])][1]);

        Screen teeth(lesson, 4);
        Polyline spikes = dips(teeth.curve("cost", "soda"), -1);
        std::erase_if(spikes, [](const Vec2& spike) { return spike[1] < 50; });
        QCOMPARE(spikes.size(), 2);
        const Polyline played = teeth.curve("envelope-map", "soda");
        for (const Vec2& spike : spikes)
            QVERIFY(played[static_cast<std::size_t>(spike[0]) - 1][1] * played[static_cast<std::size_t>(spike[0])][1] <
                    0);

        Screen tight(lesson, 5);
        CHECK_NEAR(tight.end("stop", "soda threshold"), threshold / 100, 1e-12, 0);
        const Theorem fooled = Screen(lesson, 6).inspection().theorems.at(1).theorem;
        QVERIFY(fooled.hypotheses.back().verdict == Verdict::Holds &&
                std::ranges::count(fooled.hypotheses, Verdict::Fails, &Hypothesis::verdict) == 1);
    }

    void noise() {
        const std::string lesson = "noise";
        Screen samples(lesson, 1);
        QVERIFY(dips(samples.curve("stop", "soda-sfo")).size() > 3 &&
                dips(samples.curve("stop", "soda-sfo (σ = 0)")).empty());
        Polyline floor = Screen(lesson, 2).curve("stop", "soda-sfo");
        std::ranges::sort(floor, {}, [](const Vec2& point) { return point[1]; });
        QVERIFY(floor[floor.size() / 2][1] > 100 * 0.1 * 0.1 / (3 * 8 * 8));

        Screen loud(lesson, 3);
        CHECK_NEAR(static_cast<double>(loud.path().iterations), 1.4e6, 0.15, 0);
        CHECK_NEAR(static_cast<double>(loud.run->ghosts[0]->traces[0].path->iterations), 1.4e4, 0.15, 0);
        const std::vector<TheoremCheck> checks = Screen(lesson, 5).inspection().theorems;
        for (const TheoremCheck& check : checks)
            QVERIFY(std::ranges::count(check.theorem.hypotheses, Verdict::Fails, &Hypothesis::verdict) >= 2);
        QVERIFY(checks[0].outcome == Verdict::Holds && checks[1].outcome == Verdict::Holds);

        QCOMPARE(heights(Screen(lesson, 6).curve("cost", "soda-sfo"), 13).high, 0);
        QVERIFY(heights(Screen(lesson, 6, {"run.window=11"}).curve("cost", "soda-sfo"), 13).high > 5);
    }

    void sodaOrGdMax() {
        const std::string lesson = "soda-or-gdmax";
        Screen many(lesson, 1);
        Screen one(lesson, 2);
        QVERIFY(many.path(1).gradientCallsIn(1) == 11LL * many.path(1).ends[0].iterations &&
                one.path().gradientCallsIn(1) == 2LL * one.path().ends[0].iterations);
        // y closes the share 1 − (1 − 0.08)¹⁰ = 0.57 of its way to the ridge, against 0.5.
        CHECK_NEAR(one.curve("plane", "soda in this round").at(2)[1] + 1,
                   many.curve("plane", "online-gdmax in this round").at(2)[1] + 1, 0.15, 0);

        Screen race(lesson, 3);
        const Polyline played = race.curve("envelope-map", "soda");
        QVERIFY(follows(
            race.curve("envelope-map", "online-gdmax"),
            [&](double t) { return played[static_cast<std::size_t>(t) - 1][1]; }, 0.03));
        Screen price(lesson, 4);
        QVERIFY(price.end("cost", "online-gdmax") > 5 * price.end("cost", "soda"));
        for (int ascents = 1; ascents < 10; ++ascents) {
            Screen fewer(lesson, 4, {fmt::format("learner.ascent_steps={}", ascents)});
            const double calls = fewer.end("cost", "online-gdmax");
            QVERIFY(fewer.path(1).iterations > price.path(1).iterations && calls < price.end("cost", "online-gdmax") &&
                    calls > price.end("cost", "soda"));
        }
        Screen same(lesson, 5);
        QVERIFY(same.path(0).x == same.path(1).x && same.curve("cost", "soda") == same.curve("cost", "online-gdmax"));
        QVERIFY(Screen(lesson, 5, {"learner.ascent_steps=3"}).end("cost", "online-gdmax") >
                1.5 * same.end("cost", "soda"));
    }

    void findingTheYear() {
        const std::string lesson = "finding-the-year";
        Screen monthly(lesson, 1);
        const Polyline sea = monthly.curve("trajectory", "sst");
        const Polyline guess = monthly.curve("trajectory", "soda");
        QVERIFY(follows(
            Polyline(guess.begin() + 1, guess.end()), [&](double t) { return sea[static_cast<std::size_t>(t) - 2][1]; },
            0.25));

        // In 1954 to 1956 the seasons swing by several degrees.
        Screen year(lesson, 3);
        QVERIFY(heights(year.curve("trajectory", "soda"), 58, 72).width() <
                0.25 * heights(year.curve("trajectory", "soda (w = 6)"), 58, 72).width());
        Screen near(lesson, 4);
        QVERIFY(std::min(near.end("variation", "v_x (w = 11)"), near.end("variation", "v_x (w = 13)")) >
                1.25 * near.end("variation", "v_x"));
        QVERIFY(Screen(lesson, 4, {"run.window=1"}).end("variation", "v_x") < near.end("variation", "v_x"));
        Screen longer(lesson, 5);
        QVERIFY(longer.end("variation", "v_x") > 3 * longer.end("variation", "v_x (w = 24)"));

        Screen years(lesson, 6);
        const Polyline smooth = years.curve("trajectory", "soda");
        const Polyline terms = years.curve("variation", "v_x");
        const double others =
            std::max({heights(smooth, 1, 390).high, heights(smooth, 425, 565).high, heights(smooth, 600).high});
        const double otherFlares =
            std::max({heights(terms, 13, 390).high, heights(terms, 425, 565).high, heights(terms, 600).high});
        for (const int peak : {1983, 1998}) {
            const double january = 12 * (peak - 1950) + 1;
            QVERIFY(heights(smooth, january, january + 11).high > others + 1 &&
                    heights(terms, january, january + 23).high > otherFlares);
        }
    }
};

QTEST_MAIN(LessonClaimsTest)
#include "lesson_claims_test.moc"
