#include <QDirIterator>
#include <QImage>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "core/support/files.h"
#include "tests/support/size_limit.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

/// What the commands write: when writing fails, and when the text is odd.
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

        QCOMPARE(sodalab({"plot", "a.toml", "--view", "dashboard", "-o", "a.svg"}), 0);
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
