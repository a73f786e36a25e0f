#include <sstream>

#include <fmt/core.h>
#include "core/learner/learner.h"
#include "core/measures/tables.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// f = ‖x − (1, …, 5)‖²/2 + (3, 4, 12)·y, with y in a set of three dimensions.
struct Tilt : Oracle {
    explicit Tilt(Set given) : set(std::move(given)) {}

    bool hasAdversary() const override { return true; }
    bool isNoisy() const override { return false; }
    void setRound(int /*t*/) override {}
    void gradient(const Point& at, Point& slope) override {
        slope.x = at.x - Vector::LinSpaced(5, 1, 5);
        gradientY(at, slope.y);
    }
    void gradientY(const Point& /*at*/, Vector& slope) override { slope = Eigen::Vector3d(3, 4, 12); }
    void slideEstimate(const Point& at, Point& estimate) override { gradient(at, estimate); }
    void redrawEstimate(const Point& at, int /*iteration*/, Point& estimate) override { gradient(at, estimate); }
    void project(Vector& y) const override { set.projectInPlace({y.data(), 3}); }

    Set set;
};

struct TiltPlayer : Player {
    TiltPlayer(const LearnerPlan& plan, Path& own)
        : path(own),
          oracle(plan.problem->ySet),
          learner(plan.algorithm->method, oracle, plan.options, {Oracle::Vector::Zero(5), Oracle::Vector::Zero(3)}) {
        path.cost = learner.cost();
        addPoint();
    }

    void addPoint() {
        path.x.add({learner.point().x.data(), 5});
        path.y.add({learner.point().y.data(), 3});
    }

    RoundEnd playRound(int t) override {
        learner.beginRound(t);
        learner.finishRound();
        addPoint();
        return {learner.stopValue().total(), learner.iterations(), *learner.status()};
    }

    std::string whyDiverged(int /*t*/) const override { return "it did"; }

    Path& path;
    Tilt oracle;
    Learner<> learner;
};

struct TiltProblem : Problem {
    TiltProblem() {
        traits = {.noun = "tilt",
                  .phrase = "a tilt",
                  .xCoordinates = 5,
                  .yCoordinates = 3,
                  .hasAdversary = true,
                  .hasPoints = true};
        rounds = 3;
        xSet = Set::free(5);
        ySet = Set::ball({0, 0, 0}, 6.5);
    }

    bool servesToo(const Scenario& /*own*/, const Scenario& /*edited*/) const override { return false; }
    StepSizes autoSteps(const Algorithm& /*algorithm*/) const override { return {0.5, 1}; }
    RuleGround ground(int /*window*/) const override { return {}; }
    void complete(LearnerPlan& /*plan*/, const LearnerSpec& /*spec*/, const Scenario& /*scenario*/) const override {}
    Likeness likeness(const LearnerPlan& /*own*/, const LearnerPlan& /*other*/) const override {
        return Likeness::None;
    }
    std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& /*job*/) const override {
        return std::make_unique<TiltPlayer>(plan, path);
    }
    std::vector<Score> scores(const LearnerPlan& /*plan*/, const Path& path, const Job& /*job*/) const override {
        return std::vector<Score>(path.rounds());
    }
    void replay(const LearnerPlan& /*plan*/, const Path& /*path*/, int /*t*/, const IterateSink& visit,
                const Job& /*job*/) const override {
        using Whole = IteratePoints<std::vector<double>>;
        visit({{{1, 2}, {6, 7}}, 1, {}, std::make_shared<const Whole>(Whole{{1, 2, 3, 4, 5}, {6, 7, 8}})});
    }
};

}  // namespace

class ProblemTest : public QObject {
    Q_OBJECT

private slots:
    void setsProjectInAnyDimension() {
        const auto projected = [](const Set& set, std::vector<double> point) {
            set.projectInPlace(point);
            return point;
        };
        using Numbers = std::vector<double>;
        QCOMPARE(projected(Set::ball({1, 1, 1}, 6.5), {4, 5, 13}), (Numbers{2.5, 3, 7}));
        QCOMPARE(projected(Set::ball({1, 1, 1}, 14), {4, 5, 13}), (Numbers{4, 5, 13}));
        CHECK_NEAR(projected(Set::ball({0, 0, 0}, 13), {3e200, 4e200, 12e200})[2], 12, 1e-15, 0);
        QCOMPARE(projected(Set::box({{0, 1}, {0, 1}, {-2, 2}}), {-1, 0.5, 3}), (Numbers{0, 0.5, 2}));
        QCOMPARE(projected(Set::free(1, {{0, 1}}), {7}), Numbers{7});
    }

    void aProblemOfAnySizeGoesThroughTheLoopAndTheTables() {
        const auto setup = std::make_shared<Setup>();
        setup->rounds = 3;
        setup->names = {"gda"};
        LearnerPlan& plan = setup->plans.emplace_back();
        plan.problem = setup->problem = std::make_shared<TiltProblem>();
        plan.algorithm = *findAlgorithm("online-gda");
        plan.options = {.etaX = 0.5, .etaY = 1, .steps = 1};
        Course course(plan);
        course.play(3, {});
        course.finish({});
        const Run run{.setup = setup, .traces = {course.trace()}};

        // Each round halves x's distance, and y's first step leaves the ball.
        std::ostringstream rounds;
        writeRoundsCsv(run, rounds);
        CHECK_MENTIONS(rounds.str(), "learner,t,x1,x2,x3,x4,x5,y1,y2,y3,loss,", "gda,3,0.75,1.5,2.25,3,3.75,1.5,2,6,");
        std::ostringstream steps;
        writeStepsCsv(run, steps);
        CHECK_MENTIONS(steps.str(), "k,x1,x2,x3,x4,x5,y1,y2,y3,stop_value", "gda,1,1,1,2,3,4,5,6,7,8,");
        QCOMPARE(totalOf("x5", run, 0), 5 * 0.875);
        QCOMPARE(totalOf("gradient_calls", run, 0), 6);
        QVERIFY(std::isnan(totalOf("regret_bound", run, 0)));
    }

    void eachLearnerDescribesItselfInFull() {
        for (const AlgorithmRef& fast : algorithms().first(std::variant_size_v<Method>)) {
            const Algorithm& algorithm = *fast;
            const LearnerOptions options{.steps = algorithm.takes(Knob::Steps) ? 3 : 0};
            const auto lines = algorithm.ask([&](auto method) { return method.lines(options); });
            QCOMPARE(std::ranges::count(lines, MethodLine::Role::Descent, &MethodLine::role), 1);
            // A stop test is printed with the threshold that the learner uses, and its file has it too.
            const auto test = std::ranges::find(lines, MethodLine::Role::Test, &MethodLine::role);
            QCOMPARE(test != lines.end(), options.steps == 0);
            QCOMPARE(algorithm.spec.hasStopTest, options.steps == 0);
            const double divisor = algorithm.ask([](auto method) { return method.thresholdDivisor; });
            if (test != lines.end()) CHECK_MENTIONS(test->text, fmt::format("δ²/{}w²", divisor));
        }
    }
};

QTEST_APPLESS_MAIN(ProblemTest)
#include "problem_test.moc"
