#include <fmt/core.h>
#include <complex>
#include "core/document/goal.h"
#include "core/measures/measure.h"
#include "core/scenario/reader.h"
#include "core/support/numbers.h"
#include "tests/support/lesson_screen.h"
#include "tests/support/support.h"
#include "ui/figures/passages.h"
#include "ui/session/slider_stops.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// A total of one learner in a step, with settings on top.
double measured(const std::string& lesson, std::size_t step, const std::string& measure,
                const std::vector<std::string>& dragged = {}, const std::string& learner = "") {
    const Screen screen(lesson, step, dragged);
    return judge({{.name = measure}}, learner, *screen.run).conditions.at(0).value;
}

/// Of a real 2×2 matrix.
double radiusOf(double trace, double determinant) {
    const std::complex<double> root = std::sqrt(std::complex<double>(trace * trace - 4 * determinant));
    return std::max(std::abs(trace + root), std::abs(trace - root)) / 2;
}

std::string set(const char* key, double value) {
    return fmt::format("{}={}", key, value);
}

Scenario lessonWith(const std::string& step) {
    return parseScenario(
        "[game]\nf = \"x^2/2\"\nx_range = [-2, 2]\n[run]\nrounds = 3\nwindow = 1\nx0 = 1\n"
        "[[learner]]\nalgorithm = \"online-gda\"\neta_x = 0.5\n[[learner]]\nname = \"slow\"\nalgorithm = "
        "\"online-gda\"\neta_x = 0.1\n"
        "[[step]]\n[[step]]\n" +
            step,
        "a.toml");
}

bool isMet(const Scenario& lesson, std::size_t step, const Scenario& shown) {
    return judge(conditionsOf(lesson.steps[step], stepScenario(lesson, step)), lesson.steps[step].goalLearner,
                 solve(shown))
        .isMet();
}

}  // namespace

class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void aGoalIsJudgedOnMeasuresAndSettings() {
        // Each round multiplies x by 1 − η, so the first learner ends at 1/8 with a regret of 1 + 1/4 + 1/16.
        const auto meets = [](const std::string& goal, const std::string& more = "") {
            const Scenario lesson = lessonWith("goal = \"" + goal + "\"\n" + more);
            return isMet(lesson, 1, stepScenario(lesson, 1));
        };
        QVERIFY(meets("x1 = 0.125") && meets("x1<=1/8 AND regret ≥ 1,3125") && !meets("x1 < 0.125") &&
                !meets("x1 > 0.8"));
        QVERIFY(meets("x1 < 0.2 and learner.eta_x > 0.4") && !meets("x1 < 0.2 and learner.eta_x < 0.4"));
        QVERIFY(meets("spectral_radius < 0.6 and run.window = 1") &&
                !meets("spectral_radius < 0.6", "goal_learner = \"slow\""));
        QVERIFY(!meets("x1 < 0.2", "set = { \"learner.online-gda.hidden\" = true }"));
        QVERIFY(!meets("gradient_calls < 100", "set = { \"learner.eta_x\" = 1e200 }"));
    }

    void aBrokenGoalIsRefusedWithItsStep() {
        const auto refusal = [](const std::string& step) {
            return refusalOf([&] {
                checkLesson(lessonWith(step));
                checkAnswers(lessonWith(step));
            });
        };
        CHECK_MENTIONS(refusal("goal = \"regert < 1\""), "a.toml, line 17, step 2, goal", "'regert'",
                       "nearest measure is 'regret'");
        for (const char* goal : {"regret", "regret < small", "< 1", "regret < 1 and", "regret < 1 or x1 < 1",
                                 "0 < x1 < 1", "regret < nan", "accuracy > 0.5"})
            CHECK_MENTIONS(refusal(fmt::format("goal = \"{}\"", goal)), "step 2, goal");
        CHECK_MENTIONS(refusal("goal = \"x1 < 1\"\ngoal_learner = \"fast\""), "step 2, goal_learner", "slow");
        CHECK_MENTIONS(refusal("answer = { \"run.window\" = 2 }"), "step 2, answer", "no goal");
        CHECK_MENTIONS(refusal("goal = \"x1 < 1\"\nanswer = { \"run.widow\" = 2 }"), "step 2, answer", "run.window");
        CHECK_MENTIONS(refusal("goal = \"x1 < 0.01\"\nanswer = { \"learner.eta_x\" = 0.5 }"), "step 2, answer",
                       "x1 is 0.125", "< 0.01");
        QCOMPARE(refusal("goal = \"x1 < 0.01\"\nanswer = { \"learner.eta_x\" = 1 }"), "");
    }

    void eachLessonEndsWithTwoExercisesThatASliderSolves() {
        for (const std::string& name : courseNames()) {
            const Scenario lesson = galleryScenario(name);
            QVERIFY2(faultsInFormulas(lesson).empty() && checkLesson(lesson, checkViews).empty(), name.c_str());
            for (const LessonStep& step : lesson.steps) {
                for (const Passage& passage : passagesOf(step.text))
                    QVERIFY2(passage.math || passage.text.find_first_of("$\\") == std::string::npos,
                             passage.text.c_str());
            }
            for (const std::size_t step : {lesson.steps.size() - 2, lesson.steps.size() - 1}) {
                const std::string place = fmt::format("{}, step {}", name, step + 1);
                const Scenario asked = stepScenario(lesson, step);
                QVERIFY2(!isMet(lesson, step, asked) && isMet(lesson, step, answeredScenario(lesson, step)),
                         place.c_str());
                for (const std::string& key : lesson.steps[step].sliders) {
                    const StepSlider slider = findStepSlider(asked, key).value_or(StepSlider());
                    const auto stops =
                        sliderStops(slider.parameter != nullptr ? sliderRangeOf(*slider.parameter) : slider.info.slider,
                                    slider.info.allowed);
                    QVERIFY2(std::ranges::count(stops, lesson.steps[step].answer.find(key)->number) == 1,
                             place.c_str());
                }
            }
        }
    }

    void saddles() {
        const std::string lesson = "saddles";
        CHECK_NEAR(Screen(lesson, 2).end("distance", "online-gda"), 2 * std::pow(0.9, 39), 1e-9, 0);
        const auto marks = [&](std::size_t step, const char* kind) {
            return Screen(lesson, step).curve("plane", kind).size();
        };
        QVERIFY(marks(2, "local-nash") == 1 && marks(4, "local-minimax") == 1 && marks(5, "neither") == 1);
        Polyline near = Screen(lesson, 4).curve("envelope", "round 1");
        std::erase_if(near, [](const Vec2& point) { return std::abs(point[0]) > 1; });
        QVERIFY(follows(near, [](double x) { return 1.5 * x * x; }) && measured(lesson, 5, "distance") < 1e-2);
        // A step is I − η[[a, b], [−b, c]].
        const auto expected = [](double a, double b, double c) {
            return radiusOf(2 - 0.1 * (a + c), (1 - 0.1 * a) * (1 - 0.1 * c) + 0.01 * b * b);
        };
        for (const double b : {1, 3})
            CHECK_NEAR(measured(lesson, 3, "spectral_radius", {set("params.b", b)}), expected(1, b, 1), 1e-9, 0);
        for (const double a : {-0.65, -0.7})
            CHECK_NEAR(measured(lesson, 6, "spectral_radius", {set("params.a", a)}), expected(a, 2, 1), 1e-9, 0);
        for (const double c : {-1.3, -1.35})
            QCOMPARE(measured(lesson, 7, "spectral_radius", {set("params.c", c)}) > 1, 3 * c + 4 < 0);
    }

    void eigenvaluesOfDescentAscent() {
        const std::string lesson = "why-gda-fails";
        for (const Vec2& value : Screen(lesson, 8).curve("eigenvalues", "online-gda"))
            CHECK_NEAR(std::hypot(value[0] - 1, std::abs(value[1]) - 0.5), 0, 0, 1e-9);
        CHECK_NEAR(measured(lesson, 9, "spectral_radius", {"learner.eta_x=0.55"}), std::sqrt(1 - 0.1 * (0.6 - 0.55)),
                   1e-9, 0);
        CHECK_NEAR(measured(lesson, 10, "spectral_radius", {"params.g=2"}), 1 - 0.3, 1e-5, 0);
    }

    void theCures() {
        const std::string lesson = "the-cures";
        for (const Vec2& p : Screen(lesson, 1).curve("plane", "alternating-gda"))
            CHECK_NEAR(p[0] * p[0] - 0.3 * p[0] * p[1] + p[1] * p[1], 2.25, 1e-12, 0);
        CHECK_NEAR(measured(lesson, 1, "spectral_radius"), 1, 1e-9, 0);
        CHECK_NEAR(measured(lesson, 2, "spectral_radius"), std::sqrt(1 - 0.09 + 0.0081), 1e-9, 0);
        CHECK_NEAR(measured(lesson, 3, "spectral_radius"), std::sqrt((1 + std::sqrt(1 - 0.36)) / 2), 1e-9, 0);
        QVERIFY(measured(lesson, 4, "spectral_radius") < 1 &&
                measured(lesson, 4, "spectral_radius", {"learner.beta=0.1"}) > 1);
        for (const Vec2& value : Screen(lesson, 4).curve("eigenvalues", "alternating-momentum")) {
            const std::complex<double> l(value[0], value[1]);
            CHECK_NEAR(std::abs(std::pow((l - 1.0) * (l + 0.5), 2) + 0.81 * l * l * l), 0, 0, 1e-9);
        }
        const Polyline peaks = dips(Screen(lesson, 5).curve("distance", "averaged-gda"), -1);
        CHECK_NEAR(peaks.back()[0] * peaks.back()[1], peaks.at(1)[0] * peaks.at(1)[1], 0.1, 0);
        QVERIFY(measured(lesson, 6, "gradient_calls", {}, "extragradient") == 4 * 200 &&
                measured(lesson, 6, "gradient_calls", {}, "optimistic-gda") == 2 * 200);
        CHECK_NEAR(measured(lesson, 7, "spectral_radius", {"learner.eta_x=1.8"}), std::sqrt(1 - 0.9 + 0.81), 1e-9, 0);
    }

    void matrixGames() {
        const std::string lesson = "matrix-games";
        const Polyline gap = Screen(lesson, 2).curve("regret", "multiplicative-weights");
        CHECK_NEAR(gap.front()[1], 0.3 + 0.15, 1e-9, 0);
        QVERIFY(heights(gap, 200).low > heights(gap, 1, 20).high);
        for (const Vec2& regret : Screen(lesson, 3).curve("classical", "multiplicative-weights"))
            QVERIFY(regret[1] < std::log(5) / 0.15 + 0.15 * regret[0] / 2);
        QVERIFY(Screen(lesson, 4).end("regret", "optimistic-weights") < 0.01);
        for (const double s : {2, 3}) CHECK_NEAR(measured(lesson, 6, "x2", {set("params.s", s)}), s / (s + 2), 0, 1e-4);
    }

    void ganDynamics() {
        const std::string lesson = "gan-dynamics";
        QVERIFY(opensOut(Screen(lesson, 2).curve("plane", "online-gda")));
        CHECK_NEAR(measured(lesson, 3, "spectral_radius", {}, "online-gda"), std::hypot(1, 0.1), 1e-9, 0);
        CHECK_NEAR(measured(lesson, 3, "spectral_radius", {}, "alternating-gda"), 1, 1e-9, 0);
        CHECK_NEAR(measured(lesson, 4, "spectral_radius"), std::sqrt(1 - 0.2 * 0.3 + 0.01), 1e-9, 0);
        CHECK_NEAR(measured(lesson, 5, "spectral_radius", {}, "consensus"), std::hypot(0.9, 0.1), 1e-9, 0);
        CHECK_NEAR(measured(lesson, 6, "spectral_radius", {"params.g=1"}), 0.9, 1e-5, 0);
    }

    void whichRegret() {
        const std::string lesson = "which-regret";
        CHECK_NEAR(measured(lesson, 1, "ne_regret"), 2.0 * 2 / 2, 1e-9, 0);
        CHECK_NEAR(measured(lesson, 2, "ne_regret"), 100 / 2.0 - 2, 1e-9, 0);
        CHECK_NEAR(measured(lesson, 3, "dynamic_ne_regret"), 100 * 2 * 0.1, 2e-3, 0);  // the wells lie near ±1
        CHECK_NEAR(measured(lesson, 4, "duality_gap"), 0.25, 1e-3, 0);
        for (const double w : {1, 9}) {
            CHECK_NEAR(measured(lesson, 7, "regret", {set("run.window", w)}), 4 / w, 1e-9, 0);
            CHECK_NEAR(measured(lesson, 7, "dynamic_ne_regret", {set("run.window", w)}),
                       (w + 1) * (2 * w + 1) / (3 * w), 1e-9, 0);
        }
    }

    void theLowerBound() {
        const std::string lesson = "the-lower-bound";
        CHECK_NEAR(Screen(lesson, 2).end("regret", "lower bound"), 1000 / 64.0, 1e-12, 0);
        CHECK_NEAR(Screen(lesson, 4).end("regret", "lower bound"), 1000 / 256.0, 1e-12, 0);
        CHECK_NEAR(measured(lesson, 2, "regret"), 2 * 1000 / 64.0, 0.1, 0);
        CHECK_NEAR(measured(lesson, 4, "regret"), 2 * 1000 / 256.0, 0.1, 0);
        for (const char* other : {"online-gda", "optimistic-gda"})
            QVERIFY(measured(lesson, 3, "regret", {}, other) > measured(lesson, 3, "regret", {}, "soda"));
    }

    void yourOwnMethod() {
        const std::string lesson = "your-own-method";
        const auto radiusAt = [&](double alpha) {
            return measured(lesson, 3, "spectral_radius", {set("learner.alpha", alpha)});
        };
        CHECK_NEAR(radiusAt(0), std::hypot(1, 0.2), 1e-9, 0);
        CHECK_NEAR(radiusAt(1), std::sqrt((1 + std::sqrt(1 - 0.16)) / 2), 1e-9, 0);
        QVERIFY(radiusAt(0.45) > 1 && radiusAt(0.55) < 1);
    }

    void exercisesOfThePaper() {
        const auto radiusAt = [](double etaX) {
            return measured("two-time-scales", 6, "spectral_radius", {set("learner.eta_x", etaX)});
        };
        QVERIFY(radiusAt(0.33) < 1 && radiusAt(0.34) > 1);
        CHECK_NEAR(measured("what-phi-is", 7, "x1", {"params.b=0.8"}), std::sqrt(1 - 0.8 * 0.8), 0, 0.03);
        // Φ′ = x³ − 3x/4 + a has a positive root up to a = 1/4.
        QVERIFY(measured("what-phi-is", 8, "x1", {"params.a=0.24"}) > 0);
        CHECK_NEAR(measured("the-window", 8, "regret", {"run.window=14"}), 2 * 0.09 * 1000 / (14 * 14), 0.05, 0);
    }
};

QTEST_MAIN(CourseTest)
#include "course_test.moc"
