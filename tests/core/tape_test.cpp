#include <fmt/core.h>
#include "core/formula/derivative.h"
#include "core/formula/evaluation.h"
#include "core/formula/op_math.h"
#include "core/game/game.h"
#include "core/tape/batch_runner.h"
#include "core/tape/point_runner.h"
#include "tests/support/random_formula.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const Box square = {{-1, 1}, {-1, 1}};

std::shared_ptr<const Game> gameFrom(const std::string& text, int rounds) {
    return std::make_shared<const Game>(bindInTwoDimensions(text), square, Set::box(square), rounds, 1);
}

struct PlainMeans {
    std::array<double, 5> means{};  // F, then its four partial derivatives
    double scale = 1;               // the largest term, which sets the size of rounding errors
};

/// The definition: each f_i evaluated on its own, one operation at a time.
PlainMeans plainMeans(const std::string& text, int t, int window, const Vec2& x, const Vec2& y) {
    Formula formula = bindInTwoDimensions(text);
    std::vector<NodeId> nodes = {formula.root};
    for (std::size_t k = 0; k < 4; ++k)
        nodes.push_back(derivative(formula.graph, formula.root, formula.graph.leaf(k < 2 ? Op::X : Op::Y, k % 2)));
    PlainMeans result;
    for (int i = std::max(1, t - window + 1); i <= t; ++i) {
        const Evaluation values(formula, {{x[0], x[1]}, {y[0], y[1]}, static_cast<double>(i)});
        for (std::size_t k = 0; k < nodes.size(); ++k) {
            result.means.at(k) += values[nodes[k]] / window;
            if (std::isfinite(values[nodes[k]])) result.scale = std::max(result.scale, std::abs(values[nodes[k]]));
        }
    }
    return result;
}

bool agrees(double actual, double expected, double tolerance) {
    return std::isfinite(expected) ? std::abs(actual - expected) <= tolerance : !std::isfinite(actual);
}

std::vector<InstructionSet> instructionSets() {
    return {InstructionSet::Portable, std::min(InstructionSet::Avx2, bestInstructionSet()), bestInstructionSet()};
}

Vec2 oddPoint(RandomFormulas& random) {
    static const std::vector<double> odd = {undefined, infinity, -infinity, 0,      1,   -1,
                                            1e10,      -1e18,    1e150,     -1e300, 745, 1e-310};
    const auto coordinate = [&] {
        return random.uniform(0, 1) < 0.3 ? odd[static_cast<std::size_t>(random.uniform(0, 12))]
                                          : random.uniform(-2, 2);
    };
    return {coordinate(), coordinate()};
}

/// F by its definition, with each operation's result off by up to `error` of its size. An angle is off by as much.
double shakenMean(const Formula& formula, int t, int window, Position at, double error, RandomFormulas& random) {
    double sum = 0;
    for (at.t = std::max(1, t - window + 1); at.t <= t; ++at.t) {
        const Evaluation exact(formula, at);
        std::vector<double> values(formula.graph.size());
        for (NodeId id = 0; id < values.size(); ++id) {
            const Node node = formula.graph[id];
            const auto [a, b, c] = node.operands;
            values[id] = node.inputs().empty() ? exact[id] : applyOp(node.op, values[a], values[b], values[c]);
            if (!node.inputs().empty()) values[id] *= 1 + random.uniform(-error, error);
        }
        sum += values[formula.root];
    }
    return sum / window;
}

/// In units of the last place of the right value.
double errorOf(double actual, long double expected) {
    const auto rounded = static_cast<double>(expected);
    return static_cast<double>(std::abs(actual - expected)) /
           (std::nextafter(std::abs(rounded), infinity) - std::abs(rounded));
}

std::size_t windowWork(const Stage& stage) {
    return stage.windowShared.size();
}

}  // namespace

class TapeTest : public QObject {
    Q_OBJECT

private slots:
    void bothRunnersMatchThePlainMeans() {
        RandomFormulas random(3, RandomFormulas::Kind::Any);
        int defined = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const std::string text = random.next();
            const int window = trial % 50 == 0 ? 600 : 1 + trial % 11;
            const int t = window == 600 ? 700 : 1 + trial % 17;
            const WindowedGame game(gameFrom(text, t), window);
            const auto point = [&] { return Vec2{random.uniform(-1, 1), random.uniform(-1, 1)}; };
            const std::vector<Vec2> x = {point(), point(), point()};
            const std::vector<Vec2> y = {point(), point(), point()};
            const PlainMeans plain = plainMeans(text, t, window, x[2], y[2]);
            const double tolerance = 1e-11 * plain.scale;
            defined += std::isfinite(plain.means[0]) ? 1 : 0;
            for (const InstructionSet set : instructionSets()) {
                BatchRunner value(game.game().tape(Game::Program::Value), game.tables(), set);
                BatchRunner gradient(game.game().tape(Game::Program::Gradient), game.tables(), set);
                for (BatchRunner* runner : {&value, &gradient}) {
                    runner->place(t, x);
                    runner->run(0, y);
                }
                PointRunner learner(game.game().tape(Game::Program::Learner), game.tables(), set);
                learner.setRound(t);
                learner.run(1, x[0], y[0]);
                learner.run(0, x[2], y[1]);  // the next pass must find this x's stage, and none of this y's
                learner.run(1, x[2], y[2]);
                QVERIFY2(agrees(value.output(0, 0)[2], plain.means[0], tolerance), text.c_str());
                QVERIFY2(std::isfinite(learner.output(1, 4)) == std::isfinite(plain.means[0]), text.c_str());
                for (std::size_t k = 0; k < 4 && std::isfinite(plain.means[0]); ++k) {
                    QVERIFY2(agrees(gradient.output(0, k)[2], plain.means.at(k + 1), tolerance), text.c_str());
                    QVERIFY2(agrees(learner.output(1, k), plain.means.at(k + 1), tolerance), text.c_str());
                }
            }
        }
        QVERIFY(defined > 200 && defined < 400);  // both outcomes were tried
    }

    void oddArgumentsGiveWhatThePlainEvaluationGives() {
        RandomFormulas random(11, RandomFormulas::Kind::Any);
        std::map<bool, int> compared;
        for (int trial = 0; trial < 1800; ++trial) {
            const std::string text = random.next(3);
            const int window = 1 + trial % 7;
            const WindowedGame game(gameFrom(text, 9), window);
            const Formula formula = bindInTwoDimensions(text);
            const std::vector<Vec2> x = {oddPoint(random), oddPoint(random)};
            const std::vector<Vec2> y = {oddPoint(random), oddPoint(random)};
            const Position first{{x[0][0], x[0][1]}, {y[0][0], y[0][1]}};
            const double plain = shakenMean(formula, 9, window, first, 0, random);
            // Where a few roundings decide the value, as in sin(1e18·x), there is no right one to compare with.
            bool steady = true;
            for (int shake = 0; shake < 8; ++shake) {
                const double shaken = shakenMean(formula, 9, window, first, 1e-15, random);
                steady = steady && agrees(shaken, plain, 1e-11 * (1 + std::abs(plain)));
            }
            if (!steady) continue;
            ++compared[std::isfinite(plain)];
            for (const InstructionSet set : instructionSets()) {
                PointRunner point(game.game().tape(Game::Program::Value), game.tables(), set);
                point.setRound(9);
                point.run(0, x[0], y[0]);
                BatchRunner batch(game.game().tape(Game::Program::Value), game.tables(), set);
                batch.place(9, x);
                batch.run(0, y);
                for (const double actual : {point.output(0, 0), batch.output(0, 0)[0]}) {
                    QVERIFY2(agrees(actual, plain, 1e-9 * (1 + std::abs(plain))),
                             fmt::format("{} at ({}, {}), ({}, {}): {} for {}", text, x[0][0], x[0][1], y[0][0],
                                         y[0][1], actual, plain)
                                 .c_str());
                }
            }
        }
        QVERIFY(compared[true] > 700 && compared[false] > 200);
    }

    void generatedCodeAgreesWithTheInterpreterInEveryBit() {
        RandomFormulas random(5, RandomFormulas::Kind::Any);
        for (int trial = 0; trial < 300; ++trial) {
            // Deep formulas, and the eleven outputs of Curvature, need more registers than there are.
            const std::string text = random.next(2 + trial % 4) + " + " + random.next();
            const WindowedGame game(gameFrom(text, 20), 1 + trial % 13);
            for (const auto program : {Game::Program::Learner, Game::Program::Curvature}) {
                const Tape& tape = game.game().tape(program);
                PointRunner native(tape, game.tables());
                if (trial == 0 && !native.isNative()) QSKIP("This system runs no generated code");
                PointRunner interpreter(tape, game.tables(), InstructionSet::Avx2);
                for (const int t : {20, 1 + trial % 12}) {
                    native.setRound(t);
                    interpreter.setRound(t);
                    const Vec2 x = oddPoint(random);
                    for (std::size_t turn = 0; turn < 3; ++turn) {
                        const std::size_t pass = (turn + trial) % tape.passes.size();
                        const Vec2 y = oddPoint(random);
                        const auto [first, second] = native.run(pass, x[0], x[1], y[0], y[1]);
                        interpreter.run(pass, x, y);
                        const auto same = [&](double actual, std::size_t index) {
                            const double expected = interpreter.output(pass, index);
                            return actual == expected || (std::isnan(actual) && std::isnan(expected));
                        };
                        QVERIFY2(same(first, 0) && same(second, 1), text.c_str());
                        for (std::size_t k = 0; k < tape.passes[pass].outputs.size(); ++k)
                            QVERIFY2(same(native.output(pass, k), k), text.c_str());
                    }
                }
            }
        }
    }

    void aVeryLongWindowIsRunInBlocks() {
        constexpr int rounds = 300'001;
        const WindowedGame game(gameFrom("abs(x1 - t) + y1*min(x1, t)", rounds), rounds);
        PointRunner runner(game.game().tape(Game::Program::Value), game.tables());
        runner.setRound(rounds);
        runner.run(0, {0.5, 0}, {2, 0});
        QVERIFY(!runner.isNative());
        QCOMPARE(runner.output(0, 0), (rounds + 1) / 2.0 - 0.5 + 1);
    }

    void vectorFunctionsAreRightToThreeUnitsInTheLastPlace() {
        static constexpr double exponent = -3.7;
        using Exact = long double (*)(long double);
        const std::vector<std::tuple<Op, Exact, double>> functions = {
            {Op::Exp, [](long double a) { return std::exp(a); }, 709},
            {Op::Tanh, [](long double a) { return std::tanh(a); }, 30},
            {Op::Log, [](long double a) { return std::log(a); }, 1e300},
            {Op::Log1p, [](long double a) { return std::log1p(a); }, 1e300},
            {Op::Sigmoid, [](long double a) { return 1 / (1 + std::exp(-a)); }, 700},
            {Op::Power, [](long double a) { return std::pow(a, static_cast<long double>(exponent)); }, 1e80},
            {Op::Softplus, [](long double a) { return std::log1p(std::exp(a)); }, 700}};
        RandomFormulas random(7, RandomFormulas::Kind::Any);
        for (const auto& [op, exact, largest] : functions) {
            std::vector<double> arguments(60'000);
            for (std::size_t i = 0; i < arguments.size(); ++i) {
                const double size =
                    i % 3 == 0 ? std::exp(random.uniform(-45, std::log(largest))) : random.uniform(0, 3);
                arguments[i] = i % 2 == 0 ? size : -size;
            }
            std::vector<double> results(arguments.size());
            kernelFor(bestInstructionSet(), op, 1)(results.data(), arguments.data(), &exponent, nullptr,
                                                   arguments.size() / laneGroup);
            for (std::size_t i = 0; i < arguments.size(); ++i) {
                const long double expected = exact(arguments[i]);
                QVERIFY2(
                    std::isnan(expected) ? std::isnan(results[i]) : errorOf(results[i], expected) <= 3,
                    fmt::format("op {} at {}: {}", static_cast<int>(op), arguments[i], errorOf(results[i], expected))
                        .c_str());
            }
        }
    }

    void kernelsKeepBadArgumentsBad() {
        const std::vector<double> odd = {undefined, infinity, -infinity, 0,    -1,     1,
                                         1e10,      -1e300,   800,       -800, 1e-310, 0.5};
        const std::vector<double> other(odd.rbegin(), odd.rend());
        for (const InstructionSet set : instructionSets()) {
            for (auto code = static_cast<int>(Op::Negate); code <= static_cast<int>(Op::If); ++code) {
                const auto op = static_cast<Op>(code);
                std::vector<double> out(odd.size());
                kernelFor(set, op, (1U << operandCount(op)) - 1)(out.data(), odd.data(), other.data(), odd.data(),
                                                                 odd.size() / laneGroup);
                for (std::size_t i = 0; i < odd.size(); ++i) {
                    const double expected = applyOp(op, odd[i], other[i], odd[i]);
                    QVERIFY2(agrees(out[i], expected, 1e-14 * std::abs(expected) + 1e-300),
                             qPrintable(QString("op %1 at %2").arg(code).arg(odd[i])));
                }
            }
        }
    }

    void separableTermsCollapseTheWindow() {
        const auto game = gameFrom(
            "(x1^2 - 1)^2/4 + sin(t)*x1 + y1*(x1 - if(t < 30, 2, -2))/(2 + cos(t)) - (y1 - randn(1))^2 + y1*sin(2*x1 - "
            "t/3) + cos(randn(2) - y1 + 1)",
            5);
        const Tape& tape = game->tape(Game::Program::Learner);
        QCOMPARE(windowWork(tape.xStage) + windowWork(tape.passes[0].stage) + windowWork(tape.passes[1].stage), 0);
    }

    void aPartThatNeverChangesIsAConstant() {
        QVERIFY(gameFrom("log(2 + x1*y1 - 0*sin(t))", 50)->isStatic());
        QVERIFY(!gameFrom("log(2 + x1*y1 - 0*log(t - 1))", 50)->isStatic());  // undefined in round 1
        const std::string late = "x1*if(t == 40, 3, 2)";
        QVERIFY(gameFrom(late, 39)->isStatic() && !gameFrom(late, 41)->isStatic());
        const WindowedGame game(gameFrom(late, 39), 4);
        PointRunner runner(game.game().tape(Game::Program::Value), game.tables());
        runner.setRound(3);
        runner.run(0, {5, 0}, {});
        QCOMPARE(runner.output(0, 0), 7.5);
    }

    void aLongWindowNoticesThatItsJobIsCancelled() {
        const WindowedGame game(gameFrom("abs(x1 - t)", 400'000), 400'000);
        std::stop_source stop;
        stop.request_stop();
        const Tape& tape = game.game().tape(Game::Program::Value);
        PointRunner point(tape, game.tables({stop.get_token()}));
        BatchRunner batch(tape, game.tables({stop.get_token()}));
        point.setRound(400'000);
        QVERIFY_THROWS_EXCEPTION(Cancelled, point.run(0, {}, {}));
        QVERIFY_THROWS_EXCEPTION(Cancelled, batch.place(400'000, std::vector<Vec2>(2)));
    }

    void passesAtOneXShareTheirWindowWork() {
        const auto game = gameFrom("log(1 + (x1 - sin(t))^2) + y1*tanh(x1 - cos(t)) - y1^2/2", 5);
        const Tape& tape = game->tape(Game::Program::Learner);
        QVERIFY(windowWork(tape.xStage) > 0);
        QCOMPARE(windowWork(tape.passes[0].stage) + windowWork(tape.passes[1].stage), 0);
    }

    void aSquareFarFromTheOriginKeepsItsDigits() {
        const WindowedGame game(gameFrom("(x1 - (1e9 + t))^2", 2), 2);
        PointRunner runner(game.game().tape(Game::Program::Value), game.tables());
        runner.setRound(2);
        runner.run(0, {1e9, 0}, {});
        QCOMPARE(runner.output(0, 0), 2.5);
    }

    void aSlidingMeanForgetsWhatHasLeft() {
        const std::vector<double> means = slidingMeans(std::vector<double>{3, 1e300, undefined, 3, 6, 9, 12, 15}, 3);
        QCOMPARE(means[0], 1);
        QVERIFY(std::isnan(means[2]) && std::isnan(means[4]));
        QCOMPARE(std::vector(means.begin() + 5, means.end()), (std::vector<double>{6, 9, 12}));
    }
};

QTEST_APPLESS_MAIN(TapeTest)
#include "tape_test.moc"
