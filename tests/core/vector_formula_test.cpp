#include <fmt/core.h>

#include "core/formula/evaluation.h"
#include "core/support/array_text.h"
#include "core/vector/probe.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const Position point{{1, 2, 3}, {4, -5}, 2};

/// x has three coordinates and y two.
Formula withArrays(const std::string& text) {
    Scope scope;
    scope.xDimensions = 3;
    scope.yDimensions = 2;
    scope.parameters = {{"a", Array::ofNumber(2)},
                        {"v", {{3, 1}, {1, 0, -1}}},
                        {"A", {{3, 2}, {1, 2, 3, 4, 5, 6}}},
                        {"Q", {{3, 3}, {1, 2, 0, 0, 1, 0, 0, 0, 3}}}};
    scope.parts["p"] = {"t*v + x", "p", "p"};
    scope.columnNames = {"d", "e2"};
    scope.vectorColumns["r"] = {"d", "e2"};
    scope.readColumn = [](const std::string& name) {
        return std::make_shared<const std::vector<double>>(name == "d" ? std::vector{10.0, 20.0}
                                                                       : std::vector{1.0, 3.0});
    };
    return bindFormula({text, "f", "f"}, scope);
}

double valueOf(const std::string& text, const Position& at = point) {
    const Formula formula = withArrays(text);
    return Evaluation(formula, at)[formula.root];
}

/// Random smooth formulas of each shape, over every operation on arrays. Kinks are met with probability 0.
class ArrayWriter {
public:
    explicit ArrayWriter(unsigned seed) : random_(seed) {}

    std::string number(int depth) {
        if (depth == 0) return pick({"x1", "x3", "y2", "x[2]", "sin(t)", "0.7", "A[2, 1]"});
        const int n = size();
        const auto v = [&] { return vector(n, depth - 1); };
        const auto s = [&] { return number(depth - 1); };
        switch (random_() % 13) {
            case 0: return "sum(" + v() + ")";
            case 1: return "norm(" + v() + " + 0.3)";
            case 2: return "norm(" + v() + ")^2";
            case 3: return "logsumexp(" + v() + ")";
            case 4: return pick({"max(", "min("}) + v() + " + " + ramp(n) + ")";
            case 5: return "dot(" + v() + ", " + v() + ")";
            case 6: return "(" + v() + ")_2";
            case 7: return "mean(" + matrix(n, size(), depth - 1) + ")";
            case 8: return "(x' " + matrix(3, 3, depth - 1) + " x)";
            case 9: return "(" + s() + "*" + s() + ")";
            case 10: return "if(x1 > 0.1, log(x1 - 0.1)*" + s() + ", " + s() + ")";
            case 11: return "(" + s() + "/(2 + sin(t)) - " + s() + ")";
            default: return "(" + v() + "' " + matrix(n, 2, depth - 1) + " y)";
        }
    }

private:
    int size() { return 2 + static_cast<int>(random_() % 2); }
    std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
    static std::string ramp(int n) { return n == 2 ? "[0.013, 0.037]" : "[0.013, 0.037, 0.071]"; }

    std::string vector(int n, int depth) {
        if (depth == 0)
            return n == 2 ? pick({"y", "y", "randn(1, 2)", "A[3]"}) : pick({"x", "x", "v", "p", "rand(2, 3)"});
        const auto v = [&] { return vector(n, depth - 1); };
        const int inner = size();
        switch (random_() % 10) {
            case 0: return "(" + v() + " .* " + v() + ")";
            case 1: return "(" + v() + " - " + number(depth - 1) + ")";
            case 2: return "(" + number(depth - 1) + "*" + v() + ")";
            case 3: return "softmax(" + v() + ")";
            case 4: return pick({"tanh(", "sin(", "softplus(", "-("}) + v() + ")";
            case 5: return "(" + v() + "/(1 + " + v() + "^2))";
            case 6: return "(" + matrix(n, inner, depth - 1) + "*" + vector(inner, depth - 1) + ")";
            case 7: return "(" + vector(inner, depth - 1) + " @ " + matrix(inner, n, depth - 1) + ")";
            case 8: return "if(" + std::string(n == 2 ? "y > 0, sqrt(y), " : "x > 0, sqrt(x), ") + v() + ")";
            default: return "[" + number(depth - 1) + (n == 3 ? ", t/3, " : ", ") + number(depth - 1) + "]";
        }
    }

    std::string matrix(int rows, int columns, int depth) {
        if (depth == 0)
            return rows == 3 && random_() % 2 == 0 ? (columns == 2 ? "A" : "Q")
                                                   : fmt::format("randn(3, {}, {})", rows, columns);
        const int inner = size();
        const auto same = [&] { return matrix(rows, columns, depth - 1); };
        switch (random_() % 6) {
            case 0: return "(" + vector(rows, depth - 1) + "*" + vector(columns, depth - 1) + "')";
            case 1: return "(" + matrix(columns, rows, depth - 1) + "')";
            case 2: return "(" + matrix(rows, inner, depth - 1) + "*" + matrix(inner, columns, depth - 1) + "/3)";
            case 3: return "(" + same() + " + cos(t)*" + same() + ")";
            case 4: return "tanh(" + same() + ")";
            default:
                return "[" + vector(columns, depth - 1) + ", " + (rows == 3 ? vector(columns, 0) + ", " : "") +
                       vector(columns, depth - 1) + "]";
        }
    }

    std::mt19937 random_;
};

std::shared_ptr<const VectorGame> gameOfArrays(const std::string& text) {
    return std::make_shared<const VectorGame>(withArrays(text), Set::free(3, Box(3, {-1, 1})),
                                              Set::box(Box(2, {-1, 1})), 9, 1, true);
}

Array matrixOf(int rows, int columns, std::vector<double> entries) {
    return {{rows, columns}, std::move(entries)};
}

}  // namespace

class VectorFormulaTest : public QObject {
    Q_OBJECT

private slots:
    void values_data() {
        QTest::addColumn<double>("value");
        const auto row = [](const char* text, double value) { QTest::newRow(text) << value; };
        // Ay = (−6, −8, −10)
        for (const char* text : {"x' A y",
                                 "x'Ay",
                                 "x^TAy",
                                 "x^T A y",
                                 R"(x^\top A y)",
                                 R"(x^{\mathsf{T}} A y)",
                                 "x.T @ A @ y",
                                 "x @ A @ y",
                                 "x*A*y",
                                 "x.'*A*y",
                                 "xᵀAy",
                                 "x⊤Ay",
                                 "x′Ay",
                                 "dot(x, A y)",
                                 "np.dot(x, A @ y)",
                                 "⟨x, Ay⟩",
                                 R"(\langle x, A y \rangle)",
                                 "y' A' x",
                                 "sum(x .* (A y))",
                                 "sum(A .* (x y'))",
                                 R"(x^\top \begin{bmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 6 \\ \end{bmatrix} y)",
                                 "x'[[1, a], [3, a^2], [5, 3t]]y"})
            row(text, -52);
        for (const char* text :
             {"norm(x)^2", "‖x‖²", "||x||^2", R"(\|x\|_2^2)", R"(\lVert x \rVert^2_2)", R"(\left\| x \right\|^{2})",
              "np.linalg.norm(x)**2", "x' x", "x @ x", "sum(x^2)", "sum(x.^2.*[1, 1, 1])", "sum(x ⊙ x)"})
            row(text, 14);
        for (const char* text :
             {"x3", "x_3", "x₃", "x[3]", "x[a + 1]", "max(x)", "Q[3, 3]", "Q[3][3]", "A[2, 1]", "(x)_3", "p[1]"})
            row(text, 3);
        row("mean(x) + min(y)", -3);
        row("norm(y, 1) + ‖y‖_1 + sum(|y|)", 27);
        row("logsumexp(1000 x)", 3000);
        row("log(sum(exp(1000 x)))", 3000);
        row("x' softmax(0 x)", 2);
        row("x' (exp(1000 x)/sum(exp(1000 x)))", 3);
        row("x' Q x", 36);
        row("sum(Q Q x)", 38);
        row("sum(Q.^2)", 15);
        row("sum(max(x, 2)) + sum(x > 1)", 9);
        row("sum(x @ A + y)", 49);
        row("r' y + sum(lag(r, 1))", 76);
        row("sum([x, v] x)", 12);
        row("randn(1, 7)' [1, 0, 0, 0, 0, 0, 0] - randn(1) + sum(randsign(1, 3, 4).^2)", 12);
    }

    void values() {
        QFETCH(double, value);
        CHECK_NEAR(valueOf(QTest::currentDataTag()), value, 1e-14, 0);
        CHECK_NEAR(valueOf(plainText(withArrays(QTest::currentDataTag()).syntax)), value, 1e-14, 0);
    }

    void aWrongShapeGivesThePlaceAndBothShapes() {
        const auto refusal = [](const std::string& text) { return refusalOf([&] { withArrays(text); }); };
        CHECK_MENTIONS(refusal("1 + sum(A x)"), "column 9", "a 3×2 matrix", "a vector of 3", "transpose");
        CHECK_MENTIONS(refusal("sum(x + y)"), "column 5", "a vector of 3", "a vector of 2");
        CHECK_MENTIONS(refusal("sum(x' + x)"), "a row of 3", "a vector of 3");
        CHECK_MENTIONS(refusal("dot(x, y)"), "a vector of 3", "a vector of 2");
        CHECK_MENTIONS(refusal("x @ y"), "a vector of 3", "a vector of 2");
        CHECK_MENTIONS(refusal("sum(atan2(A, x))"), "atan2", "a 3×2 matrix", "a vector of 3");
        CHECK_MENTIONS(refusal("A y"), "must come out as a number", "a vector of 3");
        CHECK_MENTIONS(refusal("sum([[1, 2], [3]])"), "column 14", "ragged");
        CHECK_MENTIONS(refusal("sum(Q^2)"), "power of the matrix or of each entry");
        CHECK_MENTIONS(refusal("norm(A)"), "Frobenius");
        CHECK_MENTIONS(refusal("x[0]"), "counts from 1");
        CHECK_MENTIONS(refusal("x[4]"), "no entry 4");
        CHECK_MENTIONS(refusal("x[t]"), "fixed whole number");
        CHECK_MENTIONS(refusal("x[1, 2]"), "one index");
        CHECK_MENTIONS(refusal("sum(softmax(x)[1])"), "an index or a factor");
        CHECK_MENTIONS(refusal("y3"), "y has 2 dimensions", "y_size = 3");
        CHECK_MENTIONS(refusal("x101"), "limit of 100");
        CHECK_MENTIONS(refusal("sum(randn(1, 1000, 1000))"), "limit of 100,000");
        CHECK_MENTIONS(refusal("sum(rand(1, 1000) rand(2, 1000)')"), "limit of 100,000");
    }

    void aBareProductOfVectorsOffersBothReadings() {
        try {
            withArrays("sum(2 x*v) + 1");
            QFAIL("it was read");
        } catch (const InputError& error) {
            QCOMPARE(error.interpretations().size(), 2);
            QCOMPARE(error.interpretations()[0].assignments[0], "f=sum(2 x @ v) + 1");
            QCOMPARE(error.interpretations()[1].assignments[0], "f=sum(2 x .* v) + 1");
        }
    }

    void namesThatUsersHadKeepTheirMeaning() {
        const auto value = [](const std::string& f, const std::string& name) {
            Scope scope;
            scope.parameters[name] = Array::ofNumber(3);
            const Formula formula = bindFormula({f, "f"}, scope);
            return Evaluation(formula, {{2}, {5}})[formula.root];
        };
        QCOMPARE(value("mean(x + y)", "mean"), 21);
        QCOMPARE(value("x^T", "T"), 8);
        QCOMPARE(value("x3*x", "x3"), 6);
        QCOMPARE(value("a[x + y] + 2.*x", "a"), 25);
    }

    void derivativesAgreeWithDifferences() {
        constexpr double step = 1e-6;
        std::mt19937 random(7);
        std::uniform_real_distribution<double> uniform(-1, 1);
        for (unsigned seed = 0; seed < 400; ++seed) {
            const std::string text = ArrayWriter(seed).number(1 + static_cast<int>(seed % 4));
            const auto game = gameOfArrays(text);
            const VectorWindow window(game, 1 + static_cast<int>(seed % 3));
            Probe probe(window);
            const int t = 1 + static_cast<int>(seed % 5);
            const Coordinates at = Coordinates::NullaryExpr(5, [&] { return uniform(random); });
            const auto slopeAt = [&](const Coordinates& z) {
                probe.place(t, z.head(3), z.tail(2));
                Coordinates slope(5);
                slope.head(3) = probe.slopeX();
                slope.tail(2) = probe.slopeY();
                return slope;
            };
            const auto meanAt = [&](const Coordinates& z) {  // one operation at a time, round by round
                double sum = 0;
                for (int i = std::max(1, t - window.window() + 1); i <= t; ++i)
                    sum += valueOf(text, {{z[0], z[1], z[2]}, {z[3], z[4]}, 1.0 * i});
                return sum / window.window();
            };
            const Coordinates slope = slopeAt(at);
            const Matrix hessian = probe.hessian();
            const double size = 1 + std::abs(probe.value()) + slope.norm() + hessian.norm();
            QVERIFY2(differenceOf(probe.value(), meanAt(at), 0, 1e-12 * size).isEmpty(), text.c_str());
            for (int k = 0; k < 5; ++k) {
                const Coordinates shift = step * Coordinates::Unit(5, k);
                const double difference = (meanAt(at + shift) - meanAt(at - shift)) / (2 * step);
                QVERIFY2(differenceOf(slope[k], difference, 0, 1e-7 * size).isEmpty(), text.c_str());
                const Coordinates bend = (slopeAt(at + shift) - slopeAt(at - shift)) / (2 * step);
                QVERIFY2((hessian.col(k) - bend).norm() <= 1e-6 * size, text.c_str());
            }
        }
    }

    void aSquaredNormIsSmoothAtZero() {
        const auto game = gameOfArrays("norm(x)^2 - |y1|^2 + norm(y)^3");
        Probe probe(*game, game->singleRounds({}));
        QCOMPARE(probe.slopeX().norm() + probe.slopeY().norm(), 0);
        QVERIFY(probe.hessian() == Matrix((Coordinates(5) << 2, 2, 2, -2, 0).finished().asDiagonal()));
    }

    void aMatrixProductIsOneStepAndDriftCostsNoLoop() {
        const auto stepsFor = [](int size) {
            Scope scope;
            scope.xDimensions = scope.yDimensions = size;
            scope.parameters["B"] = {{size, size}, std::vector<double>(static_cast<std::size_t>(size) * size, 1)};
            const Set set = Set::simplex(size);
            const VectorGame game(bindFormula({"x'(B + sin(t) B')y + x' B x/2 - norm(y - cos(t))^2", "f"}, scope), set,
                                  set, 5, 1, false);
            const ArrayProgram::Pass& pass = game.program().passes()[VectorGame::Learner];
            const auto isProduct = [&](std::size_t step) {
                const Op op = game.program().steps()[step].operation.op;
                return op == Op::Apply || op == Op::ApplyTransposed;
            };
            return std::array{std::ssize(pass.before), std::ranges::count_if(pass.before, isProduct),
                              std::ssize(pass.means)};
        };
        QVERIFY(stepsFor(10) == stepsFor(100));
        QCOMPARE(stepsFor(100)[1], 3);  // Ay, A'x and Bx
        QCOMPARE(stepsFor(100)[2], 0);
    }

    void productsHaveTheSameDigitsOnEveryProcessor() {
        std::mt19937 random(3);
        std::normal_distribution<double> normal;
        for (int trial = 0; trial < 120; ++trial) {
            const auto kind = static_cast<ProductKind>(trial % 3);
            const auto rows = static_cast<Eigen::Index>(1 + random() % 30);
            const auto columns = kind == ProductKind::Symmetric ? rows : static_cast<Eigen::Index>(1 + random() % 30);
            Matrix held = Matrix::NullaryExpr(columns, rows, [&] { return normal(random); });  // row by row
            if (kind == ProductKind::Symmetric) held = (held + held.transpose()).eval();
            const Matrix applied = kind == ProductKind::Transposed ? held : Matrix(held.transpose());
            const Coordinates vector = Coordinates::NullaryExpr(applied.cols(), [&] { return normal(random); });
            Coordinates portable(applied.rows());
            Coordinates best(applied.rows());
            productKernelFor(InstructionSet::Portable, kind)(portable.data(), held.data(), vector.data(), rows,
                                                             columns);
            productKernelFor(bestInstructionSet(), kind)(best.data(), held.data(), vector.data(), rows, columns);
            QVERIFY(portable == best && (best - applied.lazyProduct(vector)).norm() < 1e-13);
        }
    }

    void pastedArraysAreRead() {
        for (const char* text :
             {"1\t-2.5\t0\r\n4\t5\t600\r\n", "1\t-2,5\t0\n4\t5\t600", "1;-2,5;0\n4;5;600\n", "1,-2.5,0\n4,5,600",
              "1 -2,5 0\n4 5 600", "[[1, −2.5, 0], [4, 5, 6e2]]",
              "array([[  1. ,  -2.5,   0. ],\n       [  4. ,   5. , 600. ]], dtype=float32)",
              "A = np.array([[1, -5/2, 0], [4, 5, 600]])", "[[  1.   -2.5\n    0. ]\n [  4.    5.  600. ]]",
              "[1 -2.5 0; 4 5 600];", "[1, -2.5, 0\n4, 5, 600]",
              "A =\n\n    1.0000   -2.5000         0\n    4.0000    5.0000  600.0000\n",
              "A =\n\n   1.0e+02 *\n\n    0.0100   -0.0250         0\n    0.0400    0.0500    6.0000\n",
              "\\begin{pmatrix} 1 & -2.5 & 0 \\\\\n 4 & 5 & 600 \\end{pmatrix}"})
            QVERIFY2(parseArray(text) == matrixOf(2, 3, {1, -2.5, 0, 4, 5, 600}), text);
        for (const char* text : {"1\t2\t3", "1\n2\n3\n", "[1. 2. 3.]", "[1; 2; 3]", "1, 2, 3", "array([1,\n 2, 3])"})
            QVERIFY2(parseArray(text) == matrixOf(3, 1, {1, 2, 3}), text);
        const std::string line = "0.12345678 0.12345678 0.12345678 0.12345678 0.12345678 0.12345678";
        QVERIFY(parseArray("[" + line + "\n 0.5 0.5]").shape == (ArrayShape{8, 1}));

        const auto refusal = [](const std::string& text) { return refusalOf([&] { parseArray(text); }); };
        CHECK_MENTIONS(refusal("1\t2\t3\n4\t5"), "ragged", "row 2");
        CHECK_MENTIONS(refusal("1\t\t3\n4\t5\t6"), "row 1, entry 2 is empty");
        CHECK_MENTIONS(refusal("rock\tpaper\n0\t1"), "'rock'", "headings");
        CHECK_MENTIONS(refusal("1,250\t2\n3\t4"), "'1,250'");
        CHECK_MENTIONS(refusal("0,5\n1,5"), "decimal comma");
        CHECK_MENTIONS(refusal("[[1, 2, ..., 9]]"), "cut short");
        CHECK_MENTIONS(refusal("[1 2; 3 4]'"), "more here than the numbers");
        CHECK_MENTIONS(refusal("0.5*[1 2; 3 4]"), "more here than the numbers");
        CHECK_MENTIONS(refusal("[" + line + "\n " + line + "]"), "rows of a matrix, or one long vector");
        CHECK_MENTIONS(refusal("[[[1]]]"), "do not make a matrix");
        CHECK_MENTIONS(refusal(" "), "no numbers");
    }
};

QTEST_APPLESS_MAIN(VectorFormulaTest)
#include "vector_formula_test.moc"
