#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include <fmt/core.h>
#include <QFileInfo>
#include <QImageReader>
#include <QJsonValue>
#include <QProcessEnvironment>
#include <algorithm>
#include "core/support/files.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

class CommandsTest : public QObject {
    Q_OBJECT

    struct Result {
        int status;
        std::string out;
        std::string err;

        QJsonObject json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object(); }
    };

    QTemporaryDir folder_;

    /// With no display, in a locale with decimal commas, on a desktop that asks for double size and for GTK.
    Result sodalab(const QStringList& arguments) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
        environment.insert("LC_NUMERIC", "de_DE.UTF-8");
        environment.insert("QT_SCALE_FACTOR", "2");
        environment.insert("QT_QPA_PLATFORMTHEME", "gtk3");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.start(qEnvironmentVariable("SODALAB_PROGRAM"), arguments);
        const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    Result sodalab(const char* line) const { return sodalab(QProcess::splitCommand(QString::fromUtf8(line))); }
    std::string written(const char* name) const { return contentsOf(folder_.filePath(name).toStdString()); }

private slots:
    void equilibriaComeWithEachLearnersSpectrum() {
        const QJsonArray points =
            sodalab("equilibria bilinear --set learner.eta_x=0.5 --set learner.eta_y=0.5 --json -")
                .json()["points"]
                .toArray();
        QCOMPARE(points.size(), 1);
        QCOMPARE(points[0]["kind"].toString(), "degenerate");
        QCOMPARE(points[0]["x"].toArray(), QJsonArray{0});
        const QJsonValue gda = points[0]["learners"][0];
        QCOMPARE(gda["name"].toString(), "online-gda");
        CHECK_NEAR(gda["spectral_radius"].toDouble(), std::sqrt(1.25), 1e-12, 0);
        CHECK_NEAR(gda["eigenvalues"][1][1].toDouble(), -0.5, 1e-12, 0);
        CHECK_MENTIONS(sodalab("equilibria bilinear --set learner.algorithm=adam").out, "degenerate",
                       "depends on k or count");
        CHECK_MENTIONS(sodalab("equilibria thin-gap").err, "name a game with a formula");
        CHECK_MENTIONS(
            sodalab(
                "sweep bilinear --vary learner.eta_x=0.75 --set learner.eta_y=0.75 --measure spectral_radius --csv -")
                .out,
            "spectral_radius", ",1.25,");
    }

    void aTunedScenarioRunsAsTheTunerSaid() {
        const Result tuning = sodalab(
            "tune wave --set run.rounds=20 --set learner.algorithm=momentum --set learner.until=stop-test -o "
            "tuned.toml");
        const QJsonValue learner = sodalab("run tuned.toml --json -").json()["learners"][0];
        QCOMPARE(learner["capped_rounds"].toInt(-1), 0);
        CHECK_MENTIONS(tuning.out, "gradient_calls",
                       "beta=", " " + std::to_string(learner["gradient_calls"].toInt()) + "\n");
        const std::string before = written("tuned.toml");
        QVERIFY(sodalab("tune tuned.toml -o tuned.toml").status == 2 && written("tuned.toml") == before);
    }

    void everyCommandTakesATraining() {
        const Result run = sodalab("run thin-gap --set run.rounds=10 --out trained --json -");
        const QJsonObject learner = run.json()["learners"].toArray()[0].toObject();
        QVERIFY(learner["accuracy"].toDouble() > 0.5 && learner["attacked_accuracy"].isDouble() &&
                learner["regret"].isNull());
        CHECK_MENTIONS(sodalab("run thin-gap --set run.rounds=3").out, "test accuracy", "soda");
        CHECK_MENTIONS(sodalab("check thin-gap").out, "2 → 8 → 8 → 2", "114 weights");
        for (const char* file : {"t.png", "t.svg", "t.pdf", "t.csv"})
            QCOMPARE(sodalab({"plot", "trained/scenario.toml", "--view", "dashboard", "-o", file}).status, 0);
        QCOMPARE(sodalab("run t.png --csv -").out, written("trained/rounds.csv"));
        CHECK_MENTIONS(written("t.csv"), "lead", "class +1 twins", "gradient_calls_so_far");
        QCOMPARE(sodalab("animate t.png --view regions --seconds 1 --fps 4 -o t.gif").status, 0);
        QCOMPARE(QImageReader(folder_.filePath("t.gif")).imageCount(), 4);
        const std::vector<Row> swept = rowsOf(sodalab("sweep t.svg --vary training.gamma=2,4 --csv -").out);
        QCOMPARE(std::stod(swept.at(0).at("test_accuracy")), learner["test_accuracy"].toDouble());
        const Result refused = sodalab("plot thin-gap --view plane -o no.png");
        QCOMPARE(refused.status, 2);
        CHECK_MENTIONS(refused.err, "--view", "regions");
    }

    void evalGivesTheRightValues_data() {
        QTest::addColumn<QStringList>("cells");
        for (const Row& row : rowsOf(contentsOf(dataPath("formulas.tsv")), '\t')) {
            QStringList cells;
            for (const char* column : {"formula", "at", "value", "d/dx", "d/dy"})
                cells << QString::fromStdString(row.at(column));
            QTest::newRow(row.at("formula").c_str()) << cells;
        }
    }

    void evalGivesTheRightValues() {
        QFETCH(QStringList, cells);
        const Result result = sodalab(QStringList{"eval", "--at", cells[1], "--", cells[0]});
        QCOMPARE(result.status, cells[2] == "error" ? 2 : 0);
        const QJsonObject json = result.json();
        if (cells[2] == "error") {
            CHECK_MENTIONS(result.err, "column ", "^");
        } else if (cells[2] == "undefined") {
            QVERIFY(json["value"].isNull());
            CHECK_MENTIONS(result.err, "warning", "power");
        } else {
            CHECK_NEAR(json["value"].toDouble(undefined), cells[2].toDouble(), 1e-12, 1e-12);
            CHECK_NEAR(json["gradient"]["x"].toDouble(undefined), cells[3].toDouble(), 1e-12, 1e-12);
            CHECK_NEAR(json["gradient"]["y"].toDouble(undefined), cells[4].toDouble(), 1e-12, 1e-12);
        }
    }

    void evalShowsItsReadingInTwoDimensions() {
        QCOMPARE(sodalab("eval --at x1=2,x2=3,y=4 -- -x₁x₂y").out,
                 R"({"read_as":"-x1*x2*y","value":-24.0,"gradient":{"x1":-12.0,"x2":-8.0,"y":-6.0}})"
                 "\n");
    }

    void runWritesTheTablesOfTheRealData() {
        const Result result = sodalab("run pacific --out out/");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.err, "");
        CHECK_MENTIONS(result.out, "learner", "regret", "soda-sfo", "converged");
        const std::vector<Row> rows = rowsOf(written("out/rounds.csv"));
        QCOMPARE(rows.size(), 3 * 732);
        QCOMPARE(rows[0].at("iterations"), "183");  // as in the reference table
        const QJsonObject summary = Result{0, written("out/summary.json"), ""}.json();
        QVERIFY(summary["learners"][0]["regret"].toDouble() ==
                QString::fromStdString(rows[731].at("regret")).toDouble());
        QCOMPARE(summary["constants"]["kappa"].toDouble(), 1.1 / 0.75);
        QVERIFY(summary["seconds"]["total"].toDouble() > summary["seconds"]["solve"].toDouble());
        QCOMPARE(sodalab("run out/scenario.toml --csv -").out, written("out/rounds.csv"));
    }

    void anOutputNeverReplacesAnInput() {
        QCOMPARE(sodalab("run wall --out own").status, 0);
        const std::string before = written("own/scenario.toml");
        QCOMPARE(sodalab("run own/scenario.toml --set run.window=2 --out own").status, 2);
        QCOMPARE(written("own/scenario.toml"), before);
    }

    void stepsHaveOneRowForEachIteration() {
        const std::vector<Row> rows = rowsOf(sodalab("run drifting-well --set run.rounds=2 --steps -").out);
        QCOMPARE(std::ranges::count_if(rows, [](const Row& row) { return row.at("learner") == "soda"; }), 174 + 40);
        QCOMPARE(rows.at(173).at("k"), "174");
        QVERIFY(rows.at(173).at("x1").starts_with("0.85542985"));
    }

    void aDivergenceIsAResultNotAnError() {
        const Result result = sodalab("run drifting-well --set learner.soda.eta_x=50 --json -");
        QCOMPARE(result.status, 0);
        const QJsonValue learner = result.json().value("learners")[0];
        QVERIFY(learner["regret"].isNull() && learner["diverged_at"] == 1 && learner["status"] == "diverged");
        CHECK_MENTIONS(result.err, "warning: soda diverged");
    }

    void checkAndListDescribe() {
        CHECK_MENTIONS(sodalab("check drifting-well --set learner.soda.eta_x=theory").out, "11.1", "stated",
                       "estimated", "8.23414e-6 (theory)", "Theorem 4", "holds   η_y ≤ 2/(L_y + μ) = 1",
                       "fails   theory steps");
        CHECK_MENTIONS(sodalab("list").out, "pacific", "online-gdmax", "envelope-map");
    }

    void plotWritesPicturesOfTheAskedSize() {
        const Result result = sodalab("plot pacific --view dashboard -o pacific.png");
        QCOMPARE(result.status, 0);
        QCOMPARE(sodalab("run pacific.png --csv -").out, sodalab("run pacific --csv -").out);
        QCOMPARE(sodalab("plot wall --view regret,cost --size 1200x800 --theme dark -o a.png").status, 0);
        const QImage dark(folder_.filePath("a.png"));
        QCOMPARE(dark.size(), QSize(1200, 800));
        QVERIFY(dark.pixelColor(0, 0).lightness() < 60);
        QCOMPARE(sodalab("plot wall --view plane --round 9 --size 85x60mm --dpi 254 -o b.png").status, 0);
        QCOMPARE(QImage(folder_.filePath("b.png")).size(), QSize(850, 600));
        QCOMPARE(sodalab("plot wall --view variation -o v.csv").status, 0);
        QVERIFY(written("v.csv").starts_with("view,series,t,variation_after_window\nvariation,v_x,1,0\n"));
    }

    void aLessonsStepIsDrawnAndAnimated() {
        QCOMPARE(sodalab("plot the-stop-test --step 5 --view dashboard -o step.svg").status, 0);
        CHECK_MENTIONS(written("step.svg"), "Stop test, round 33", "δ = 0.1");
        QCOMPARE(sodalab("run step.svg --csv -").out, sodalab("run the-stop-test --set run.delta=0.01 --csv -").out);
        QCOMPARE(sodalab("animate wall --view plane,cost --seconds 1 --fps 5 --size 640x300 -o a.gif").status, 0);
        QVERIFY(QImageReader(folder_.filePath("a.gif")).imageCount() == 5 &&
                QImage(folder_.filePath("a.gif")).size() == QSize(640, 300));
    }

    /// A pipe can be read only once.
    void checkReadsAScenarioFromAPipe() {
        QProcess process;
        process.start(
            "sh", {"-c", R"(printf '[game]\nf = "x^2"\nx_range = [0, 1]\n' | "$SODALAB_PROGRAM" check /dev/stdin)"});
        QVERIFY(process.waitForFinished(120'000));
        CHECK_MENTIONS(process.readAllStandardOutput().toStdString(), "f = x^2");
    }

    /// The first release wrote such files when a lesson was run with fewer rounds.
    void aStepPastTheEndStillOpens() {
        writeFile(folder_.filePath("short.toml").toStdString(),
                  "[game]\nf = 'x^2'\nx_range = [0, 1]\n[[step]]\nround = 201\n");
        const Result run = sodalab("run short.toml");
        const Result check = sodalab("check short.toml");
        QVERIFY(run.status == 0 && check.status == 2);
        for (const Result& result : {run, check})
            CHECK_MENTIONS(result.err, "short.toml, line 5, step 1, round", "1 to 200");
    }

    void badInputExitsWith2_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* line, const char* message) { QTest::newRow(line) << message; };
        row("run nowhere.toml", "nowhere.toml: cannot read");
        row("run pacfic", "The nearest entry is 'pacific'");
        row("pacfic", "The nearest entry is 'pacific'");
        row("run", "SCENARIO is required");
        row("run wall --cvs -", "--cvs");
        row("run wall --set run.windw=3", "--set run.windw: unknown key");
        row("run wall --set run.delta=-1", "--set run.delta: -1 does not fit");
        row("run wall --set game.f=x+z", "--set game.f, column 3: unknown name 'z'");
        row("run wall --csv - --json -", "only one");
        row("run wall --csv absent/a.csv", "absent/a.csv: cannot write");
        row("--set run.window=3 run wall", "outside the command");
        row("check pacific --set run.rounds=733", "732 rows");
        row("plot wall --view regrets -o c.png", "--view: unknown view 'regrets'; the nearest is 'regret'");
        row("plot wall --view regret -o c.bmp", ".png, .svg, .pdf and .csv");
        row("plot wall --view plane --round 2 --iteration 9999 -o c.png", "round 2 has no such iteration");
        row("plot noise --step 9 --view plane -o c.png", "--step 9: the lesson has no such step");
        row("run wall --step 1", "no lesson");
        row("animate wall --view plane -o c.avi", "a .gif, an .mp4 or a folder");
        row("animate wall --view plane --from 9 --to 3 -o c.gif", "rounds 9 to 3");
        row("animate wall --view plane --seconds 3000 -o c.gif", "limit of 10,000");
        row("animate wall --view plane -o absent/c.gif", "cannot write");
        row("plot wall --view regret --round 61 -o c.png", "from 1 to 60");
        row("plot wall --view regret --size 20000x10 -o c.png", "16,384");
        row("plot wall --view dashboard --size 300x200 --font-size 12 -o c.png", "no room");
        row("eval --at x=1 -- x*y", "add y=NUMBER");
        row("plot wall --view regret --dpi nan -o c.png", "--dpi");
        row("run wall --csv a.csv --json ./a.csv", "two outputs");
        row("sweep wall", "nothing is varied");
        row("sweep wall --vary run.windw=2,4", "--vary run.windw=2,4: unknown key");
        row("sweep wall --vary run.window=2,4 --measure regrt", "--measure: 'regrt' is no measure");
        row("sweep wall --vary run.window=2,4 --seeds 0", "--seeds");
        row("sweep wall --vary run.window=2,4 --shard 0/2", "I from 1 to N");
        row("sweep wall --vary run.window=2,4 --shard 1/2 --plot a.png", "a shard is only a part");
        row("sweep wall --vary run.window=2,4 --plot a.jpg", "--plot a.jpg");
        row("sweep wall --vary run.window=2,4 --csv no/such/a.csv", "cannot write here");
        row("plot window-law --view sweep,regret -o a.png", "the sweep fills a page");
        row("animate window-law --view sweep -o a.gif", "a sweep does not move");
        row("rn wall", "rn: there is no such command");
        row("eval --at x=one -- x", "--at x=one");
    }

    void badInputExitsWith2() {
        QFETCH(QString, message);
        const Result result = sodalab(QTest::currentDataTag());
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        CHECK_MENTIONS(result.err, message.toStdString());
    }

    void aSweepGivesTheWarningsOfItsRuns() {
        const std::string line =
            "bilinear --set run.rounds=3 --set run.max_inner=2 --set game.ell=0.1 --set learner=[{}] ";
        const std::string ofRun = sodalab(("run " + line).c_str()).err;
        CHECK_MENTIONS(ofRun, "game.ell = 0.1", "not strongly concave", "capped at 2");
        QCOMPARE(sodalab(("sweep " + line + "--vary run.seed=1,2").c_str()).err, ofRun);
        CHECK_MENTIONS(sodalab("sweep wall --vary run.max_inner=1,2,9000").err,
                       "in 2 of 3 runs, first at run.max_inner=1: soda was capped at 1 ");
    }

    void anExportKeepsEveryStepOfItsLesson() {
        writeFile(
            folder_.filePath("steps.toml").toStdString(),
            "[game]\nf = 'a*x^2'\nx_range = [-1, 1]\n[params]\na = 1\n[[step]]\nset = { params.a = 3 }\n[[step]]\n");
        QCOMPARE(sodalab("run steps.toml --set params.a=unset --set game.f=x^4 --out changed").status, 0);
        CHECK_MENTIONS(sodalab("check changed/scenario.toml").out, "step 1", "step 2");
        QCOMPARE(sodalab("run changed/scenario.toml --step 1 --csv -").out,
                 sodalab("run steps.toml --step 1 --csv -").out);
    }

    void aSweepsPictureReopensItsSweep() {
        const std::string line =
            "sweep pacific --set run.rounds=30 --vary run.window=0,2,4 --vary learner.eta_x=0.5,1 --seeds 2 ";
        for (const std::string kind : {"png", "svg"}) {
            const Result first = sodalab(fmt::format("{}--csv - --plot map.{}", line, kind).c_str());
            QCOMPARE(rowsOf(first.out).size(), 3 * 2 * 2 * 3);
            CHECK_MENTIONS(first.err, "in 4 of 12 runs, first at run.window=0", "marked invalid");
            QCOMPARE(sodalab(("sweep map." + kind + " --csv -").c_str()).out, first.out);
        }
        const std::vector<Row> cells = rowsOf(sodalab("plot map.png --view sweep -o -").out);
        QCOMPARE(std::ranges::count(cells, "invalid", [](const Row& row) { return row.at("status"); }), 2);
        CHECK_MENTIONS(sodalab("sweep window-law").out, "log-log slope", "-2.0");
    }

    void anInterruptedSweepLeavesTheStartOfItsTable() {
        const QString line = "sweep wall --vary run.x0=-1:1:1000 --vary run.y0=-1:1:1000 --csv ";
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start(qEnvironmentVariable("SODALAB_PROGRAM"), QProcess::splitCommand(line + "cut.csv"));
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(folder_.filePath("cut.csv")).size() > 5000, 60'000);
        process.terminate();
        QVERIFY(process.waitForFinished(60'000) && process.exitCode() == 1);
        CHECK_MENTIONS(process.readAllStandardError().toStdString(), "stopped; the table holds the first");
        const std::string cut = written("cut.csv");
        QVERIFY(cut.ends_with('\n') &&
                cut.starts_with(sodalab(QProcess::splitCommand(line + "- --shard 1/200000")).out));
    }

    void theWindowSaysThatItNeedsADisplay() {
        const Result result = sodalab("wall");
        QCOMPARE(result.status, 1);
        CHECK_MENTIONS(result.err, "needs a display");
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
