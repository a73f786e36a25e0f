#include <fmt/core.h>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTextBrowser>
#include "core/document/lesson.h"
#include "core/document/saving.h"
#include "core/formula/names.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/files.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/figures/page_layout.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/side_panel/algorithm_tab.h"
#include "ui/panels/widgets/setting_row.h"
#include "ui/panels/widgets/slider.h"
#include "ui/session/gallery.h"
#include "ui/session/lesson_edits.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// Empty if the step's words and sliders are whole, and clear of each other.
QString faultOfBand(WindowDriver& ui) {
    const QWidget& band = ui.widget("lessonBand");
    const auto& text = dynamic_cast<QTextBrowser&>(ui.widget("stepText"));
    const auto& title = dynamic_cast<QLabel&>(ui.widget("stepTitle"));
    if (text.verticalScrollBar()->maximum() > 0 || !band.rect().contains(text.geometry())) return "the text is cut";
    if (text.document()->defaultFont().pixelSize() * 720 < 16 * ui.window.height()) return "the text is small";
    if (title.heightForWidth(title.width()) > title.height() || title.font().pixelSize() < 24)
        return "the title is cut or small";
    for (const QWidget* row : band.findChildren<SettingRow*>()) {
        const QRect place(row->mapTo(&band, QPoint()), row->size());
        if (row->isVisible() && (!band.rect().contains(place) || place.intersects(text.geometry())))
            return "a slider is cut";
    }
    return {};
}

std::string liveLines(WindowDriver& ui) {
    std::string text;
    for (const CodeLine& line : dynamic_cast<AlgorithmTab&>(ui.widget("algorithmTab")).code().lines) {
        if (line.live) text.append(line.numbers).append(";");
    }
    return text;
}

}  // namespace

class WindowLessonsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void aClickerWalksEachLesson_data() {
        QTest::addColumn<QSize>("screen");
        for (const std::string& name : galleryShelves().front().names) {
            for (const QSize size : {QSize(1280, 720), QSize(1920, 1080)})
                QTest::addRow("%s %d", name.c_str(), size.height()) << size;
        }
    }

    void aClickerWalksEachLesson() {
        QFETCH(QSize, screen);
        const std::string name = QString(QTest::currentDataTag()).section(' ', 0, 0).toStdString();
        WindowDriver ui(name);
        ui.press(Qt::Key_F5);
        QVERIFY(ui.window.isFullScreen() && !ui.shows("sidebar") && !ui.shows("topBar"));
        ui.window.showNormal();
        ui.window.resize(screen);
        if (screen.height() > 720) ui.press(Qt::Key_D, Qt::ControlModifier);
        ui.settle();
        for (const LessonStep& step : galleryScenario(name).steps) {
            QCOMPARE(ui.textOf("stepTitle"), step.title);
            QVERIFY2(faultOfBand(ui).isEmpty(), qPrintable(faultOfBand(ui) + ": " + step.title.c_str()));
            std::size_t plots = 0;  // a wide view may have two
            for (const std::string& view : step.layout.views) plots += plotsIn(*ui.run().setup, view);
            QVERIFY(ui.plotsInSight().size() >= step.layout.views.size() && ui.plotsInSight().size() <= plots);
            for (const std::string& view : step.layout.views)
                QVERIFY(ui.figure(QString::fromStdString(view)).message.empty());
            for (const std::string& key : step.sliders) QVERIFY(ui.shows(QString::fromStdString(key)));
            QCOMPARE(ui.shows("sidePanel"), !step.panel.empty());
            QCOMPARE(ui.run().ghosts.size(), step.pin.items.size());
            // On a slow machine a training arrives in parts, and the playhead follows it to its end instead.
            const bool followed = ui.run().setup->traits().isSlow && ui.moment().round == ui.run().setup->rounds;
            if (!followed || !step.plays()) QCOMPARE(ui.window.session().playhead.isPlaying(), step.plays());
            if (!step.plays()) QCOMPARE(ui.moment().round, step.round.value_or(1));
            ui.press(Qt::Key_PageDown);
        }
        QVERIFY(!ui.window.isWindowModified() && !ui.shows("banner"));
        ui.press(Qt::Key_Escape);
        QVERIFY(ui.shows("sidebar"));
    }

    void presentThinsTheDashboardOut() {
        WindowDriver ui("wall", {"views=[]"});
        ui.press(Qt::Key_F5);
        QVERIFY(ui.plotsInSight().size() == 2 && ui.shows("run.window") &&
                ui.textOf("stepTitle") == ui.scenario().title);
        ui.press(Qt::Key_A);
        QVERIFY(ui.plotsInSight().size() == 1 && ui.shows("algorithmTab"));
        ui.press(Qt::Key_F5);
        QVERIFY(ui.shows("envelope-map") && ui.shows("sidebar"));
    }

    void aDragInAStepLastsUntilTheNext() {
        WindowDriver ui("finding-the-year");
        ui.press(Qt::Key_F5);
        ui.window.showNormal();
        ui.drag("run.window", "5");
        QCOMPARE(ui.run().setup->scenario.run.window, 5);
        ui.press(Qt::Key_PageDown);
        ui.press(Qt::Key_PageUp);
        QCOMPARE(ui.scenario().run.window, 1);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(ui.scenario().run.window, 5);
    }

    void aLessonIsWrittenInTheWindow() {
        WindowDriver ui("wall", {"views=[]"});
        ui.press(Qt::Key_Return, Qt::ControlModifier);
        QTest::keyClicks(&ui.widget("titleField"), "First");
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_P);
        ui.type("run.window", "12");
        ui.click("remove", 1);
        ui.click("views");
        ui.choose("Regret");
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_End);
        const double regret = ui.endOf("regret", "soda");
        ui.click("addStep");
        QTest::keyClicks(&ui.widget("textField"), "Twice <b>as</b> long ![a](a.png)");
        QCOMPARE(dynamic_cast<QTextBrowser&>(ui.widget("stepText")).toPlainText().trimmed(), "Twice <b>as</b> long");
        ui.click("save");
        const QString path = ui.exportTo(folder_.filePath("mine.toml"));

        ui.openFromGallery("wave");
        ui.press(Qt::Key_R, Qt::ControlModifier);
        ui.choose("mine.toml");
        QVERIFY(ui.textOf("stepTitle") == "First" && ui.scenario().run.window == 6 &&
                ui.scenario().learners.size() == 3);
        ui.press(Qt::Key_PageDown);
        QVERIFY(ui.endOf("regret", "soda") == regret && ui.plotsInSight().size() == 1 && ui.moment().round == 60);
        QVERIFY(ui.run().ghosts.at(0)->setup->scenario.run.window == 6 &&
                ui.widget("stepSliders").findChild<SettingRow*>("run.window"));

        ui.click("stepEarlier");
        ui.press(Qt::Key_PageDown);
        ui.click("removeStep");
        QCOMPARE(ui.textOf("stepPlace"), "1 / 1");
        QCOMPARE(ui.scenario().run.window, 12);
        ui.click("undo");
        QCOMPARE(ui.textOf("stepPlace"), "2 / 2");
    }

    void aStepKeepsAMaximisedViewAndAHalfStep() {
        WindowDriver ui("wall");
        ui.widget("plane").setFocus();
        for (const Qt::Key key : {Qt::Key_M, Qt::Key_Right, Qt::Key_Right, Qt::Key_Right}) ui.press(key);
        ui.press(Qt::Key_Return, Qt::ControlModifier);
        const Scenario saved = parseScenario(scenarioText(ui.window.session().document.lesson()), "a.toml");
        QVERIFY(saved.steps.at(0).layout.views == std::vector<std::string>{"plane"} &&
                momentOf(saved.steps[0]) == (Moment{1, 3}));
    }

    void updatingAStepKeepsItsPanel() {
        WindowDriver ui("noise");
        ui.type("run.delta", "0.3");
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_S);
        ui.click("updateStep");
        const Scenario& lesson = ui.window.session().document.lesson();
        QVERIFY(lesson.steps[0].panel == "algorithm" && lesson.steps[0].round == 33 &&
                stepScenario(lesson, 0).run.delta == 0.3 && lesson.run.delta == 0.1);
    }

    void anEditOfTheScenarioBreaksNoStep() {
        WindowDriver ui("soda-or-gdmax");
        ui.press(Qt::Key_S);
        QTest::keyClick(&ui.widget("stepList"), Qt::Key_Up);
        ui.click("remove", 0);
        QCOMPARE(ui.scenario().learners.size(), 1);
        ui.press(Qt::Key_PageDown);
        QVERIFY(ui.textOf("stepPlace") == "1 / 7" && ui.scenario().learners.at(0).hidden && !ui.shows("banner"));
        QVERIFY(checkLesson(ui.window.session().document.lesson()).empty());
    }

    void aBrokenLessonIsRefused() {
        const QString path = folder_.filePath("broken.toml");
        writeFile(path.toStdString(), "[game]\nf = 'x^2'\nx_range = [0, 1]\n[[step]]\n[[step]]\nsliders = ['run.w']\n");
        WindowDriver ui("wall");
        ui.drop(path);
        CHECK_MENTIONS(ui.textOf("bannerText"), "broken.toml, line 6, step 2, sliders", "run.w");
        QCOMPARE(ui.scenario().game.f, galleryScenario("wall").game.f);
    }

    void theLiveLineFollowsTheSteps() {
        // ∇_x f = x + y and ∇_y f = x − y. From (1, 0), x moves to ½, and y aims at ¼ and is held at 0.2.
        WindowDriver ui("wall", {"game.f=x^2/2 + x*y - y^2/2", "game.y_box=[-1, 0.2]", "run.x0=1", "run.y0=0",
                                 "run.window=1", "learner.eta_x=0.5", "learner.eta_y=0.5"});
        ui.press(Qt::Key_A);
        QCOMPARE(liveLines(ui), "t = 1;");
        const QImage resting = ui.plot("plane").grab().toImage();
        ui.press(Qt::Key_Right);
        QCOMPARE(liveLines(ui), "1 − 0.5·1 = 0.5;");
        ui.press(Qt::Key_Right);
        QCOMPARE(liveLines(ui), "0 → P(0.25) = 0.2;");
        CHECK_MENTIONS(ui.widget("algorithmTab").accessibleDescription().toStdString(), "would leave Y");
        const auto reds = [](const QImage& image) {
            int count = 0;
            for (int i = 0; i < image.width() * image.height(); ++i)
                count += image.pixelColor(i % image.width(), i / image.width()) == lightTheme().error ? 1 : 0;
            return count;
        };
        QVERIFY(reds(resting) == 0 && reds(ui.plot("plane").grab().toImage()) > 0);
    }

    void theoremsAndValuesFollowTheLearner() {
        WindowDriver ui(dataPath("reference/wall.toml").string(),
                        {"learner=[{ eta_x = 0.1, eta_y = 0.25 }, { algorithm = 'soda-sfo' }]"});
        const Row last = rowsOf(contentsOf(dataPath("reference/wall.csv"))).at(59);
        const auto expected = [&](const char* column) { return QString::fromStdString(last.at(column)).toDouble(); };
        const auto theorems = [&] {
            return dynamic_cast<QTextBrowser&>(ui.widget("theoremsTab")).toPlainText().toStdString();
        };
        ui.press(Qt::Key_End);
        ui.press(Qt::Key_T);
        CHECK_MENTIONS(theorems(), "Lemma 8",
                       fmt::format("R(60) = {:.3g} ≤ {:.3g}", expected("regret"), expected("regret_bound")),
                       "✓ every round passes", "✗ theory steps", "Theorem 5");

        ui.press(Qt::Key_V);
        QTest::keyClick(&ui.widget("valuesTab"), Qt::Key_C, Qt::ControlModifier);
        const std::vector<Row> copied = rowsOf(QGuiApplication::clipboard()->text().toStdString(), '\t');
        QCOMPARE(copied.size(), 60);
        CHECK_NEAR(QString::fromStdString(copied[59].at("regret")).toDouble(), expected("regret"), 1e-6, 0);

        ui.press(Qt::Key_T);
        ui.press(Qt::Key_N);
        CHECK_MENTIONS(theorems(), "Theorem 13", "60 of the first 60", "Theorem 14", "Theorem 16", "✗ bounded noise");
    }

    void aPinnedRunStaysWhileTheSliderMoves() {
        WindowDriver ui("wall", {"views=[]"});
        const double regret = ui.endOf("regret", "soda");
        ui.click("pin");
        ui.drag("run.window", "12");
        QVERIFY(ui.endOf("regret", "soda (w = 6)") == regret && ui.endOf("regret", "soda") != regret);
        ui.press(Qt::Key_P, Qt::ShiftModifier);
        QVERIFY(ui.run().ghosts.empty());
        ui.click("undo");
        QCOMPARE(ui.endOf("regret", "soda (w = 6)"), regret);
    }

    void theHandIsRecordedAsAColumn() {
        WindowDriver ui("chase");
        ui.click("environment");
        ui.choose("Play a");
        const auto goTo = [&](int round) {
            while (ui.moment().round < round) ui.press(Qt::Key_Right, Qt::ShiftModifier);
        };
        goTo(10);
        auto& hand = dynamic_cast<Slider&>(ui.widget("hand"));
        QTest::mouseClick(&hand, Qt::LeftButton, {}, hand.handleAt(0).toPoint());
        QVERIFY(ui.window.session().playhead.isPlaying() && ui.figure("variation").hidesFuture);
        QTest::keyClick(&ui.window, Qt::Key_Space);
        goTo(30);
        ui.click("finishRecording");

        const std::vector<double> column = *ui.scenario().data.values.at("a");
        QVERIFY(column[9] == 1 && column[10] == -2 && ui.run().setup->rounds == 30 && !ui.shows("environmentBar"));
        QVERIFY(ui.endOf("variation", "v_x") > 1 && ui.endOf("trajectory", "soda") < -1.8);
        const double end = ui.endOf("trajectory", "soda");
        ui.click("save");
        QCOMPARE(solve(openScenario(ui.exportTo(folder_.filePath("hand.toml")).toStdString()).scenario)
                     .traces[0]
                     .path->x[29][0],
                 end);
        QVERIFY(openScenario(folder_.filePath("hand.toml").toStdString()).scenario.data.ranges.at("a") ==
                (Interval{-2, 2}));
        ui.click("undo");
        QVERIFY(ui.scenario() == galleryScenario("chase"));
    }

    void theSurfaceTurnsUnderTheMouse() {
        WindowDriver ui("bilinear");
        PlotWidget& plot = ui.plot("surface");
        const QPointF before = plot.positionOf({1, 1});
        const QPoint middle = plot.rect().center();
        QTest::mousePress(&plot, Qt::LeftButton, {}, middle);
        WindowDriver::moveMouse(plot, middle + QPoint(60, 20), Qt::LeftButton);
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, middle + QPoint(60, 20));
        ui.settle();
        const ViewSpec turned = ui.scenario().views.at("surface");
        QVERIFY(turned.azimuth < Camera().azimuth && turned.elevation > Camera().elevation &&
                plot.positionOf({1, 1}) != before);
        ui.click("undo");
        QCOMPARE(plot.positionOf({1, 1}), before);
    }

    void theFormulaIsOneKeyAway() {
        WindowDriver ui("wall");
        ui.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(ui.window.focusWidget(), "x^2 - 3*y^2");
        ui.press(Qt::Key_Return);
        QCOMPARE(ui.scenario().game.f, "x^2 - 3*y^2");
    }

    void helpIsOneKeyAway() {
        WindowDriver ui("wall");
        ui.press(Qt::Key_F, Qt::ControlModifier);
        ui.press(Qt::Key_F1);
        const std::string help = dynamic_cast<QTextBrowser&>(ui.widget("helpText")).toPlainText().toStdString();
        for (const std::string& function : functionNames()) CHECK_MENTIONS(help, function);
        QVERIFY(ui.widget("game.f").isAncestorOf(ui.window.focusWidget()));
        ui.click("helpKeys");
        CHECK_MENTIONS(dynamic_cast<QTextBrowser&>(ui.widget("helpText")).toPlainText().toStdString(), "Page Down");
    }

    void theLayoutIsRemembered() {
        {
            WindowDriver ui("wall");
            ui.press(Qt::Key_B, Qt::ControlModifier);
            ui.press(Qt::Key_V);
            ui.window.close();
        }
        WindowDriver ui("wave");
        ui.window.restoreLayout();
        QVERIFY(!ui.shows("sidebar") && ui.shows("valuesTab"));
    }
};

QTEST_MAIN(WindowLessonsTest)
#include "window_lessons_test.moc"
