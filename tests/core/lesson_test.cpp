#include "core/document/lesson.h"
#include <QFile>
#include <QTemporaryDir>
#include <algorithm>
#include <random>
#include <sstream>
#include "core/document/recording.h"
#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/problem/kinds.h"
#include "core/run/run.h"
#include "core/scenario/binding.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/pins.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Scenario lessonOf(const std::string& steps) {
    return parseScenario(
        "[game]\nf = 'x^2 + a*x*y - y^2'\nx_range = [-1, 1]\ny_box = [-1, 1]\nell = 9\n[params]\na = "
        "1\n[[step]]\n[[step]]\n" +
            steps,
        "a.toml");
}

/// Edits of every kind that the window can make. One that does not fit the scenario so far is passed over.
Scenario edited(Scenario scenario, std::mt19937& random) {
    static const std::vector<std::vector<std::string>> edits = {
        {"run.window=3"},
        {"run.rounds=9"},
        {"run.x0=unset"},
        {"run.y0=0.25"},
        {"params.c={ value = 2 }", "game.f=c*x^2 - y^2"},
        {"params.c=3"},
        {"game.ell=40"},
        {"game.mu=unset"},
        {"game.y_ball={ center = 0, radius = 1 }"},
        {"game.y_box=unset"},
        {"game.y_box=[-3, 1]"},
        {"learner.eta_x=theory"},
        {"learner.soda.window=2"},
        {"learner.soda.hidden=true"},
        {"learner.sigma=0.3"},
        {"learner=[{ algorithm = 'extragradient', name = 'a.b' }, {}]"},
        {"learner.a.b.steps=2"},
        {"game.where.p=x^4", "game.f=p - y^2"},
        {"view.regret.y_limits=[0, 1]"},
        {"view.stop.show=run"},
        {"view.surface.azimuth=10"},
        {"view.cost.title=Work"}};
    for (int count = 0; count < 4; ++count) {
        Scenario trial = scenario;
        const auto attempt = [&] {
            for (const std::string& assignment : edits[random() % edits.size()]) applyAssignment(trial, assignment);
            if (random() % 8 == 0 && !trial.parameters.empty())
                trial = readyToRecord(trial, std::string(trial.parameters.back().name), {0, 1});
            bindScenario(trial);
        };
        if (refusalOf(attempt).empty()) scenario = trial;
    }
    return scenario;
}

std::string tableOf(Scenario scenario) {
    scenario.run.maxInner = 5;
    std::ostringstream table;
    writeRoundsCsv(solve(scenario), table);
    return table.str();
}

}  // namespace

class LessonTest : public QObject {
    Q_OBJECT

private slots:
    void aSavedLessonOpensWhole() {
        const Scenario lesson = readScenario(dataPath("saved/format-1-lesson.toml"));
        QVERIFY(lesson.layout.views.size() == 2 && lesson.learners.at(0).steps == 2 &&
                lesson.views.at("surface").elevation == 50 && lesson.data.ranges.at("a") == (Interval{-2, 2}));
        QVERIFY(pinnedScenario(lesson, 0).parameters.empty() && pinnedScenario(lesson, 0).data.values.contains("b"));
        const LessonStep& step = lesson.steps.at(0);
        QVERIFY(step.iteration == 0.5 && step.plays() && step.panel == "algorithm");
        QCOMPARE(learnerNames(stepScenario(lesson, 0)), (std::vector<std::string>{"extragradient", "online-gda"}));
        QVERIFY(parseScenario(scenarioText(lesson), "a.toml") == lesson);
    }

    void eachStepStartsAgainFromTheScenario() {
        const Scenario lesson = lessonOf(
            "set = { run.window = 3, params.a = 2 }\npin = [{ run.delta = 1 }]\n[[step]]\nset = { 'run.delta' = 2 }");
        const Scenario second = stepScenario(lesson, 1);
        QVERIFY(second.run.window == 3 && second.parameters[0].value == 2 && !second.stated.ell);
        QVERIFY(pinnedScenario(second, 0).run.window == 3 && pinnedScenario(second, 0).run.delta == 1);
        const Scenario third = stepScenario(lesson, 2);
        QVERIFY(third.run.window == 8 && third.parameters[0].value == 1 && third.stated.ell == 9 &&
                third.pins.items.empty());
    }

    void aBrokenStepIsRefusedWithItsKey_data() {
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cure");
        const auto row = [](const char* text, const char* place, const char* cure) {
            QTest::newRow(text) << place << cure;
        };
        row("titel = 'a'", "titel", "'title'");
        row("set = { 'run.windo' = 2 }", "set, run.windo", "'run.window'");
        row("set = { 'run.window' = 0 }", "set, run.window", "from 1 up");
        row("set = { 'game.f' = 'x +* y' }", "set, game.f", "column 4");
        row("set = { 'run.x0' = [1, 2] }", "set, run.x0", "one number");
        row("set = { 'data.file' = 'absent.csv' }", "set, data.file", "cannot read");
        row("set = 3", "set", "such as");
        row("pin = [{ 'params.b' = 2 }]", "pin, params.b", "the scenario has a");
        row("pin = [{ 'game.f' = 'z' }]", "pin, game.f", "unknown name");
        row("sliders = ['run.windows']", "sliders", "'run.window'");
        row("sliders = ['learner.sigma']", "sliders", "soda-sfo");
        row("sliders = ['learner.soda.sigma']", "sliders", "soda-sfo");
        row("sliders = ['game.f']", "sliders", "no slider");
        row("round = 0", "round", "from 1 up");
        row("round = 201", "round", "from 1 to 200");
        row("panel = 'proofs'", "panel", "theorems");
    }

    void aBrokenStepIsRefusedWithItsKey() {
        QFETCH(QString, place);
        QFETCH(QString, cure);
        const auto check = [] {
            for (const InputError& fault : checkLesson(lessonOf(QTest::currentDataTag()))) throw InputError(fault);
        };
        CHECK_MENTIONS(refusalOf(check), "a.toml, line 10, step 2, " + place.toStdString(), cure.toStdString());
    }

    void aCapturedStepComesBackFromItsFile() {
        std::mt19937 random(3);
        for (int trial = 0; trial < 60; ++trial) {
            Scenario lesson =
                edited(reference(trial % 2 == 0 ? "drifting-well" : "pacific", {"run.rounds=12"}), random);
            Scenario shown = edited(lesson, random);
            if (trial % 3 == 0) shown.views.clear();
            captureStep(lesson.steps.emplace_back(), lesson, shown);
            const std::string text = scenarioText(lesson);
            Scenario reopened = parseScenario(text, "a.toml");
            loadData(reopened);
            const Scenario entered = stepScenario(reopened, 0);
            QVERIFY2(entered.views == shown.views && entered.learners == shown.learners &&
                         tableOf(entered) == tableOf(shown),
                     text.c_str());
        }
    }

    void aPinnedRunStaysPutThroughAnyEdit() {
        std::mt19937 random(4);
        for (int trial = 0; trial < 40; ++trial) {
            Scenario scenario =
                edited(reference(trial % 2 == 0 ? "drifting-well" : "pacific", {"run.rounds=12"}), random);
            const std::string pinned = tableOf(scenario);
            pinRun(scenario);
            for (int edit = 0; edit < 3; ++edit) {
                Scenario next = edited(scenario, random);
                holdPins(next, scenario);
                scenario = next;
            }
            const std::string text = scenarioText(scenario);
            Scenario reopened = parseScenario(text, "a.toml");
            loadData(reopened);
            QVERIFY2(tableOf(pinnedScenario(reopened, 0)) == pinned, text.c_str());
        }
    }

    void aResolvedScenarioKeepsItsPinsAndSteps() {
        std::mt19937 random(5);
        for (int trial = 0; trial < 30; ++trial) {
            Scenario lesson =
                edited(reference(trial % 2 == 0 ? "drifting-well" : "pacific", {"run.rounds=12", "learner.eta_x=auto"}),
                       random);
            Scenario shown = edited(lesson, random);
            shown.pins = Value::ofList({runDifference(shown, edited(shown, random))});
            captureStep(lesson.steps.emplace_back(), lesson, shown);
            lesson.pins = Value::ofList({runDifference(lesson, edited(lesson, random))});
            std::vector<std::string> warnings;
            const std::string text = resolvedScenarioText(*prepare(lesson), warnings);
            const Scenario resolved = parseScenario(text, "a.toml");
            QVERIFY2(tableOf(pinnedScenario(resolved, 0)) == tableOf(pinnedScenario(lesson, 0)) &&
                         tableOf(stepScenario(resolved, 0)) == tableOf(shown) &&
                         tableOf(pinnedScenario(stepScenario(resolved, 0), 0)) == tableOf(pinnedScenario(shown, 0)),
                     text.c_str());
        }
    }

    void anExportKeepsAStepThatDoesNotFit() {
        const Scenario lesson = lessonOf("[[step]]\nset = { params.gone = 2 }\n[[step]]\nset = { run.window = 3 }\n");
        std::vector<std::string> warnings;
        const Scenario exported = parseScenario(resolvedScenarioText(*prepare(lesson), warnings), "b.toml");
        QVERIFY(exported.steps == lesson.steps);
        const std::vector<InputError> faults = checkLesson(exported);
        QCOMPARE(faults.size(), 1);
        CHECK_MENTIONS(faults[0].what(), "step 3", "gone");
    }

    void aResolvedScenarioHoldsThePinsDataToo() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("a.csv").toStdString(), "u,v\n1,5\n2,6\n");
        writeFile(folder.filePath("b.csv").toStdString(), "u\n7\n8\n9\n");
        Scenario scenario = parseScenario(
            "pin = [{ game.f = '(x - v)^2' }, { data.file = 'b.csv' }]\n[game]\nf = '(x - u)^2'\nx_range = [0, "
            "9]\n[data]\nfile = 'a.csv'",
            "a.toml", folder.path().toStdString());
        loadData(scenario);
        std::vector<std::string> warnings;
        const Scenario resolved = parseScenario(resolvedScenarioText(*prepare(scenario), warnings), "b.toml");
        QVERIFY(QFile::remove(folder.filePath("a.csv")) && QFile::remove(folder.filePath("b.csv")));
        QCOMPARE(*pinnedScenario(resolved, 0).data.values.at("v"), (std::vector<double>{5, 6}));
        QCOMPARE(bindScenario(pinnedScenario(resolved, 1)).rounds, 3);
    }

    void aRecordingNeverChangesThePast() {
        // a sets the curvature, so estimated constants and auto steps would follow it.
        Scenario scenario = readyToRecord(
            gameOf("a*(x - 1)^2 + x*y - y^2", {"params.a={ value = 1 }", "run.rounds=20"}), "a", {0.5, 6});
        const Run before = solve(scenario);
        record(scenario, "a", 11, 6);
        const Run after = solve(scenario);
        QVERIFY(
            std::ranges::equal(before.traces[0].path->x.pairs().first(11), after.traces[0].path->x.pairs().first(11)));
        QCOMPARE(textsOf(warningsOf(after)), std::vector<std::string>());
        // Φ = a(x − 1)² + x²/4 is least at 4a/(4a + 1).
        CHECK_NEAR(after.traces[0].path->x.back()[0], 24.0 / 25, 0, 2e-3);
    }
};

QTEST_GUILESS_MAIN(LessonTest)
#include "lesson_test.moc"
