#include "ui/session/gallery.h"
#include <QDir>
#include <algorithm>
#include "core/learner/options.h"
#include "core/metrics/variation.h"
#include "core/problem/path.h"
#include "core/run/run.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/gallery/gallery_card.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/session/opening.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

double radiusAt(const Path& path, std::size_t row) {
    return std::hypot(path.x[row][0], path.y[row][0]);
}

Path pathOf(const std::string& game, std::size_t learner, const std::vector<std::string>& settings = {}) {
    return *solve(openScenario(game, settings).scenario).traces.at(learner).path;
}

double endRadius(const Path& path) {
    return radiusAt(path, path.x.size() - 1);
}

/// Over the second half of the run.
Interval radii(const Path& path) {
    Interval range{infinity, 0};
    for (std::size_t row = path.x.size() / 2; row < path.x.size(); ++row)
        range = {std::min(range.low, radiusAt(path, row)), std::max(range.high, radiusAt(path, row))};
    return range;
}

}  // namespace

class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    void everyFileIsOnAShelf() {
        QStringList files = QDir(":/gallery").entryList() + QDir(":/lessons").entryList();
        QVERIFY(QDir(":/gallery").count() >= 18 && QDir(":/lessons").count() >= 8);
        for (const std::string& name : galleryNames())
            QVERIFY2(files.removeOne(QString::fromStdString(name + ".toml")), name.c_str());
        QCOMPARE(files, QStringList());
    }

    void autoStepsConvergeWhereTheAssumptionsHold() {
        for (const std::string& name : galleryShelves().at(1).names) {
            Scenario scenario = galleryScenario(name);
            QCOMPARE(textsOf(warningsOf(solve(scenario))), std::vector<std::string>());
            for (LearnerSpec& learner : scenario.learners) learner.etaX = learner.etaY = {};
            QCOMPARE(textsOf(warningsOf(solve(scenario))), std::vector<std::string>());
        }
        for (const char* name : {"rotated-saddle", "ridge-g1", "tiada"}) {
            QCOMPARE(pathOf(name, 0, {"learner=[{}]"}).worst(), Status::Converged);
        }
    }

    void aGameFromTheLiteratureStandsStillUntilItDrifts() {
        for (const std::string& name : galleryShelves().at(2).names) {
            const auto moves = [&](const std::vector<std::string>& settings) {
                const Run run = withVariation(solve(openScenario(name, settings).scenario), Effort::Quick);
                return run.traces[0].variation->terms.at(5).x > 1e-20;
            };
            QVERIFY2(!moves({"run.rounds=6"}) && moves({"run.rounds=6", "params.drift=0.1",
                                                        "game.f=x*(" + galleryScenario(name).game.f + ") - y^2"}),
                     name.c_str());
        }
    }

    void descentAscentDoesWhatTheLiteratureSays() {
        CHECK_NEAR(endRadius(pathOf("bilinear", 0)), 1.645, 0, 5e-4);
        QVERIFY(endRadius(pathOf("bilinear", 1)) < 0.7 && endRadius(pathOf("bilinear", 2)) < 0.7);
        QVERIFY(radii(pathOf("dirac-gan", 0)).low > 1 && endRadius(pathOf("dirac-gan", 0, {"params.g=0.3"})) < 1e-3);
        QVERIFY(endRadius(pathOf("ridge-g1", 0)) < 0.1 && endRadius(pathOf("ridge-g1", 1)) > 1e6);
        QVERIFY(endRadius(pathOf("ridge-g2", 0)) < 0.01 && endRadius(pathOf("rotated-saddle", 0)) < 1e-4);
        CHECK_NEAR(radii(pathOf("ridge-g3", 0)).low, 1.35, 0, 0.02);
        CHECK_NEAR(radii(pathOf("ridge-g3", 0)).high, 3.47, 0, 0.02);
        QVERIFY(endRadius(pathOf("ridge-g3", 1)) < 0.1);
        const Path afar = pathOf("forsaken", 0, {"game.y_box=[-9, 9]"});
        CHECK_NEAR(radii(afar).low, 1.22, 0, 0.02);
        CHECK_NEAR(radii(afar).high, 1.80, 0, 0.02);
        const Path close = pathOf("forsaken", 1, {"run.rounds=3000"});
        QVERIFY(std::hypot(close.x.back()[0] - 0.078, close.y.back()[0] - 0.412) < 0.01);
        const auto offRidge = [](const Path& path) { return std::abs(path.y.back()[0] - 2 * path.x.back()[0]); };
        QVERIFY(offRidge(pathOf("tiada", 0)) < 0.05 && offRidge(pathOf("tiada", 2)) > 100);
        CHECK_NEAR(offRidge(pathOf("tiada", 1)), 1.99, 1e-9, 0);
    }

    void everyEntryHasAPictureAndFillsItsViews() {
        WindowDriver ui("wave");
        ui.click("gallery");
        const QList<GalleryCard*> cards = ui.window.findChildren<GalleryCard*>();
        WindowDriver::waitFor([&] { return std::ranges::all_of(cards, &GalleryCard::hasPreview); }, "the pictures");
        QCOMPARE(cards.size(), std::ssize(galleryNames()));
        ui.press(Qt::Key_Escape);
        for (const std::string& name : galleryNames()) {
            if (name.starts_with("fashion-")) continue;  // they take too long, and window_training_test has them
            ui.openFromGallery(name);
            QCOMPARE(ui.run().setup->scenario.title, galleryScenario(name).title);
            QVERIFY(!ui.scenario().notes.empty() && !ui.plotsInSight().empty());
            for (const PlotWidget* plot : ui.plotsInSight())
                QVERIFY2(plot->figure().message.empty() && (!plot->figure().curves.empty() ||
                                                            (plot->figure().field && plot->figure().field->isTiled)),
                         name.c_str());
        }
    }

    void theKeysChooseAnEntry() {
        WindowDriver ui("wave");
        ui.press(Qt::Key_G, Qt::ControlModifier);
        ui.press(Qt::Key_Right);
        QCOMPARE(ui.textOf("entryTitle"), galleryScenario(courseNames().at(1)).title);
        ui.press(Qt::Key_Left);
        const std::string title = galleryScenario(galleryShelves().at(1).names.front()).title;
        for (std::size_t row = 0; row < courseNames().size() && ui.textOf("entryTitle") != title; ++row)
            ui.press(Qt::Key_Down);
        QCOMPARE(ui.textOf("entryTitle"), title);
        ui.press(Qt::Key_Return);
        QVERIFY(ui.scenario().title == title && !ui.shows("galleryPage"));
    }
};

QTEST_MAIN(GalleryTest)
#include "gallery_test.moc"
