#include <QSignalSpy>
#include <QTemporaryDir>

#include <algorithm>
#include "core/scenario/edit.h"
#include "tests/support/support.h"
#include "ui/session/advice.h"
#include "ui/session/gallery.h"
#include "ui/session/game_edits.h"
#include "ui/session/picture_file.h"
#include "ui/session/player_edits.h"
#include "ui/session/session.h"
#include "ui/session/slider_stops.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

Scenario withWindow(int window) {
    return reference("periodic", {"run.window=" + std::to_string(window)});
}

/// The window of every run that the controller shows.
struct ShownWindows {
    explicit ShownWindows(RunController& runs) {
        QObject::connect(&runs, &RunController::runChanged,
                         [this, &runs] { seen.push_back(runs.run()->setup->scenario.run.window); });
    }
    std::vector<int> seen;
};

/// A run that would take days.
Scenario endless() {
    return gameOf("x*y",
                  {"run.x0=1", "run.delta=1e-9", "run.max_inner=1000000000", "run.rounds=10000", "run.window=99"});
}

}  // namespace

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void aFinishedButStaleRunIsNeverShown() {
        RunController runs;
        const ShownWindows shown(runs);
        runs.submit(withWindow(3), Change::Dragged);
        runs.waitUntilIdle();  // its results now wait in the event queue
        runs.submit(withWindow(5), Change::Edited);
        QTRY_VERIFY(!runs.isBusy());
        QVERIFY(!shown.seen.empty());
        QCOMPARE(std::ranges::count(shown.seen, 5), std::ssize(shown.seen));
    }

    void staleFiguresAreNeverShown() {
        FigureController figures;
        std::vector<std::string> titles;
        connect(&figures, &FigureController::viewBuilt, [&](const std::shared_ptr<const ViewFigures>& view) {
            if (view->view == "variation") titles.push_back(view->figures[0].title);
        });
        figures.show(std::make_shared<const Run>(simulate(withWindow(3))), 1, Change::Edited);
        figures.waitUntilIdle();
        figures.show(std::make_shared<const Run>(simulate(withWindow(5))), 1, Change::Edited);
        QTRY_VERIFY(!figures.isBusy());
        QCOMPARE(titles, std::vector<std::string>{"Variation from round 6"});
    }

    void theVariationsViewWaitsForItOnlyAMoment() {
        FigureController figures;
        std::vector<std::string> messages;
        connect(&figures, &FigureController::viewBuilt, [&](const std::shared_ptr<const ViewFigures>& view) {
            if (view->view == "variation") messages.push_back(view->figures[0].message);
        });
        const Run early = solve(withWindow(3));
        figures.show(std::make_shared<const Run>(early), 1, Change::Edited);
        figures.waitUntilIdle();
        figures.show(std::make_shared<const Run>(withVariation(early, Effort::Quick)), 1);
        QTRY_VERIFY(!figures.isBusy());
        figures.show(std::make_shared<const Run>(solve(withWindow(5))), 1, Change::Edited);
        QTRY_VERIFY(!figures.isBusy());
        QCOMPARE(messages, (std::vector<std::string>{"", "Measuring…"}));
    }

    void aDragShowsItsRunsInOrderAndEndsOnTheLast() {
        RunController runs;
        const ShownWindows shown(runs);
        for (int window = 2; window <= 30; ++window) {
            runs.submit(withWindow(window), Change::Dragged);
            if (window % 7 == 0) runs.waitUntilIdle();
        }
        QTRY_VERIFY(!runs.isBusy());
        QVERIFY(std::ranges::is_sorted(shown.seen));
        QVERIFY(std::ranges::count(shown.seen, 14) > 0);
        QCOMPARE(shown.seen.back(), 30);
        QVERIFY(runs.run()->isComplete());
    }

    void anEndlessJobGivesWay() {
        for (const Change how : {Change::Edited, Change::Dragged}) {
            RunController runs;
            runs.submit(endless(), how);
            QTRY_VERIFY(std::string(runs.progress().task) == "running the learners");
            runs.submit(withWindow(4), how);
            QTRY_VERIFY_WITH_TIMEOUT(!runs.isBusy(), 60'000);
            QCOMPARE(runs.run()->setup->scenario.run.window, 4);
        }
    }

    void aFailedJobKeepsTheLastRun() {
        RunController runs;
        const QSignalSpy failures(&runs, &RunController::failed);
        runs.submit(withWindow(4), Change::Edited);
        QTRY_VERIFY(!runs.isBusy());
        runs.submit(gameOf("x +"), Change::Edited);
        QTRY_COMPARE(failures.count(), 1);
        QCOMPARE(runs.run()->setup->scenario.run.window, 4);
    }

    void editingTheGameDropsStatedConstants() {
        Document document({reference("drifting-well"), {}});
        document.edit([](Scenario& s) { applyAssignment(s, "run.window=3"); });
        QVERIFY(document.scenario().stated.ell == 11.1);
        document.edit([](Scenario& s) { applyAssignment(s, "params.b=2"); });
        QVERIFY(document.scenario().stated == StatedConstants());
        document.history().undo();
        QVERIFY(document.scenario().stated.ell == 11.1);
    }

    void dimensionsFollowTheFormula() {
        const auto fitted = [](Scenario scenario, const std::string& f) {
            scenario.game.f = f;
            fitDimensions(scenario);
            return std::pair(scenario.game.x.dimensions(), scenario.game.y.dimensions());
        };
        QCOMPARE(fitted(reference("wall"), "x1*x2*y"), std::pair(2, 1));
        QCOMPARE(fitted(reference("orbit"), "x*y"), std::pair(1, 1));
        QCOMPARE(fitted(reference("no-adversary"), "x*y2"), std::pair(1, 2));
        QCOMPARE(fitted(reference("no-adversary"), "x^2"), std::pair(1, 0));
        CHECK_MENTIONS(refusalOf([&] { fitted(reference("wall"), "x2 + z"); }), "column 6", "'z'");
        CHECK_MENTIONS(refusalOf([&] { fitted(reference("wall"), "sin(x*y"); }), "never closed");
    }

    void eachRemedyMendsItsTrouble() {
        for (const char* trouble :
             {"learner.eta_x=50", "learner.eta_x=theory", "learner.sigma=30", "run.max_inner=40"}) {
            Scenario scenario = reference("wall", {"run.max_inner=2000", "run.rounds=9", "run.y0=1", trouble});
            QVERIFY2(adviceOn(solve(scenario)).has_value(), trouble);
            for (std::size_t i = 0; i < scenario.learners.size(); ++i) {
                if (const auto advice = adviceOn(solve(scenario))) advice->mend(scenario);
            }
            QVERIFY2(!adviceOn(solve(scenario)), trouble);
        }
    }

    void aPictureHoldsAScenarioOfAnyLength() {
        std::string text = "title = 'Niño 𝑥'\n";
        while (text.size() < 9'000'000) text += "  1.25,\t \n";
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.png").toStdString();
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(Qt::white);
        savePng(picture, {text, {}}, path);
        QVERIFY(sourceOfPng(path).scenarioText == text);
    }

    void slidersRestOnRoundValues() {
        const std::vector<double> sigma = sliderStops({1e-3, 10, true}, {0});
        QVERIFY(sigma[0] == 0 && sigma[1] == 1e-3 && sigma.back() == 10 && std::ranges::count(sigma, 0.3) == 1);
        QCOMPARE(sliderStops({1, 4}, {1, 9, true}), (std::vector<double>{1, 2, 3, 4}));
        QCOMPARE(std::ranges::count(sliderStops({-1, 1}, {}), 0.07), 1);
    }
};

QTEST_MAIN(SessionTest)
#include "session_test.moc"
