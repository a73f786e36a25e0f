#include <sstream>

#include <QRegularExpression>
#include <algorithm>
#include <numbers>
#include "core/document/lesson.h"
#include "core/document/saving.h"
#include "core/problem/kinds.h"
#include "core/scenario/binding.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "tests/support/support.h"
#include "ui/export/picture.h"
#include "ui/figures/figure_csv.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/scene.h"
#include "ui/figures/views.h"
#include "ui/render/graph_stroke.h"
#include "ui/render/page.h"
#include "ui/render/readout.h"
#include "ui/render/rich_text.h"
#include "ui/render/strokes.h"
#include "ui/render/typeset.h"
#include "ui/session/gallery.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Figure figureOf(const Scenario& scenario, const std::string& view, int round) {
    FigureCache cache;
    return buildView(simulate(scenario), view, round, cache).figures.at(0);
}

const Curve& curveIn(const Figure& figure, const std::string& name) {
    return figure.curves.at(
        static_cast<std::size_t>(std::ranges::find(figure.curves, name, &Curve::name) - figure.curves.begin()));
}

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
}

bool hasUsableLimits(const Axis& axis) {
    return axis.limits && axis.limits->width() > 0 && std::isfinite(axis.limits->width()) &&
           (!axis.log || axis.limits->low > 0);
}

/// What a reader sees, from the positions alone: "{above|below}" for a fraction, ^ before what is raised and _ before
/// what is lowered.
QString asSeen(std::vector<MathBox::Glyphs> glyphs, const std::vector<QLineF>& bars) {
    std::ranges::stable_sort(glyphs, {}, [](const MathBox::Glyphs& piece) { return piece.at.x(); });
    QString text;
    std::optional<double> baseline;
    for (auto piece = glyphs.begin(); piece != glyphs.end();) {
        const auto spans = [&](const QLineF& bar) { return bar.x1() <= piece->at.x() && piece->at.x() < bar.x2(); };
        const auto bar = std::ranges::find_if(bars, spans);
        if (bar == bars.end()) {
            if (!baseline) baseline = piece->at.y();
            const double height = *baseline - piece->at.y();
            text += (height > 2 ? "^" : (height < -2 ? "_" : "")) + piece->text.trimmed();
            ++piece;
            continue;
        }
        std::array<std::vector<MathBox::Glyphs>, 2> sides;
        for (; piece != glyphs.end() && spans(*bar); ++piece)
            sides.at(piece->at.y() < bar->y1() ? 0 : 1).push_back(*piece);
        text += "{" + asSeen(sides[0], {}) + "|" + asSeen(sides[1], {}) + "}";
    }
    return text;
}

MathBox typeset(const std::string& formula, double width) {
    return typesetGame({bindScenario(gameOf(formula, {"params.omega1={ value = 1 }"})).formula.syntax}, width);
}

}  // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void faultsInViewsNameTheirPlaceAndCure() {
        const auto refusal = [](const std::string& text) {
            return refusalOf([&] {
                const Scenario scenario = parseScenario(text + "\n[game]\nf = 'x^2'\nx_range = [0, 1]", "a.toml");
                checkViews(scenario);
                checkLesson(scenario, checkViews);
            });
        };
        CHECK_MENTIONS(refusal("[view.regrets]\nlog = true"), "a.toml, line 1", "'regret'");
        CHECK_MENTIONS(refusal("[view.regrets]"), "a.toml, line 1", "'regret'");
        CHECK_MENTIONS(refusal("[[pin]]\nview.regrets.log = true"), "a.toml, line 1, pin", "'regret'");
        CHECK_MENTIONS(refusal("[[pin]]\nviews = ['regrets']"), "a.toml, line 1, pin", "'regret'");
        CHECK_MENTIONS(refusal("[[pin]]\nview.cost.show = 'all'"), "a.toml, line 1, pin", "calls");
        CHECK_MENTIONS(refusal("[view.cost]\nshow = 'all'"), "a.toml, line 2", "calls, iterations or bound");
        CHECK_MENTIONS(refusal("[view.cost]\nazimuth = 3"), "a.toml, line 2", "only the surface");
        CHECK_MENTIONS(refusal("views = ['twins']"), "a.toml, line 1", "no twins view", "plane");
        CHECK_MENTIONS(refusal("[sweep]\nmeasure = 'regrets'"), "a.toml, line 2", "no measure", "r_avg");
        CHECK_MENTIONS(refusal("[[step]]\nviews = ['plain']"), "line 2, step 1, views", "'plane'");
        CHECK_MENTIONS(refusal("[[step]]\nviews = ['twins']"), "line 2, step 1, views", "no twins view");
        CHECK_MENTIONS(refusal("[[step]]\nset = { view.cost.show = 'all' }"), "line 2, step 1, set", "calls");
        QCOMPARE(refusal("views = ['Cost', 'sweep']\n[sweep]\nmeasure = 'X2'"), "");
        CHECK_MENTIONS(
            refusalOf([] { checkViews(parseScenario("views = ['plane']\ntraining.data = 'ring'", "a.toml")); }),
            "no plane view", "regions");
    }

    void aShortLogAxisStillHasAScale() {
        for (double low = 0.1; low < 1; low *= 1.1) {
            for (const double ratio : {1.5, 5.1, 7.0, 30.0})
                QVERIFY(ticksOf({"r", "r", Interval{low, low * ratio}, true}, 2).size() >= 2);
        }
    }

    void axesAndReadoutsShowTheRowsDates() {
        const Scenario pacific = reference("pacific", {"run.rounds=732", "run.variation=false"});
        for (const Scenario& scenario : {pacific, parseScenario(scenarioText(withDataInside(pacific)), "export")}) {
            Figure figure = figureOf(scenario, "regret", 1);
            const auto ticks = [&](int most) {
                std::string text;
                for (const Tick& tick : ticksOf(figure.x, most))
                    text += tick.label + "@" + std::to_string(std::lround(tick.value)) + " ";
                return text;
            };
            QCOMPARE(ticks(4), "1960@121 1980@361 2000@601 ");  // round 1 is January 1950
            const PlotLayout layout(figure, {2000, 400});
            QCOMPARE(readoutAt(figure, layout, layout.place({14, 1})).at(1).value, "1951-02");
            figure.x.limits = {11.5, 20};
            QCOMPARE(ticks(4), "1951-01@13 1951-04@16 1951-07@19 ");
        }
    }

    void theTypesetFormulaShowsHowItWasRead() {
        for (const auto& [typed, seen] : {std::pair("1/2 x^2y", "{1|2}x^2y"),
                                          {"x*y/(t + 1) - (x - y)", "{xy|t+1}−(x−y)"},
                                          {"-x^2 + (-y)^2", "−x^2+(−y)^2"},
                                          {"(x/2)^t e^(-2x)", "({x|2})^te^−^2^x"},
                                          {"2*3 - x*(-y)", "2·3−x(−y)"},
                                          {"omega1*|x| + cbrt(y)", "ω_1|x|+∛(y)"},
                                          {"if(t >= 0.125, max(x, 1), 0)", "if(t≥0.125,max(x,1),0)"}}) {
            const MathBox box = typeset(typed, 2000);
            QCOMPARE(asSeen(box.glyphs, box.rules), QString("f_t=") + seen);
        }
    }

    void aLongTypesetSumIsBrokenBetweenItsTerms() {
        const MathBox box = typeset("sin(x) + cos(y) - tanh(t) + exp(x) - atan(y) + sinh(t)", 170);
        std::map<double, QString> lines;
        for (const MathBox::Glyphs& piece : box.glyphs)
            lines[piece.text == "t" && piece.at.x() < 9 ? 0 : piece.at.y()] += piece.text;
        QString all;
        for (const auto& line : lines) all += line.second + "\n";
        QVERIFY(box.width <= 170 && lines.size() > 1 && lines.size() == static_cast<std::size_t>(all.count(")\n")));
        QCOMPARE(all.remove('\n'), "ft=sin(x)+cos(y)−tanh(t)+exp(x)−atan(y)+sinh(t)");
    }

    void aLongCurveKeepsItsSpikeAndEveryNumber() {
        // SODA with η = 1 lands on the last round's target, so x is 1 in round 54,322 alone.
        const Scenario scenario = gameOf("(x - (t == 54321))^2/2 - y^2/2", {"run.rounds=100003", "run.window=1",
                                                                            "learner.eta_x=1", "run.variation=false"});
        const Figure figure = figureOf(scenario, "trajectory", 1);
        const Curve& curve = curveIn(figure, "soda");
        QVERIFY(curve.points.size() < 20'000 && curve.points.back()[0] == 100'003);
        for (const Interval range : {Interval{1, 100'003}, Interval{54'300, 54'400}}) {
            QCOMPARE(std::ranges::count(pointsBetween(curve, range), Vec2{54'322, 1}), 1);
        }
        QCOMPARE(pointsBetween(curve, {54'300.5, 54'400.5}).size(), 102);
        QCOMPARE(curve.pointUpTo(54'323.5), (Vec2{54'323, 0}));
        std::ostringstream csv;
        writeFiguresCsv({{"trajectory", {figure}}}, csv);
        QCOMPARE(std::ranges::count(csv.str(), '\n'), 1 + 100'003);
        // Each round has one iteration of two gradient calls.
        QCOMPARE(curveIn(figureOf(scenario, "cost", 1), "soda").pointUpTo(77'777), (Vec2{77'777, 2 * 77'777}));
    }

    void aGraphIsStrokedAsThickAsItsPen() {
        for (const double slope : {0.0, 0.3, 1.0, 4.0}) {
            QImage image(400, 400, QImage::Format_RGB32);
            image.fill(Qt::black);
            QPainter painter(&image);
            painter.scale(2, 2);
            const QLineF line({10.2, 10.3}, {50.2, 10.3 + 40 * slope});
            QVERIFY(strokeGraph(painter, {QPolygonF({line.p1(), line.center(), line.p2()})}, Qt::white, 2));
            QVERIFY(!strokeGraph(painter, {QPolygonF({line.p2(), line.p1()})}, Qt::white, 2));
            painter.end();
            double ink = 0;
            for (int i = 0; i < 400 * 400; ++i) ink += qRed(image.pixel(i % 400, i / 400)) / 255.0;
            CHECK_NEAR(ink, 4 * (2 * line.length() + std::numbers::pi), 0.06, 0);
            QCOMPARE(image.pixel((2 * line.center()).toPoint()), qRgb(255, 255, 255));
        }
    }
    /// For f = t·x + xy − y²/2 and w = 2, F_{3,2} = 2.5x + xy − y²/2, y* = x and Φ = 2.5x + x²/2.
    void landscapesShowTheWindowMean() {
        const Scenario scenario = gameOf("t*x + x*y - y^2/2", {"run.window=2", "run.rounds=4", "run.max_inner=5"});
        const Figure plane = figureOf(scenario, "plane", 3);
        CHECK_NEAR(plane.field->at({1, -1}), 1, 0, 1e-3);
        for (const Vec2& point : curveIn(plane, "best response").points) CHECK_NEAR(point[1], point[0], 0, 1e-12);
        const Figure envelope = figureOf(scenario, "envelope", 3);
        for (const auto& [x, phi] : curveIn(envelope, "round 3").points) CHECK_NEAR(phi, 2.5 * x + x * x / 2, 0, 1e-12);
        CHECK_NEAR(figureOf(scenario, "envelope-map", 1).field->at({3, 1}), 3, 0, 1e-3);
        QCOMPARE(figureOf(scenario, "plane", 1).field->levels, plane.field->levels);
    }

    void curvesAreTheReferenceTables() {
        const std::vector<Row> rows = rowsOf(contentsOf(dataPath("reference/wall.csv")));
        const auto cell = [&](int t, const char* column) {
            return QString::fromStdString(rows.at(t - 1).at(column)).toDouble();
        };
        const auto drawn = [](const char* view, const char* curve, std::size_t index) {
            return curveIn(figureOf(reference("wall"), view, 33), curve).points.at(index)[1];
        };
        CHECK_NEAR(drawn("regret", "soda", 39), cell(40, "regret"), 1e-5, 0);
        CHECK_NEAR(drawn("regret", "Theorem 4 bound for soda", 39), cell(40, "regret_bound"), 0.01, 0);
        CHECK_NEAR(drawn("trajectory", "soda", 39), cell(40, "x1"), 0, 1e-7);
        CHECK_NEAR(drawn("variation", "v_y", 59), cell(60, "v_y") - cell(6, "v_y"), 0.01, 0);
        QCOMPARE(drawn("cost", "soda", 1), cell(1, "gradient_calls") + cell(2, "gradient_calls"));
        CHECK_NEAR(drawn("stop", "soda", static_cast<std::size_t>(cell(33, "iterations"))), cell(33, "stop_value"),
                   1e-5, 0);
    }

    void aBoundWhoseHypothesisFailsSaysSo() {
        const Figure figure = figureOf(reference("wall", {"run.max_inner=3"}), "regret", 1);
        CHECK_MENTIONS(figure.curves.back().remark, "not guaranteed");
    }

    void anAxisHoldsWhileTheVariationIsMeasuredAgain() {
        const Figure tall = figureOf(reference("pacific", {"run.window=6"}), "variation", 1);
        FigureCache cache;
        Figure waiting = buildView(solve(reference("pacific")), "variation", 1, cache).figures.at(0);
        QCOMPARE(waiting.message, "Measuring…");
        holdAxis(waiting, tall);
        Figure low = figureOf(reference("pacific"), "variation", 1);
        QVERIFY(low.y.limits != tall.y.limits);
        holdAxis(low, waiting);
        QVERIFY(low.y.limits == tall.y.limits);
    }

    void aSurvivorLeadsWhenTheFirstLearnerDiverges() {
        const Figure figure = figureOf(reference("drifting-well", {"learner.soda.eta_x=50"}), "variation", 1);
        QCOMPARE(curveIn(figure, "v_x").points.size(), 120);
    }

    void aFlatEnvelopeIsDrawnFlat() {
        // Φ is 0 here, but for rounding.
        QVERIFY(figureOf(galleryScenario("tiada"), "envelope", 1).y.limits.value_or(Interval()).width() > 1);
    }

    void everyViewMovesInTheOpeningGame() {
        const Scenario opening = galleryScenario(openingGame);
        QVERIFY(figureOf(opening, "plane", 20).field->values != figureOf(opening, "plane", 30).field->values);
        for (const Curve& curve : figureOf(opening, "variation", 1).curves)
            QVERIFY(curve.points.back()[1] > curve.points.at(50)[1] + 1);
    }

    void anyRunCanBeDrawnInEveryWay_data() {
        QTest::addColumn<QStringList>("settings");
        const auto row = [](const char* f, const QStringList& settings = {}) { QTest::newRow(f) << settings; };
        row("0");
        row("x*y", {"run.x0=1"});
        row("sqrt(-1 - x^2)");
        row("log(x) + log(y)", {"run.x0=1", "run.y0=1"});
        row("exp(300x) - y^2", {"learner.eta_x=1", "learner.eta_y=1"});
        row("-x^4 - y^2", {"run.x0=1", "learner.eta_x=9"});
        row("1e-300*(x^2 - y^2)", {"run.x0=1"});
        row("1e15 + x^2 - y^2", {"run.rounds=1", "run.window=1"});
        row("x^2 - y^2", {"learner.hidden=true", "run.variation=false"});
        row("sin(9t*x) - y^2", {"run.x0=1e99", "run.window=99"});
        row("x1*x2*y - y^2", {"game.x_range=[[0, 1], [0, 1]]"});
        row("x*y1 + y2^2", {"game.y_box=[[0, 1], [0, 1]]", "view.regret.y_limits=[-5, -1]",
                            "view.plane.x_limits=[5, 5.000000000001]"});
    }

    void anyRunCanBeDrawnInEveryWay() {
        QFETCH(QStringList, settings);
        Scenario scenario = gameOf(QTest::currentDataTag(), {"run.rounds=12", "run.max_inner=60"});
        for (const QString& setting : settings) applyAssignment(scenario, setting.toStdString());
        applyAssignment(
            scenario,
            "pin=[{ run.window = 3 }, { game.f = 'x1^2 - y1^2', game.x_range = [[0, 1], [0, 1]], run.x0 = 'unset' }]");
        for (std::size_t choice = 0; choice < 5; ++choice) {
            for (const View& view : allViews()) {
                if (!view.choices.empty())
                    scenario.views[view.name].show = view.choices[choice % view.choices.size()].key;
            }
            const Run run = simulate(scenario, {}, {.forPictures = true});
            std::vector<std::string> views = viewsOnPage(*run.setup);
            views.emplace_back("surface");
            Page page = pageFor(run, views, {1100, 700}, {choice % 2 == 0 ? 1 : run.setup->rounds, 3});
            FigureCache cache;
            for (const PageCell& cell : page.cells) {
                for (const Figure& figure :
                     page.views.emplace_back(buildView(run, cell.view, page.moment.round, cache)).figures) {
                    QVERIFY2(hasUsableLimits(figure.x) && hasUsableLimits(figure.y), cell.view.c_str());
                }
            }
            for (ViewFigures& view : page.views) showStep(view, true);
            QCOMPARE(drawPage(page, {{1100, 700}, 96, 9}).size(), QSize(1100, 700));
            if (choice > 0) continue;
            const QString svg = QString(svgOf(page, {{1100, 700}, 96, 9})).remove(QRegularExpression("base64,[^\"]*"));
            QVERIFY(!svg.contains(QRegularExpression("[^a-z-](nan|-?inf)[^a-z]")));
        }
    }

    /// Qt Charts must put a curve where the markers and the read-out think it is.
    void aCurveIsDrawnWhereItBelongs() {
        Figure figure;
        figure.x = {"x", "x", Interval{0, 10}};
        figure.y = {"y", "y", Interval{1, 1e4}, true};
        figure.curves.push_back({"line",
                                 "line",
                                 {Ink::Vermilion, Dash::Solid, Marker::None, 4},
                                 {{0, 100}, {5, 100}, {6, undefined}, {9, 1}, {9, infinity}}});
        const QImage image =
            drawPage({{{"test", 0, 0, 1, 1}}, {{"test", {figure}}}, {}, "", ""}, {{612, 412}, 96, 9.75});
        const PlotLayout layout(figure, {600, 400});
        const auto colourAt = [&](const Vec2& point) {
            return image.pixelColor((layout.place(point) + QPointF(6, 6)).toPoint());
        };
        const QColor ink = lightTheme().colourOf(Ink::Vermilion);
        QCOMPARE(colourAt({2.5, 100}), ink);
        QCOMPARE(colourAt({9, 5000}), ink);
        QVERIFY(colourAt({2.5, 140}) != ink && colourAt({7, 100}) != ink);
        QCOMPARE(readoutAt(figure, layout, layout.place({3, 10})).at(1).value, "100");
    }

    void aRunOfOneRoundShowsItsVariation() {
        const Run run = simulate(gameOf("x*y - y^2", {"run.rounds=1", "run.window=1"}));
        FigureCache cache;
        Page page = pageFor(run, {"variation"}, {1200, 800}, {1, infinity});
        page.views.push_back(buildView(run, "variation", 1, cache));
        const QImage plot = drawPage(page, {{1200, 800}, 96, 16}).copy(0, 120, 1200, 680);  // without the legend
        QVERIFY(pixelsOf(plot, lightTheme().colourOf(Ink::Purple)) > 5);
    }

    void learnersThatCoincideAllShow() {
        const Run run = simulate(reference("no-adversary"));
        FigureCache cache;
        Page page = pageFor(run, {"regret"}, {1200, 800}, {60, 0});
        page.views.push_back(buildView(run, "regret", 60, cache));
        const QImage plot = drawPage(page, {{1200, 800}, 96, 16}).copy(0, 120, 1200, 680);  // without the legend
        for (const Ink ink : {Ink::Blue, Ink::Green, Ink::Vermilion})
            QVERIFY(pixelsOf(plot, lightTheme().colourOf(ink)) > 200);
    }

    void thinningKeepsASpike() {
        Figure figure;
        figure.x = {"x", "x", Interval{0, 1e5}};
        figure.y = {"y", "y", Interval{0, 2}};
        std::vector<Vec2> points;
        for (int i = 0; i <= 100'000; ++i) points.push_back({static_cast<double>(i), i == 54'321 ? 1.5 : 0.5});
        const PlotLayout layout(figure, {400, 300});
        const Lines lines = visibleLines(points, layout, 1);
        QCOMPARE(lines.size(), 1);
        QVERIFY(lines[0].size() < 1600);
        QCOMPARE(lines[0].boundingRect().top(), layout.place({0, 1.5}).y());
    }

    void aLearnersNameStaysText() {
        const auto named = [](const std::string& name) {
            return figureOf(gameOf("x^2 - y^2", {"learner.name=" + name}), "cost", 1);
        };
        QVERIFY(RichText(named("<b>a").curves.at(0).legend, 11).width() > 3 * RichText("a", 11).width());
        std::ostringstream table;
        writeFiguresCsv({{"cost", {named("=1+1")}}}, table);
        QVERIFY(table.str().starts_with("view,series,t,gradient_calls_so_far\ncost,'=1+1,1,2\n"));
    }
};

QTEST_MAIN(FiguresTest)
#include "figures_test.moc"
