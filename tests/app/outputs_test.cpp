#include <fmt/core.h>
#include <QDirIterator>
#include <QImage>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "core/support/files.h"
#include "tests/support/size_limit.h"
#include "tests/support/support.h"
#include "tests/support/training_support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const std::string tracking = "game = { f = '(x - level)^2', x_range = [0, 3] }\ndata.file = 'own.csv'\n";

}  // namespace

/// What the commands write: over which files, when writing fails, and when the text is odd.
class OutputsTest : public QObject {
    Q_OBJECT

    using Contents = std::map<QString, std::string>;

    std::optional<QTemporaryDir> temporary_;
    QDir folder_;

    void start(QProcess& process, const QStringList& arguments) const {
        process.setWorkingDirectory(folder_.path());
        process.start(qEnvironmentVariable("SODALAB_PROGRAM"), arguments);
    }

    static int statusOf(QProcess& process) {
        return process.waitForFinished(240'000) && process.exitStatus() == QProcess::NormalExit ? process.exitCode()
                                                                                                : -1;
    }

    int sodalab(const QStringList& arguments) const {
        QProcess process;
        start(process, arguments);
        return statusOf(process);
    }

    struct Result {
        int status;
        std::string said;  // on standard output and standard error
    };

    /// In this line, `sodalab` is the program.
    Result shell(const QString& line) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start("sh", {"-ec", R"(sodalab() { "$SODALAB_PROGRAM" "$@"; }; )" + line});
        const int status = statusOf(process);
        return {status, process.readAll().toStdString()};
    }

    void write(const QString& name, const std::string& text) const {
        writeFile(folder_.filePath(name).toStdString(), text);
    }

    std::string written(const QString& name) const { return contentsOf(folder_.filePath(name).toStdString()); }

    Contents contents(QDir::Filters more = QDir::Hidden) const {
        Contents files;
        for (QDirIterator file(folder_.path(), QDir::Files | more, QDirIterator::Subdirectories); file.hasNext();) {
            const QString name = folder_.relativeFilePath(file.next());
            files[name] = written(name);
        }
        return files;
    }

    void makeOld(const QString& name) const {
        folder_.mkpath(QFileInfo(name).path());
        writeFile(folder_.filePath(name).toStdString(), "old");
    }

private slots:
    void init() { folder_.setPath(temporary_.emplace().path()); }

    void aFullDiskLeavesTheOldFile_data() {
        QTest::addColumn<QString>("command");
        const QString plot = "plot wall --view cost -o ";
        const QString animate = "animate wall --view cost --seconds 1 --fps 3 -o ";
        QTest::newRow("rounds.csv") << "run wall --csv rounds.csv";
        QTest::newRow("a.json") << "run wall --json a.json";
        QTest::newRow("steps.csv") << "run wall --steps steps.csv";
        QTest::newRow("out/rounds.csv") << "run wall --out out";
        for (const char* name : {"a.csv", "a.png", "a.svg", "a.pdf"}) QTest::newRow(name) << plot + name;
        for (const char* name : {"a.gif", "a.mp4"}) QTest::newRow(name) << animate + name;
        QTest::newRow("film/frame-00001.png") << animate + "film";
        QTest::newRow("sweep.png") << "sweep wall --vary run.window=1,2 --plot sweep.png";
    }

    void aFullDiskLeavesTheOldFile() {
        QFETCH(QString, command);
        const char* name = QTest::currentDataTag();
        makeOld(name);
        QProcess process;
        {
            const SizeLimit limit(300);
            start(process, QProcess::splitCommand(command + " --set run.rounds=20"));
        }
        QCOMPARE(statusOf(process), 1);
        CHECK_MENTIONS(process.readAllStandardError().toLower().toStdString(), name, "file too large", "unchanged");
        QCOMPARE(contents(), (Contents{{name, "old"}}));
    }

    void aKilledAnimationLeavesTheOldFrames() {
        for (const char* name : {"film/frame-00001.png", "film/frame-00009.png"}) makeOld(name);
        const Contents before = contents();
        const QString animate = "animate wall --view cost --set run.rounds=20 -o film ";
        QProcess process;
        start(process, QProcess::splitCommand(animate + "--fps 50 --seconds 200"));
        QVERIFY(QTest::qWaitFor([&] { return contents().size() > before.size() + 3; }, 60'000));
        process.kill();
        QCOMPARE(statusOf(process), -1);
        QCOMPARE(contents({}), before);

        // The next export also clears away what the killed one had drawn.
        QCOMPARE(sodalab(QProcess::splitCommand(animate + "--fps 2 --seconds 1")), 0);
        QCOMPARE(contents().size(), 2);
        QCOMPARE(QImage(folder_.filePath("film/frame-00002.png")).size(), QSize(1280, 720));
    }

    void aFrameThatCannotBeReplacedSparesTheOthers() {
        for (const char* name : {"film/frame-00001.png", "film/frame-00002.png/mine.txt"}) makeOld(name);
        const Contents before = contents();
        QCOMPARE(sodalab(QProcess::splitCommand(u"animate wall --view cost --set run.rounds=20 -o film --seconds 1")),
                 2);
        QCOMPARE(contents(), before);
    }

    void noOutputReplacesAnInput_data() {
        QTest::addColumn<QString>("more");  // of the scenario
        QTest::addColumn<QString>("before");
        const auto row = [](const char* line, const char* more = "", const char* before = "true") {
            QTest::newRow(line) << more << before;
        };
        row("run a.toml --csv own.csv");
        row("run a.toml --json link.csv", "", "ln -s own.csv link.csv");
        row("run a.toml --csv /dev/stdout >> own.csv");
        row("run a.toml --csv b.csv", "pin = [{ 'data.file' = 'b.csv' }]");
        row("run a.toml --steps b.csv", "[[step]]\nset = { 'data.file' = 'b.csv' }");
        row("run a.toml --json b.csv", "[[step]]\nset = { data = { file = 'b.csv' } }");
        row("plot a.toml --view cost -o b.csv", "[[step]]\npin = [{ 'data.file' = 'b.csv' }]");
        row("run a.toml --step 1 --csv own.csv", "[[step]]\nset = { 'data.file' = 'b.csv' }");
        row("run a.toml --step 1 --set data.file=b.csv --csv b.csv", "[[step]]\ntitle = 'One'");
        row("run a.toml --set data.file=b.csv --csv own.csv");
        row("sweep a.toml --set data.file=b.csv --vary run.window=1,2 --csv b.csv");
        row("run a.toml --set data.file=rounds.csv --out .", "", "cp b.csv rounds.csv");
        row("run thin-gap --set training.data=images --csv images/train-labels-idx1-ubyte");
        row("run fashion-quick --json fashion-mnist/train-images-idx3-ubyte", "", "mv images fashion-mnist");
        row("plot a.png --view regret -o a.png", "", "sodalab plot a.toml --view cost -o a.png");
        row("sweep a.svg --vary run.window=1,2 --plot ./a.svg", "", "sodalab plot a.toml --view cost -o a.svg");
        row("animate frame-00099.png --view cost -o .", "", "sodalab plot a.toml --view cost -o frame-00099.png");
    }

    void noOutputReplacesAnInput() {
        QFETCH(QString, more);
        QFETCH(QString, before);
        write("a.toml", tracking + more.toStdString());
        for (const char* name : {"own.csv", "b.csv"}) write(name, "level\n1\n2\n");
        QVERIFY(folder_.mkdir("images"));
        writeImageFolder(folder_.filePath("images").toStdString(), 3);
        QCOMPARE(shell(before).status, 0);
        const Contents files = contents();
        const Result result = shell(QString("export SODALAB_DATASETS=.; sodalab ") + QTest::currentDataTag());
        CHECK_MENTIONS(result.said, "reads this file");
        QCOMPARE(result.status, 2);
        QCOMPARE(contents(), files);
    }

    void aStreamIsAddedTo() {
        for (const QString command : {"sodalab run wall --set run.rounds=3 --csv ",
                                      "sodalab sweep wall --set run.rounds=3 --vary run.window=1,2 --csv "}) {
            const std::string summary = shell(command + "table 2> /dev/null").said;
            const std::string table = written("table");
            QVERIFY(!summary.empty() && !table.empty());
            const auto logAfter = [&](const char* rest) {
                write("log", "old\n");
                return shell(command + rest).status == 0 ? written("log") : "failed";
            };
            QCOMPARE(logAfter("/dev/stdout >> log"), fmt::format("old\n{}{}", table, summary));
            QCOMPARE(logAfter("/dev/stdout > log"), table + summary);
            QCOMPARE(logAfter("/dev/fd/3 3>> log"), "old\n" + table);
            QVERIFY(logAfter("/dev/stderr 2>> log").starts_with("old\n"));
            CHECK_MENTIONS(written("log"), table);
        }
    }

    void aSweepTouchesOnlyItsOwnFile() {
        for (const char* name : {"a.csv", "a.partial.csv"}) makeOld(name);
        const QString sweep = "sodalab sweep wall --set run.rounds=3 --vary run.window=1,2 --csv ";
        QCOMPARE(shell(sweep + "a.csv").status, 0);
        QCOMPARE(contents(), (Contents{{"a.csv", shell(sweep + "- 2> /dev/null").said}, {"a.partial.csv", "old"}}));
    }

    void wholeNumbersAreDecimal() {
        const QString plot = "sodalab plot wall --set run.rounds=12 --view plane --size 300x200 ";
        QCOMPARE(shell(plot + "--round 010 -o a.svg").status, 0);
        CHECK_MENTIONS(written("a.svg"), R"(moment="10")");
        const QString animate = "sodalab animate wall --view cost -o a.gif ";
        CHECK_MENTIONS(shell(animate + "--from 011 --to 010").said, "rounds 11 to 10");
        CHECK_MENTIONS(shell("sodalab run noise --step 010").said, "--step 10:");
        CHECK_MENTIONS(shell(plot + "--iteration 07777777 -o a.svg").said, "--iteration 7777777:");
        for (const QString command : {"run wall", "sweep wall"}) {
            CHECK_MENTIONS(shell("sodalab " + command + " --threads 01025").said, "1024");
            CHECK_MENTIONS(shell("sodalab " + command + " --threads 0x2").said, "decimal digits");
        }
    }

#ifdef Q_OS_LINUX  // other systems allow no such names
    void namesNeedNotBeUtf8() {
        write("a.toml", tracking);
        write("own.csv", "level\n1\n2\n");
        const QString named = R"sh(n=$(printf 'caf\351'); )sh";
        QCOMPARE(shell(named + "mkdir $n; mv a.toml own.csv $n").status, 0);
        const std::string table = shell(named + "sodalab run $n/a.toml --csv -").said;
        for (const QString kind : {"png", "svg"}) {
            const QString line =
                "sodalab plot $n/a.toml --set title=$n --view cost -o $n/$n.%1 2> /dev/null; "
                "sodalab run $n/$n.%1 --csv -";
            QCOMPARE(shell(named + line.arg(kind)).said, table);
        }
        CHECK_MENTIONS(table, "learner,t,");
        CHECK_MENTIONS(shell(named + "sodalab animate $n/a.toml --view cost -o $n").said, "not UTF-8");
        QCOMPARE(shell(named + "rm -r $n").status, 0);  // Qt could not
    }
#endif

    void closeNumbersStayApart() {
        writeFile(folder_.filePath("a.toml").toStdString(),
                  "[game]\nf = 'level + 0*x'\nx_range = [0, 1]\n[data]\nvalues = { level = [1.0000001, 1.0000002] }\n");
        QCOMPARE(sodalab({"run", "a.toml", "--csv", "a.csv"}), 0);
        const std::vector<Row> rows = rowsOf(written("a.csv"));
        QVERIFY(rows.at(0).at("loss") == "1.0000001" && rows.at(1).at("loss") == "1.0000002");
    }

    void theScreensScaleChangesNoPicture() {
        for (const char* scale : {"1", "2", "1.5"}) {
            qputenv("QT_SCALE_FACTOR", scale);
            for (const char* kind : {".png", ".svg"}) {
                const QString plot = "plot wall --view plane,regret --round 9 --set run.rounds=20 --size 1200x800 -o ";
                QCOMPARE(sodalab(QProcess::splitCommand(plot + scale + kind)), 0);
                QVERIFY(written(QString(scale) + kind) == written(QString("1") + kind));
            }
        }
        qunsetenv("QT_SCALE_FACTOR");
        QCOMPARE(QImage(folder_.filePath("2.png")).size(), QSize(1200, 800));
    }

    void namesStayTextInTablesAndVectors() {
        writeFile(folder_.filePath("a.toml").toStdString(),
                  "title = \"</text>\\u0001 & ]]> %1\"\n"
                  "game = { f = 'x^2 - y^2', x_range = [-1, 1], y_box = [-1, 1] }\n"
                  "run = { rounds = 5, x0 = 1 }\n"
                  "learner = [{ name = '=1+1' }, { name = '<b>a' }, { name = '@\"x\", y' }]\n"
                  "view.regret.title = \"<i>t\\u0007&amp;\"\n"
                  "sweep.vary = ['run.window=1,2']\n");
        for (const char* command :
             {"run a.toml --csv out.csv", "run a.toml --steps out.csv", "sweep a.toml --csv out.csv",
              "plot a.toml --view regret -o out.csv", "plot a.toml --view sweep -o out.csv"}) {
            QCOMPARE(sodalab(QProcess::splitCommand(QString(command))), 0);
            CHECK_MENTIONS(written("out.csv"), "'=1+1,", "<b>a,", "\"'@\"\"x\"\", y\",");
            QVERIFY2(!QString::fromStdString(written("out.csv")).contains(QRegularExpression("(^|[\n,])\"?[=@]")),
                     command);
        }

        QCOMPARE(sodalab({"plot", "a.toml", "--view", "plane,regret,cost", "-o", "a.svg"}), 0);
        QXmlStreamReader svg(QByteArray::fromStdString(written("a.svg")));
        QString text;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters) text += svg.text();
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        CHECK_MENTIONS(text.toStdString(), "=1+1", "<b>a", "@\"x\", y", "</text>", "& ]]> %1", "<i>t", "&amp;");
    }

    /// In ffmpeg's place stands a script that notes its arguments.
    void noTextOfTheUsersReachesFfmpeg() {
        const std::string script = folder_.filePath("ffmpeg").toStdString();
        writeFile(script, "#!/bin/sh\necho \"$@\" > \"$0.arguments\"\ncat > /dev/null\necho film > film.mp4\n");
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", folder_.path().toUtf8() + ":" + path);
        const QString name = "concat:odd -y 'odd' $odd %d.mp4";
        const int status = sodalab({"animate", "wall", "--view", "cost", "--seconds", "1", "--fps", "2", "--set",
                                    "title=odd", "--set", "run.rounds=20", "-o", name});
        qputenv("PATH", path);
        QCOMPARE(status, 0);
        QCOMPARE(written(name), "film\n");
        CHECK_MENTIONS(written("ffmpeg.arguments"), "1280x720");
        QVERIFY(written("ffmpeg.arguments").find("odd") == std::string::npos);
    }
};

QTEST_GUILESS_MAIN(OutputsTest)
#include "outputs_test.moc"
