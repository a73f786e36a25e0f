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
    return std::make_shared<const Game>(bindInTwoDimensions(text), square, YSet::box(square), rounds, 1);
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
        const Evaluation values(formula, {x, y, static_cast<double>(i)});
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
    return {InstructionSet::Portable, bestInstructionSet()};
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
            const int window = trial % 50 == 0 ? 600 : 1 + trial % 11;  // the long one is run in blocks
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
                QVERIFY2(agrees(value.output(0, 0, 2), plain.means[0], tolerance), text.c_str());
                QVERIFY2(std::isfinite(learner.output(1, 4)) == std::isfinite(plain.means[0]), text.c_str());
                for (std::size_t k = 0; k < 4 && std::isfinite(plain.means[0]); ++k) {
                    QVERIFY2(agrees(gradient.output(0, k, 2), plain.means.at(k + 1), tolerance), text.c_str());
                    QVERIFY2(agrees(learner.output(1, k), plain.means.at(k + 1), tolerance), text.c_str());
                }
            }
        }
        QVERIFY(defined > 200 && defined < 400);  // both outcomes were tried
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
        const auto game =
            gameFrom("(x1^2 - 1)^2/4 + sin(t)*x1 + y1*(x1 - if(t < 30, 2, -2))/(2 + cos(t)) - (y1 - randn(1))^2", 5);
        const Tape& tape = game->tape(Game::Program::Learner);
        QCOMPARE(windowWork(tape.xStage) + windowWork(tape.passes[0].stage) + windowWork(tape.passes[1].stage), 0);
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
