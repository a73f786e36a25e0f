#include <QTextDocument>
#include <random>
#include "core/scenario/reader.h"
#include "tests/support/support.h"
#include "ui/figures/axes.h"
#include "ui/figures/markup.h"
#include "ui/figures/passages.h"
#include "ui/render/prose.h"
#include "ui/render/theme.h"
#include "ui/render/typeset.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

std::vector<std::string> formulasIn(const std::string& text) {
    std::vector<std::string> found;
    for (const Passage& passage : passagesOf(text)) {
        if (passage.math) found.push_back(passage.text);
    }
    return found;
}

QString shownOf(const std::string& markdown) {
    QTextDocument document;
    document.setDefaultFont(textFont(14));
    setProse(document, markdown, lightTheme());
    return document.toPlainText().replace(QChar::ObjectReplacementCharacter, "□");
}

MathBox boxOf(const std::string& source) {
    return typesetTex(parseTex(source), 20, false).at(0);
}

QPointF placeOf(const MathBox& box, const QString& glyphs) {
    return std::ranges::find(box.glyphs, glyphs, &MathBox::Glyphs::text)->at;
}

}  // namespace

class MathematicsTest : public QObject {
    Q_OBJECT

private slots:
    void dollarsMarkFormulasAndNotPrices() {
        QCOMPARE(formulasIn("so $x_1$ and $$a + b$$."), (std::vector<std::string>{"$x_1$", "$$a + b$$"}));
        for (const char* text : {"from $5 to $10", "US$5/US$6", "\\$x\\$", "`$x$`", "$ x$", "$x\n\ny$", "$$", "$"})
            QVERIFY2(formulasIn(text).empty(), text);
        QCOMPARE(shownOf("It costs \\$5, and $x^*_t * y_1$ is *so*."), "It costs $5, and □ is so.");
        QCOMPARE(shownOf("before $$x$$ after"), "before \n□\nafter");
    }

    void aStarThatStandsForItselfStays() {
        for (const char* text :
             {"y* and x* differ", "y*(x) = y*(0)", "x*y + y*z", "2*x + 3*y", "2*x*y", "(a + b)*c - (a)*d", "a * b * c"})
            QCOMPARE(shownOf(text), text);
        QCOMPARE(shownOf("*y* is **y***, 2*xy* and *two words*, then y*, x*"),
                 "y is y*, 2xy and two words, then y*, x*");
    }

    void latexReadsAsItsAuthorMeans() {
        QCOMPARE(plainTitle("$\\eta_x < \\frac{\\eta_y}{2 - 2\\eta_y}$"), "ηₓ < ηᵧ/(2 − 2ηᵧ)");
        QCOMPARE(plainTitle("$\\|\\nabla\\Phi\\|^2 \\le -\\frac12$ & <b>"), "‖∇Φ‖² ≤ −1/2 & <b>");
        QCOMPARE(plainTitle("$y^*(x) := \\sqrt{1+\\pi}$, $x \\in \\mathbb{R}^n$"), "y*(x) := √(1 + π), x ∈ ℝⁿ");
        QCOMPARE(mathMlOf(parseTex("x_1^2<\\text{a<b}")),
                 "<mrow><msubsup><mi>x</mi><mtext>1</mtext><mtext>2</mtext></msubsup><mo>&lt;</mo><mtext>a&lt;b</"
                 "mtext></mrow>");
    }

    void partsStandWhereMathematicsPutsThem() {
        const MathBox fraction = boxOf("\\frac{a}{b} c");
        QVERIFY(placeOf(fraction, "a").y() < fraction.rules.at(0).y1() && placeOf(fraction, "b").y() > 0 &&
                placeOf(fraction, "c").y() == 0);
        const MathBox scripts = boxOf("x_i^n");
        QVERIFY(placeOf(scripts, "i").y() > 0 && placeOf(scripts, "n").y() < 0 &&
                std::abs(placeOf(scripts, "i").x() - placeOf(scripts, "n").x()) < 1);
        const MathBox matrix = boxOf(R"(\begin{pmatrix} a & b \\ c & d \end{pmatrix})");
        QVERIFY(placeOf(matrix, "a").y() == placeOf(matrix, "b").y() &&
                placeOf(matrix, "c").y() > placeOf(matrix, "a").y());
    }

    void aLongFormulaBreaksOnlyBetweenItsTerms() {
        const std::vector<MathBox> pieces =
            typesetTex(parseTex("\\frac{a + b + c}{d + e} + \\frac{f + g + h}{i} + (j + k)/l"), 14, false);
        QCOMPARE(pieces.size(), 3);
        QVERIFY(pieces[0].rules.size() == 1 && pieces[1].rules.size() == 1 && pieces[2].glyphs.back().text == "l");
    }

    void aBrokenFormulaNamesItsStepAndItsCure() {
        const auto faultIn = [](const std::string& value) {
            const auto faults = faultsInFormulas(parseScenario("[[step]]\n[[step]]\ntext = " + value, "a.toml"));
            return faults.empty() ? std::string() : faults.front().what();
        };
        CHECK_MENTIONS(faultIn("'$\\fract{1}{2}$'"), "a.toml, line 3, step 2, text", "\\fract",
                       "the nearest is \\frac");
        CHECK_MENTIONS(faultIn("'$x^{2$'"), "never closed");
        CHECK_MENTIONS(faultIn("'$\\frac{1}$'"), "\\frac lacks an argument");
        CHECK_MENTIONS(faultIn("'$\\left( x$'"), "\\right");
        CHECK_MENTIONS(faultIn("'$" + std::string(500, '{') + "x$'"), "nested past the limit");
        for (const char* swallowed :
             {R"("$\frac{1}{2}$")", R"("$\nu$")", R"("$a \times b$")", R"("$\beta$")", R"("$\rho$")"})
            CHECK_MENTIONS(faultIn(swallowed), "single quotes");
        QCOMPARE(faultIn("'$a +$ and $b$'"), "");
        QCOMPARE(shownOf("$x^{2$ stays"), "$x^{2$ stays");
    }

    void anySoupIsSetOrRefused() {
        const std::vector<std::string> tokens = {"x",
                                                 "{",
                                                 "}",
                                                 "_",
                                                 "^",
                                                 "\\frac",
                                                 "\\sqrt",
                                                 "[",
                                                 "]",
                                                 "\\left",
                                                 "\\right",
                                                 "(",
                                                 ".",
                                                 "\\begin{cases}",
                                                 "&",
                                                 "\\\\",
                                                 "\\end{cases}",
                                                 "\\hat",
                                                 "\\text",
                                                 "\\",
                                                 " ",
                                                 "-",
                                                 "=",
                                                 ",",
                                                 "12",
                                                 "é",
                                                 "\\mathbb",
                                                 "\\sum",
                                                 "\\!",
                                                 "$",
                                                 "*",
                                                 "\n"};
        std::mt19937 random(1);
        int set = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            std::string text = "$x";
            for (auto count = random() % 7; count > 0; --count) text += tokens[random() % tokens.size()];
            text += "y$";
            for (const Passage& part : passagesOf(text)) {
                if (!part.math) continue;
                ++set;
                for (const MathBox& box : typesetTex(part.math.value_or(Tex()), 14, false))
                    QVERIFY2(std::isfinite(box.width + box.ascent + box.descent), text.c_str());
                QVERIFY2(!mathMlOf(part.math.value_or(Tex())).empty() && !plainTitle(text).empty() &&
                             shownOf(text).contains("□"),
                         text.c_str());
            }
        }
        QVERIFY(set > 500);
    }

    void aColourBarsTickIsTheRoundestNumber() {
        QCOMPARE(roundestIn({-0.3, 0.7}), 0);
        QCOMPARE(roundestIn({0.62, 1.37}), 1);
        QCOMPARE(roundestIn({-37, -21}), -30);
        QCOMPARE(roundestIn({1.31, 1.63}), 1.5);
    }
};

QTEST_MAIN(MathematicsTest)
#include "mathematics_test.moc"
