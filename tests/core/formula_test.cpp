#include "core/formula/analysis.h"
#include "core/formula/derivative.h"
#include "core/formula/evaluation.h"
#include "core/problem/kinds.h"
#include "core/scenario/binding.h"
#include "core/scenario/edit.h"
#include "tests/support/random_formula.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

std::map<std::string, Array> numbersNamed(const std::map<std::string, double>& numbers) {
    std::map<std::string, Array> parameters;
    for (const auto& [name, value] : numbers) parameters[name] = Array::ofNumber(value);
    return parameters;
}

Formula bound(const std::string& text, const std::map<std::string, std::string>& parts = {}) {
    Scope scope;
    scope.parameters = numbersNamed({{"a", 2}, {"b", 3}, {"omega", 0.5}, {"k1", 7}});
    for (const auto& [name, part] : parts) scope.parts[name] = {part, "part " + name, name};
    scope.columnNames = {"sst"};
    scope.readColumn = [](const std::string&) {
        return std::make_shared<const std::vector<double>>(std::vector{10.0, 20.0, 30.0});
    };
    return bindFormula({text, "f", "f"}, scope);
}

double valueOf(const Formula& formula, const Position& position) {
    return Evaluation(formula, position)[formula.root];
}

double slopeInX(const std::string& text, double x) {
    Formula formula = bound(text);
    const NodeId slope = derivative(formula.graph, formula.root, formula.graph.leaf(Op::X, 0));
    return Evaluation(formula, {{x, 0}})[slope];
}

std::vector<Interpretation> interpretationsOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.interpretations();
    }
    return {};
}

}  // namespace

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void readsAsWritten_data() {
        QTest::addColumn<double>("value");  // at x = 2, y = 5, t = 3
        const auto row = [](const char* formula, double value) { QTest::newRow(formula) << value; };
        row("2^3^2", 512);
        row("-x^2", -4);
        row("x/2 y", 5);
        row("abxy", 60);
        row("xsin(t)", 2 * std::sin(3));
        row("xe^x", 2 * std::exp(2));
        row("ωt + k₁ + k_{1} + x_1", 17.5);
        row("x⁻² + √4 + 2π", 2.25 + 2 * std::acos(-1));
        row("x⁻¹^2", 0.5);  // as x^-1^2
        row("𝑥𝑦 − 1", 9);
        row("||x - y| - 1| + 2|x|", 6);
        row(R"(f_t(x, y) = \sin^2 t + \cos^2(t) + \operatorname{sign}(y) \cdot \left| -x \right|)", 3);
        row(R"(e^{-x}\,\sqrt{y + 4})", 3 * std::exp(-2));
        row("np.where(x > 1, np.maximum(x, y), 0) + min(4, t, 9)", 8);
        row("(1 < t < 3) + (1 < t ≤ 3) + (not x == 2) + (x > 9 or y != 0)", 2);
        row("if(x < 0 and log(-x) > 1, 1, 2)", 2);
        row("mod(-1, 4) + mod(1, -4)/10", 2.7);
        row("sst + lag(sst, 1) + lag(sst, 9)", 60);

        row("f = lambda x, y: x*y  # bilinear", 10);
        row("def f(x: float, y, t=0) -> float:\n    return x*y + \\\n 1_000", 1010);
        row("```python\nreturn jax.nn.relu(-x) + np.square(y) + sp.E**0 + Math.PI/Pi\n```", 27);
        row("x if t > 5 else y if t > 1 else 0", 5);
        row("2*(if(x > 1, 3, 4) if y > 0 else 1)", 6);
        row("np.where((x > 1) & (y > 9), 1, 2) + ((x > 9) | (y > 9) | (t > 1))", 3);
        row("x > 9 || y > 9 || t > 2", 1);
        row("(t > 1)|(x - 5)| + (t > 1) ||x| - 5| + (y > 1)", 7);
        row("Piecewise((x, t < 1), (Max(x, y), t < 4), (0, True)) + Rational(1, 2) + Heaviside(0)", 6);
        row("np.clip(y, 0, 1) + hypot(t, 4) + ceiling(0.5) + expit(0)", 7.5);
        row("sec(x)*cos(x) + csc(x)*sin(x) + cot(x)*tan(x)", 3);
        row("f = @(x, y) x.^2 .* y .* 1.5./3;", 10);
        row("2^{x} 3^{t}", 108);
        row("f <- function(x, y) { ifelse(x ~= 2, 0, pmax(x, y)) }", 5);
        row("Sin[x]^2 + Cos[x]^2 + E^0", 2);
        row(R"(\[ \mathcal{L}(x, y; t) \coloneqq \frac12 x^2 + \frac xy + \frac1{4}, \])", 2.65);
        row(R"(\begin{align*} f_{t,w}(x, y) &= x~y \nonumber \\ &\quad + 1. \label{eq:f} \end{align*})", 11);
        row(R"($\min_{x \in \mathbb{R}} \max_{y \in [-1, 1]} \; x y$)", 10);
        row(R"(\left|2\left|x\right| - 1\right| + \lVert -y \rVert^2 + \biggl(t\biggr))", 31);
        row(R"(\max{\left(x, y \right)} + \operatorname{atan}_{2}{\left(0,x \right)} + \max\{x, 0\})", 7);
        row(R"(\sin x \cos y + \log_2x + \lfloor t/2 \rfloor)", std::sin(2) * std::cos(5) + 2);
        row(R"(\mathbf{x}^2_1 + \boldsymbol{\omega} + \mathrm{e}^0 + \mathbb{1}\{t > 1\})", 6.5);
        row(R"(\begin{cases} x, & \text{if } t < 1, \\ y & t < 4 \text{ and } x > 0 \\ 0 & \text{else} \end{cases})",
            5);
        row("𝑓(𝐱, 𝐲) ≔ ½𝐱² + 𝟐𝜔 + ﬂoor(2.5) + ⌈0.5⌉, (3)", 6);
        row("e⁻ˣ + x²ᵗ + x²₁ + ‖y‖", std::exp(-2) + 73);
        row("= sin\u2061〖(x − 2)〗 + y.", 5);

        row(R"(\sin^{-1}(1/x) + cos⁻¹ 0 + tan^-1(1))", std::acos(-1) * (1.0 / 6 + 0.5 + 0.25));
        row(R"(\sqrt[3]{-4x} + \sqrt [5]{-16x} + \sqrt[b]{-27} + ∜16 + nthroot(9, 2))", -2);
        row(R"(\log_3 9 + \log_{1/2}(x) + \log_ax + log_5(y) + log₃ t + log_b(81) + \log_{10} 100)", 10);
        row(R"(1/\log_4 x + \log_3^2 9)", 6);
        row("x^2y + e⁻²x + e^{-2}x + e^-2 x", 20 + 6 * std::exp(-2));
        row(R"(e^x\sin t + 2^x(y + 1) + √2√8)", std::exp(2) * std::sin(3) + 28);
        row("max(1,5)*x + max(x, 0, 5) + clip(x,0,1) + x*(3) + x (3) + y", 33);
        row("a(t + 1) + a(x) + x(t - 1) + sst(x) + sst*(t)", 166);
    }

    void readsAsWritten() {
        QFETCH(double, value);
        CHECK_NEAR(valueOf(bound(QTest::currentDataTag()), {{2, 0}, {5, 0}, 3}), value, 1e-14, 0);
    }

    void refusesWithColumnAndCure_data() {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("cure");
        const auto row = [](const char* formula, int column, const char* cure) {
            QTest::newRow(formula) << column << cure;
        };
        row("x/2y", 3, "(x/2)*y or x/(2*y)");
        row("1/xy", 3, "(1/x)*y or 1/(x*y)");
        row("ω² + sinn(x)", 6, "did you mean sin?");
        row("sinx", 1, "sin(x)");
        row("sin 2x", 1, "needs brackets");
        row("x + beta", 5, "unknown name 'beta'");
        row("omgea", 1, "did you mean omega?");
        row("x2", 1, "x_size = 2");
        row("x + (y*(t + 1)", 5, "never closed");
        row("x + y)", 6, "closes nothing");
        row("x +", 3, "ends after '+'");
        row("x + * y", 5, "should stand before");
        row("x 2", 3, "*2");
        row("x[0]**2", 2, "no entries");
        row("x*0,5", 4, "write 0.5");
        row("sin(0,5)", 6, "write 0.5");
        row("sin(x, y)", 1, "takes 1 argument");
        row("max(x, 0,5)", 9, "max(x, 0.5) or max(x, 0, 5)");
        row("e^-2x", 3, "e^(-2*x) or e^(-2)*x");
        row("xy (3)", 4, "equation's number");
        row("2a(t)", 2, "write a or a*(t)");
        row("tanh^-1(x)", 1, "reciprocal");
        row("t % 2", 3, "mod(a, b)");
        row("if(t = 2, x, y)", 6, "==");
        row("1e999", 1, "not a number");
        row("randn(t)", 7, "fixed whole number");
        row("lag(x, 1)", 5, "data column");
        row(R"(\int x)", 1, "LaTeX");
        row(" ", 2, "empty");
        row("x4 − y", 1, "x^4");
        row("х^2", 1, "Cyrillic");
        row("2½x", 2, "sum or a product");
        row("0{,}5 x", 2, "write 0.5");
        row("if(x > 0; 1; 2)", 9, "commas");
        row("t // 2", 3, "floor(a/b)");
        row("~(x > 0)", 1, "not");
        row("x.abs()", 2, "abs(x)");
        row("E*x", 1, "did you mean e?");
        row("def f(x):\n z = x\n return z", 12, "named parts");
        row("Piecewise((x, t < 1))", 1, "True");
        row(R"(\max_x \min_y xy)", 1, "unknown name");
        row(R"(\begin{cases} x & t < 1 \\ y & t \ge 1 \end{cases})", 30, "otherwise");
    }

    void refusesWithColumnAndCure() {
        QFETCH(int, column);
        QFETCH(QString, cure);
        CHECK_MENTIONS(refusalOf([] { bound(QTest::currentDataTag()); }), "f, column " + std::to_string(column) + ":",
                       cure.toStdString());
    }

    void eachReadingIsOffered_data() {
        QTest::addColumn<std::vector<double>>("values");  // at x = 2, y = 5, t = 3
        QTest::addColumn<int>("ofFirstRelease");
        const auto row = [](const char* formula, const std::vector<double>& values, int ofFirstRelease = -1) {
            QTest::newRow(formula) << values << ofFirstRelease;
        };
        row("max(x, 0,5)", {2, 5}, 1);
        row("min(y,2,5e-1)", {0.25, 0.5}, 1);
        row("max(1,000, x)", {2, 1000, 2}, 2);
        row("max(x, 1,234.5)", {1234.5, 234.5}, 1);
        row("xy − y²/4   (3)", {10 - 25.0 / 4 * 3, 10 - 25.0 / 4}, 0);
        row(R"(\[ xy \quad (2.1) \])", {21, 10}, 0);
        row("a(t)sin(x)", {2 * std::sin(2), 6 * std::sin(2)}, 1);
        row(R"(\omega\left(t\right)^2 # rate)", {0.25, 4.5}, 1);
        row("xᵃ⁽ᵗ⁾", {4, 64}, 1);
        row("x(t) + 1", {3, 7}, 1);
        row("sst(t)", {30, 90}, 1);
        row("sst[t]", {30, 90});
        row("x*sst(t - 1)y", {200, 600}, 1);
        row("sst(t + 1)", {120}, 0);
        row("g(t) + 1", {11, 31}, 1);
        row("g(x)", {10, 20}, 1);
        row("g(x, y)/2", {5});
        row("e^-2x", {std::exp(-4), 2 * std::exp(-2)}, 1);
        row("e^2xy + 1", {std::exp(20) + 1, 10 * std::exp(2) + 1}, 1);
        row("2^x_1y", {1024, 20}, 1);
        row("2^-x^2t", {0x1p-12, 3.0 / 16}, 1);
        row("√2x", {2, 2 * std::sqrt(2)}, 1);
        row("1/2x", {1, 0.25});
        row("y/x/2xt", {7.5, 2.5 / 12});
        row(R"(1 + 1/2\left|x\right|)", {2, 1.25});
        row("2½x", {5, 2});
        row(R"(3\frac{1}{2})", {3.5, 1.5}, 1);
        row("y 2", {10, 25});
        row("1,500*x", {3, 3000});
        row("sin 2x", {std::sin(4), 2 * std::sin(2)});
        row("sin x^2", {std::sin(4), std::sin(2) * std::sin(2)});
        row("gab", {14, 60});
    }

    void eachReadingIsOffered() {
        QFETCH(std::vector<double>, values);
        QFETCH(int, ofFirstRelease);
        const std::map<std::string, std::string> parts = {{"g", "xy"}, {"ga", "14/3"}};
        const auto readings = interpretationsOf([&] { bound(QTest::currentDataTag(), parts); });
        QCOMPARE(readings.size(), values.size());
        for (int i = 0; i < std::ssize(values); ++i) {
            const std::string& assignment = readings[i].assignments.at(0);
            QVERIFY(assignment.starts_with("f=") && !readings[i].label.empty());
            CHECK_NEAR(valueOf(bound(assignment.substr(2), parts), {{2, 0}, {5, 0}, 3}), values[i], 1e-14, 0);
            QCOMPARE(readings[i].ofFirstRelease, i == ofFirstRelease);
        }
    }

    void aReadingRewritesItsOwnPartAndNoMore() {
        Scenario scenario = gameOf("2 top", {"game.where.top=max(x, 0,5) − y²  # floor"});
        applyAssignment(scenario, interpretationsOf([&] { bindScenario(scenario); }).at(0).assignments.at(0));
        QCOMPARE(scenario.game.parts.at(0).text, "max(x, 0.5) − y²  # floor");
    }

    void yNeedsASet() {
        const Scenario scenario = gameOf("x + xy + p", {"game.where.p=cos(y1)", "game.y_box=unset"});
        CHECK_MENTIONS(refusalOf([&] { bindScenario(scenario); }), "game.f, column 6", "y_box", "0 in place of y");
        std::map<bool, double> values;
        for (const Interpretation& reading : interpretationsOf([&] { bindScenario(scenario); })) {
            Scenario settled = scenario;
            for (const std::string& assignment : reading.assignments) applyAssignment(settled, assignment);
            QCOMPARE(traitsOf(settled).hasAdversary, !reading.ofFirstRelease);
            values[reading.ofFirstRelease] = valueOf(bindScenario(settled).formula, {{2, 0}, {5, 0}});
        }
        QCOMPARE(values[true], 3);
        QCOMPARE(values[false], 12 + std::cos(5));
        QCOMPARE(refusalOf([] { bindScenario(gameOf("x^2", {"game.where.spare=y", "game.y_box=unset"})); }), "");
    }

    void exponentialsDoNotOverflow_data() {
        using Exact = long double (*)(long double);
        QTest::addColumn<std::vector<double>>("expected");  // for each point, the value and two derivatives
        const auto row = [](const char* formula, Exact f) {
            std::vector<double> expected;
            for (const long double x : {-800.0L, -1.5L, 0.25L, 800.0L}) {
                const long double h = 0x1p-7L;  // five-point formulas; a long double holds exp(800)
                const long double near = f(x + h) + f(x - h);
                const long double far = f(x + 2 * h) + f(x - 2 * h);
                for (const long double value :
                     {f(x), (8 * (f(x + h) - f(x - h)) - f(x + 2 * h) + f(x - 2 * h)) / (12 * h),
                      (16 * near - far - 30 * f(x)) / (12 * h * h)})
                    expected.push_back(static_cast<double>(value));
            }
            QTest::newRow(formula) << expected;
        };
        if (std::numeric_limits<long double>::max_exponent10 < 2000) QSKIP("long double is too short here");
        using std::exp, std::log, std::pow;
        row("1/(1 + exp(-x))", [](long double x) { return 1 / (1 + exp(-x)); });
        row("x e^x/(e^x + 1)", [](long double x) { return x * exp(x) / (exp(x) + 1); });
        row("b/(2 + 5exp(-2(x - 1)))", [](long double x) { return 3 / (2 + 5 * exp(2 - 2 * x)); });
        row("(1 + exp(-x))^-1 + (1 + exp(x))^-0.5",
            [](long double x) { return 1 / (1 + exp(-x)) + pow(1 + exp(x), -0.5L); });
        row("1/(1 + 10^-x) + 1/(3(1 + 1/e^x))",
            [](long double x) { return 1 / (1 + pow(10, -x)) + 1 / (3 + 3 * exp(-x)); });
        row("exp(-x)/(1 + exp(-x))^2", [](long double x) { return exp(-x) / pow(1 + exp(-x), 2); });
        row("3(e^x - e^-x)/(e^x + e^-x)", [](long double x) { return 3 * std::tanh(x); });
        row("exp(x)/(exp(x) + exp(2x) + exp(-x))", [](long double x) { return 1 / (1 + exp(x) + exp(-2 * x)); });
        row("log(1 + exp(2x))/2 + log1p(exp(-x))",
            [](long double x) { return log(1 + exp(2 * x)) / 2 + log(1 + exp(-x)); });
        row("log2(1 + 2^(2x))", [](long double x) { return std::log2(1 + pow(4, x)); });
        row("log((exp(x) + 3exp(2x) + exp(x/2))/5)",
            [](long double x) { return log((exp(x) + 3 * exp(2 * x) + exp(x / 2)) / 5); });
        row("log(1/(1 + e^-x)) + 2log(1 - 1/(1 + e^-x))",
            [](long double x) { return -log(1 + exp(-x)) - 2 * log(1 + exp(x)); });
        row("log(cosh(x)) + 1/cosh(x)", [](long double x) { return log(std::cosh(x)) + 1 / std::cosh(x); });
    }

    void exponentialsDoNotOverflow() {
        QFETCH(std::vector<double>, expected);
        Formula formula = bound(QTest::currentDataTag());
        Graph& graph = formula.graph;
        QVERIFY(!hasKinks(graph, formula.root, depends::onPoint));
        const NodeId slope = derivative(graph, formula.root, graph.leaf(Op::X, 0));
        const NodeId curvature = derivative(graph, slope, graph.leaf(Op::X, 0));
        auto next = expected.begin();
        for (const double x : {-800.0, -1.5, 0.25, 800.0}) {
            const Evaluation values(formula, {{x, 0}});
            CHECK_NEAR(values[formula.root], *next++, 1e-13, 1e-15);
            CHECK_NEAR(values[slope], *next++, 0, 1e-7);
            CHECK_NEAR(values[curvature], *next++, 0, 1e-7);
        }
    }

    void whatIsUndefinedAmongExponentialsStaysSo() {
        for (const char* text : {"log(-exp(x))", "log(x*exp(x))", "1/(1 + exp(sqrt(x)))", "log(1 - exp(-x))",
                                 "log(exp(log(x))/exp(log(x)))", "log(sqrt(x*exp(x)))", "nthroot(x, 4)"})
            QVERIFY2(std::isnan(valueOf(bound(text), {{-1, 0}})), text);
        QCOMPARE(valueOf(bound("log(exp(-1e20*x) + exp(x))"), {{1.5, 0}}), 1.5);
    }

    void aParameterKeepsANameThatALibraryUsesToo() {
        Scope scope;
        scope.parameters = numbersNamed({{"sec", 3}, {"ceiling", 5}, {"lambda", 7}, {"Pi", 11}});
        QCOMPARE(valueOf(bindFormula({"lambda (x) + sec(x) + ceiling(x) + Pi", "f"}, scope), {{2, 0}}), 41);
    }

    void refusesPastTheLimits() {
        const auto nested = [](std::size_t depth) { return std::string(depth, '(') + "x" + std::string(depth, ')'); };
        QCOMPARE(valueOf(bound(nested(200)), {{4, 0}}), 4);
        CHECK_MENTIONS(refusalOf([&] { bound(nested(201)); }), "nesting limit of 200");
        CHECK_MENTIONS(refusalOf([] { bound(std::string(9000, '-') + "x"); }), "nesting limit of 200");
        std::string sum = "x";
        while (sum.size() < 19'999) sum += "+x";
        QCOMPARE(slopeInX(sum, 1), 10'000);
        CHECK_MENTIONS(refusalOf([&] { bound(sum + "+x"); }), "20,000 characters");
    }

    void aFactorOfZeroStopsAGame() {
        for (const char* text : {"x*y", "(x - 0*sin(t))*y", "x + (a - 2)*sst*y", "x + cos(-(0*t)/3*t)", "x + 0/t"})
            QVERIFY2(bound(text).standsStill, text);
        for (const char* text : {"x*t", "x + 0*t + sst", "x + t^(0*t + 1)", "x + cos(0*t)*t", "x + (0*t + 1)*rand(1)"})
            QVERIFY2(!bound(text).standsStill, text);
    }

    void namedPartsAreSharedAndChecked() {
        std::map<std::string, std::string> parts = {{"p0", "x"}};
        for (int i = 1; i <= 60; ++i) parts["p" + std::to_string(i)] = QString("p%1 + p%1").arg(i - 1).toStdString();
        QCOMPARE(valueOf(bound("p60", parts), {{1, 0}}), 0x1p60);
        CHECK_MENTIONS(refusalOf([] { bound("p", {{"p", "1 + q"}, {"q", "p"}}); }), "part q, column 1", "p → q → p");
        CHECK_MENTIONS(refusalOf([] { bound("x", {{"unused", "x + z"}}); }), "part unused, column 5");
    }

    void derivativesAtAwkwardPoints() {
        QCOMPARE(slopeInX("sqrt(max(x, 0))", -1), 0);
        QCOMPARE(slopeInX("x + sqrt(abs(t - 1))", 5), 1);
        QCOMPARE(slopeInX("x^(t + 1)", -3), -6);
        QCOMPARE(slopeInX("x^(t - 1)", 0), 0);
        QCOMPARE(slopeInX("mod(7, x)", 3), -2);
        QCOMPARE(slopeInX("min(x, 3x) + max(x, 5x) + floor(x)", 1.5), 6);
    }

    void derivativesMatchDifferences() {
        RandomFormulas random(1, RandomFormulas::Kind::Smooth);
        for (int trial = 0; trial < 400; ++trial) {
            const std::string text = random.next();
            Formula formula = bindInTwoDimensions(text);
            Graph& graph = formula.graph;
            const Position at{{random.uniform(-1, 1), random.uniform(-1, 1)},
                              {random.uniform(-1, 1), random.uniform(-1, 1)},
                              1.0 + trial % 6};
            const NodeId first = derivative(graph, formula.root, graph.leaf(trial % 2 == 0 ? Op::X : Op::Y, 0));
            for (const NodeId function : {formula.root, first}) {
                for (std::size_t k = 0; k < 4; ++k) {
                    const NodeId slope = derivative(graph, function, graph.leaf(k < 2 ? Op::X : Op::Y, k % 2));
                    const auto shifted = [&](double by) {
                        Position moved = at;
                        (k < 2 ? moved.x : moved.y).at(k % 2) += by;
                        return Evaluation(formula, moved)[function];
                    };
                    const double h = 1e-4;  // the five-point formula, with an error of order h⁴
                    const double difference =
                        (8 * (shifted(h) - shifted(-h)) - (shifted(2 * h) - shifted(-2 * h))) / (12 * h);
                    const double noise = 1e-9 * (1 + std::abs(shifted(0)));
                    QVERIFY2(differenceOf(Evaluation(formula, at)[slope], difference, 1e-7, noise).isEmpty(),
                             text.c_str());
                }
            }
        }
    }

    void theShownReadingReadsBackTheSame() {
        RandomFormulas random(2, RandomFormulas::Kind::Any);
        for (int trial = 0; trial < 300; ++trial) {
            const Formula typed = bindInTwoDimensions(random.next());
            const Position at{{0.3, -0.8}, {0.6, 0.1}, 4};
            QCOMPARE(valueOf(bindInTwoDimensions(plainText(typed.syntax)), at), valueOf(typed, at));
        }
        QCOMPARE(plainText(bound("1/2 x^2y - -(a + b)").syntax), "1/2*x^2*y - (-(a + b))");
    }

    void randomStreamsHaveTheirMoments() {
        const auto meanOf = [](const std::string& text) {
            constexpr int draws = 20'000;
            const Formula formula = bound(text);
            double sum = 0;
            for (int t = 1; t <= draws; ++t) sum += valueOf(formula, {{}, {}, static_cast<double>(t)});
            return sum / draws;
        };
        // Each tolerance is four standard errors.
        CHECK_NEAR(meanOf("rand(1)"), 0.5, 0, 0.0082);
        CHECK_NEAR(meanOf("randn(1)"), 0, 0, 0.029);
        CHECK_NEAR(meanOf("randn(1)^2"), 1, 0, 0.04);
        CHECK_NEAR(meanOf("randn(1)*randn(2)"), 0, 0, 0.029);
        CHECK_NEAR(meanOf("randsign(1)"), 0, 0, 0.029);
        QCOMPARE(meanOf("randsign(1)^2 + randn(3) - randn(3) > 0.99 and 0 <= rand(1) < 1"), 1);
        const Formula draw = bound("randn(1)");
        QVERIFY(valueOf(draw, {{}, {}, 1, 1}) != valueOf(draw, {{}, {}, 1, 2}));
    }

    /// Saved scenarios rest on these draws. The word is Random123's known answer for a zero key and counter.
    void theGeneratorIsPhilox() {
        QCOMPARE(valueOf(bound("rand(0)"), {{}, {}, 0, 0}), static_cast<double>(0x16554d9eca36314cU >> 11U) * 0x1p-53);
    }
};

QTEST_APPLESS_MAIN(FormulaTest)
#include "formula_test.moc"
