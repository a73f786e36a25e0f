#include "core/document/saving.h"
#include <QTemporaryDir>
#include <random>
#include "core/scenario/edit.h"
#include "core/scenario/reader.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/toml/outline.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const char* const byHand =
    "# Lecture 4\n"
    "title = 'No # comment'\n"
    "run.rounds = 30   # dotted\n"
    "\n"
    "[params]\n"
    "ω = .5  # as Greek\n"
    "B = [\n"
    "  1,  # first\n"
    "  2,\n"
    "]\n"
    "\n"
    "# The slow one\n"
    "[[learner]]\n"
    "eta_x = 1e-2\n"
    "algorithm = \"soda\"\n"
    "\n"
    "[game]  # last but not least\n"
    "y_box = [-1, 1]\n"
    "f = \"x*y*sin(ω*t) - y^2*sum(B)\"\n"
    "x_range = [-2, 2]\n"
    "\n"
    "# The rival\n"
    "[[learner]]\n"
    "algorithm = \"online-gdmax\"\n"
    "\n"
    "# Say hello\n"
    "[[step]]\n"
    "title = \"One\"\n"
    "text = '''\n# a heading'''\n"
    "[step.set]\n"
    "run.window = 2  # short\n"
    "\n"
    "# Say goodbye\n"
    "[[step]]\n"
    "title = \"Two\"\n"
    "# The end\n";

}  // namespace

class SavingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    /// It checks that the text is the edited scenario.
    std::string savedAfter(const std::string& text, const std::function<void(Scenario&)>& edit) {
        const std::filesystem::path file = folder_.filePath("model.toml").toStdString();
        writeFile(file, text);
        Scenario scenario = readScenario(file);
        edit(scenario);
        std::string saved = scenarioTextLike(file, scenario, file.parent_path());
        if (parseScenario(saved, "saved") != scenario)
            throw std::runtime_error("another scenario was saved:\n" + saved);
        return saved;
    }

    std::string savedWith(const std::string& assignment, const std::string& text = byHand) {
        return savedAfter(text, [&](Scenario& scenario) { applyAssignment(scenario, assignment); });
    }

private slots:
    void anOutlineAddsUpToItsText() {
        QCOMPARE(TomlOutline(byHand).text(), byHand);
        QCOMPARE(TomlOutline(
                     "# one\na = \"not # this, \\\" # nor this\"\nb = 'C:\\' # two\n\"#\" = [\"\", # three \"\n]#four")
                     .comments(),
                 "# one\n# two\n# three \"\n#four\n");
    }

    void aChangeTouchesOneLine() {
        QCOMPARE(savedAfter(byHand, [](Scenario&) {}), byHand);
        QCOMPARE(savedWith("run.rounds=40"), replaced(byHand, "= 30   #", "= 40   #"));
        QCOMPARE(savedWith("params.omega=0.25"), replaced(byHand, "ω = .5", "ω = 0.25"));
        QCOMPARE(savedWith("learner.soda.eta_x=0.3"), replaced(byHand, "1e-2", "0.3"));
        QCOMPARE(savedWith("params.B=[3, 4]"),
                 replaced(byHand, "B = [\n  1,  # first\n  2,\n]", "# first\nB = [3, 4]"));
        QCOMPARE(savedWith("run.rounds=unset"), replaced(byHand, "run.rounds = 30   # dotted", "# dotted"));
    }

    void aNewKeyJoinsItsTable() {
        QCOMPARE(savedWith("run.window=3"), replaced(byHand, "# dotted\n", "# dotted\nrun.window = 3\n"));
        QCOMPARE(savedWith("learner.online-gdmax.ascent_steps=3"),
                 replaced(byHand, "gdmax\"\n", "gdmax\"\nascent_steps = 3\n"));
        QCOMPARE(savedWith("view.regret.log=false"),
                 replaced(byHand, "# The end", "\n[view.regret]\nlog = false\n# The end"));
        QCOMPARE(
            savedAfter(byHand, [](Scenario& scenario) { scenario.steps[0].set.with("run.delta", Value::ofNumber(2)); }),
            replaced(byHand, "# short\n", "# short\n\"run.delta\" = 2\n"));
    }

    void aTableOfAListTakesItsCommentsAlong() {
        const std::string swapped =
            savedAfter(byHand, [](Scenario& scenario) { std::swap(scenario.steps[0], scenario.steps[1]); });
        CHECK_MENTIONS(swapped, "# Say goodbye\n[[step]]\ntitle = \"Two\"\n\n# Say hello\n[[step]]\ntitle = \"One\"",
                       "run.window = 2  # short");
        QCOMPARE(savedAfter(byHand, [](Scenario& scenario) { scenario.learners.erase(scenario.learners.begin()); }),
                 replaced(replaced(byHand, "\n# The rival\n[[learner]]\nalgorithm = \"online-gdmax\"\n", ""),
                          "# The slow one\n[[learner]]\neta_x = 1e-2\nalgorithm = \"soda\"",
                          "# The rival\n[[learner]]\nalgorithm = \"online-gdmax\""));
    }

    void unusualLayoutsKeepTheirComments() {
        const std::string game = "[game] # one\nf = \"a*x^2\"\nx_range = [-1, 1]\n";
        const auto addLearner = [](Scenario& scenario) { scenario.learners.emplace_back().name = "new"; };
        for (const std::string& text :
             {game + "[params.a] # two\nvalue = 1\n", "params = { a = 1 } # two\n" + game,
              game + "[params]\na = 1\n[learner] # two\neta_x = 1", "```toml\n" + game + "[params]\na = 1 # two\n```\n",
              replaced(game + "[params]\na = 1 # two\n", "\n", "\r\n")}) {
            CHECK_MENTIONS(savedWith("params.a=2", text), "# one", "# two");
            CHECK_MENTIONS(savedAfter(text, addLearner), "[game] # one", "# two");
        }
    }

    void anyEditsKeepEveryCommentInOrder() {
        const std::vector<std::string> edits = {"run.window=5",
                                                "run.x0=1",
                                                "params.omega={ value = 2, min = 1 }",
                                                "params.c={ value = 1 }",
                                                "game.where.u=x",
                                                "title=",
                                                "notes=$\\eta$\nmore",
                                                "learner.eta_y=0.1",
                                                "learner.soda.eta_x=auto",
                                                "learner.colour=sky",
                                                "game.y_ball={ center = [0], radius = 1 }",
                                                "sweep.seeds=2",
                                                "views=[\"plane\"]",
                                                "method.m.rule=x = x/2",
                                                "pin=[{ \"run.window\" = 1 }]",
                                                "view.plane.title=T"};
        std::mt19937 random(1);
        for (int trial = 0; trial < 60; ++trial) {
            std::string text = byHand;
            for (int save = 0; save < 4; ++save) text = savedWith(edits[random() % edits.size()], text);
            QCOMPARE(TomlOutline(text).comments(), TomlOutline(byHand).comments());
            CHECK_MENTIONS(text, "run.rounds = 30   # dotted", "[game]  # last");
        }
    }
};

QTEST_GUILESS_MAIN(SavingTest)
#include "saving_test.moc"
