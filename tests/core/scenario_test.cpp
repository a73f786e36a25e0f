#include <QTemporaryDir>
#include <sstream>

#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/problem/kinds.h"
#include "core/scenario/binding.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/csv.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const std::string minimal = "[game]\nf = 'x*y - y^2'\nx_range = [-1, 3]\ny_box = [0, 1]\n";

Scenario savedInFormat1() {
    Scenario scenario = readScenario(dataPath("saved/format-1.toml"));
    loadData(scenario);
    return scenario;
}

std::string tableOf(const Scenario& scenario) {
    std::ostringstream table;
    writeRoundsCsv(simulate(scenario), table);
    return table.str();
}

}  // namespace

class ScenarioTest : public QObject {
    Q_OBJECT

private slots:
    void format1OpensWhole() {
        const Scenario s = savedInFormat1();
        QCOMPARE(s.notes, "Two lines,\nwith a \"quote\" and a back\\slash.");
        QVERIFY(s.game.y.given == Set::ball({0.5}, 2));
        QVERIFY((s.stated == StatedConstants{11.1, 1, 20}));
        QVERIFY((s.parameters == std::vector<Parameter>{{"omega", 0.1, {}, {}}, {"a", 0.6, 0, 2}, {"b", 0.5, {}, {}}}));
        QVERIFY((s.run == RunSpec{3, 2, 0.1, {1.5}, {-1}, 7, 5000, false}));
        QCOMPARE(learnerNames(s), (std::vector<std::string>{"first", "soda-sfo", "online-gdmax"}));
        const auto setup = prepare(s);
        QVERIFY((setup->plans[0].options ==
                 LearnerOptions{0.08, 1 / (11.1 / setup->constants().survey.ell + 1), 11.1, 0.2, 3, 400, true, 10}));
        QVERIFY(setup->plans[0].x0[0] == -1 && setup->plans[0].y0[0] == 0.25);
        QVERIFY(setup->plans[1].sigma == 0.3 && setup->plans[1].noise == NoiseKind::Bounded && s.learners[1].hidden);
        QCOMPARE(setup->plans[2].options.ascentSteps, 4);
        QCOMPARE(setup->problem->formula()->columns.at("level")->back(), 1200.5);
        QVERIFY((s.views.at("regret") == ViewSpec{"first", "terms", "Terms", Interval{1, 3}, Interval{0, 2}, false}));
        QCOMPARE(tomlText(s.steps.at(0).pin), R"([{ "run.window" = 2 }])");
    }

    void savingKeepsEverySetting() {
        const Scenario before = savedInFormat1();
        const std::filesystem::path folder = dataPath("reference");
        Scenario after = parseScenario(scenarioText(before, folder), "saved", folder);
        QVERIFY(std::filesystem::equivalent(after.data.file, before.data.file));
        after.data.file = before.data.file;
        after.data.table = before.data.table;
        QVERIFY(after == before);
    }

    void theResolvedScenarioGivesTheSameRunAlone() {
        std::vector<Scenario> scenarios = {savedInFormat1(),
                                           gameOf("x*y", {"game.mu=1", "run.rounds=3", "run.max_inner=9"}),
                                           gameOf("x", {"run.rounds=2", "run.max_inner=2"}),
                                           gameOf("exp(60x^2) - y^2", {"run.rounds=2"}), reference("no-adversary")};
        scenarios.push_back(reference("pacific", {"learner.eta_x=auto", "learner.sigma=0.1"}));
        scenarios.back().stated = {};
        for (const Scenario& scenario : scenarios) {
            std::vector<std::string> warnings;
            const std::string text = resolvedScenarioText(*prepare(scenario), warnings);
            QVERIFY(text.find("file =") == std::string::npos);
            QVERIFY(resolvedOf(parseScenario(text, "resolved")) != nullptr);
            QCOMPARE(tableOf(parseScenario(text, "resolved")), tableOf(scenario));
        }
    }

    void aChangedExportRunsAsItsOriginalWould() {
        const Scenario original =
            gameOf("x^4/4 + b*y*sin(2x - t) - y^2/2", {"params.b={ value = 0.5 }", "run.rounds=12"});
        std::vector<std::string> warnings;
        const std::string text = resolvedScenarioText(*prepare(original), warnings);
        for (const char* change :
             {"params.b=2", "game.x_range=[-3, 3]", "learner.algorithm=online-gdmax", "learner.eta_y=0.01"}) {
            Scenario exported = parseScenario(text, "resolved");
            Scenario wanted = original;
            for (Scenario* scenario : {&exported, &wanted}) applyAssignment(*scenario, change);
            QCOMPARE(tableOf(exported), tableOf(wanted));
        }
        Scenario wanted = original;
        applyAssignment(wanted, "params.b=2");
        QCOMPARE(tableOf(parseScenario(replaced(text, "b = 0.5", "b = 2"), "edited by hand")), tableOf(wanted));
    }

    /// As if another release had found other estimates and steps.
    void anUnchangedExportUsesWhatItRecords() {
        const std::string text = withResolved(minimal, {7, 0.5, {0.03}, {0.2}});
        const std::string saved = scenarioText(parseScenario(text, "a.toml"));
        for (const std::string& copy : {text, replaced(text, "\n", " \r\n"), saved}) {
            const auto setup = prepare(parseScenario(copy, "a.toml"));
            const LearnerOptions& options = setup->plans[0].options;
            QVERIFY(options.kappa == 14 && options.etaX == 0.03 && options.etaY == 0.2 &&
                    setup->constants().ellEstimated);
        }
        QCOMPARE(prepare(parseScenario(text + "[run]\nwindow = 3\n", "a.toml"))->constants().mu, 2);
    }

    void defaultsAreTheManuals() {
        const auto setup = prepare(parseScenario(minimal, "a.toml"));
        QCOMPARE(setup->names, std::vector<std::string>{"soda"});
        QCOMPARE(setup->rounds, 200);
        QVERIFY(setup->plans[0].x0[0] == 1 && setup->plans[0].y0[0] == 0.5 && setup->plans[0].options.window == 8);
        const Scenario twins =
            parseScenario(minimal + "[run]\nwindow = 8.0\n[[learner]]\nalgorithm = 'SODA'\n[[learner]]\n", "a.toml");
        QCOMPARE(learnerNames(twins), (std::vector<std::string>{"soda", "soda-2"}));
    }

    void pastedAndResavedFilesReadTheSame() {
        const std::string plain = "title = \"A − b\"\nnotes = '''\n```\nTrue = .5 “x”\n```\n'''\n" + minimal +
                                  "[run]\ndelta = 0.5\nwindow = 8\nvariation = false\n";
        std::string utf16 = "\xFF\xFE";
        for (const char32_t c : toCodePoints(plain))
            utf16 += {static_cast<char>(c & 0xFFU), static_cast<char>(c >> 8U)};
        const Scenario expected = parseScenario(plain, "a.toml");
        QCOMPARE(expected.title + expected.notes, "A − b```\nTrue = .5 “x”\n```\n");
        for (const std::string& bytes :
             {"\uFEFF" + replaced(plain, "\n", "\r\n"), utf16, "```toml\n" + plain + "```\n",
              "Here's the file:\n\n```\n" + plain + "```\nEnjoy!", replaced(plain, "delta = ", "delta\u00A0=\u00A0"),
              replaced(plain, "\"A − b\"", "“A − b”"), replaced(plain, "'x*y - y^2'", "‘x*y - y^2’"),
              replaced(plain, "[-1, 3]", "[−1., 3]"), replaced(plain, "0.5", ".5"), replaced(plain, "0.5", "'0,5'"),
              replaced(plain, "false", "False # as in Python"), replaced(plain, "false", "'no'")}) {
            QVERIFY2(parseScenario(decodeText(bytes).value_or(""), "a.toml") == expected, bytes.c_str());
        }
        CHECK_MENTIONS(refusalOf([] { parseScenario("```toml\n" + minimal + "windw = 1\n```", "a.toml"); }), "line 6");
    }

    /// On these, toml++ 3.3 by itself has undefined behaviour.
    void lettersBeyondAsciiMayStandAnywhere() {
        QCOMPARE(parseScenario("[params]\nω₁ = 2\nmäß\u00A0= 3", "a.toml").parameters,
                 (std::vector<Parameter>{{"omega1", 2, {}, {}}, {"mäß", 3, {}, {}}}));
        QCOMPARE(parseScenario("notes = \"\"\"a \\\n  δ\\\\δ\"\"\"", "a.toml").notes, "a δ\\δ");
        CHECK_MENTIONS(refusalOf([] { parseScenario("notes = \"\"\"\\δ\"\"\"", "a.toml"); }), "line 1",
                       "single quotes");
        for (const char* text : {"a = 1'δ'", "a = 1“δ”", "a = 1\a'δ'"})
            CHECK_MENTIONS(refusalOf([&] { parseScenario(text, "a.toml"); }), "line 1", "not valid TOML");
        CHECK_MENTIONS(refusalOf([] { parseScenario("[run]\ndelta = 0.5 °", "a.toml"); }), "line 2", "not valid TOML");
    }

    void keysAreTakenApart() {
        const auto parts = [](const Key& key) { return std::tuple(key.group, key.owner, key.name, key.coordinate); };
        QVERIFY(parts("title") == std::tuple(Group::Top, "", "title", ""));
        QVERIFY(parts("game.where.f") == std::tuple(Group::Part, "", "f", ""));
        QVERIFY(parts("run.y0.2") == std::tuple(Group::Coordinate, "", "y0", "2"));
        QVERIFY(parts("learner.v1.5.eta_x") == std::tuple(Group::Learner, "v1.5", "eta_x", ""));
        QVERIFY(parts("view.envelope-map.log") == std::tuple(Group::View, "envelope-map", "log", ""));
        QVERIFY(Key("learner.delta").is("delta") && !Key("params.delta").is("delta") && !Key("params.x0").isStart());
    }

    void viewsAndTheirChoicesMatchInAnyCase() {
        const Scenario s = parseScenario("views = ['Plane']\n[view.sweep]\nshow = 'BASINS'", "a.toml");
        QVERIFY(s.layout.views.at(0) == "plane" && s.views.at("sweep").show == "basins");
    }

    void fieldsTakeNumbersAsPeopleTypeThem() {
        const auto typed = [](const char* key, const char* text) {
            Scenario scenario = gameOf("x");
            applySetting(scenario, key, typedValue(text));
            return scenario;
        };
        for (const char* text : {"0,25", "1/4", "2,5e-1", "2.5×10⁻¹", "25 * 10**-2", "2.5 \\cdot 10^{-1}", "\u00A0.25"})
            QCOMPARE(typed("run.delta", text).run.delta, 0.25);
        for (const char* text : {"10 000", "10\u202F000", "10'000", "10_000", "1e4", "10^4", "10000,0"})
            QCOMPARE(typed("run.rounds", text).run.rounds, 10'000);
        for (const char* text : {"[−0.5, 2]", "-.5, 2", "(-0.5, 2)", "-0,5; 2", "[-0,5; 2]", "-0.5..2", "–0.5 to 2",
                                 "-0.5 2", "-0.5,2", "-1/2:2"})
            QVERIFY2((typed("game.x_range", text).game.x.range == Box{{-0.5, 2}}), text);
        QCOMPARE(typed("run.x0", "1,5").run.x0, std::vector{1.5});
        QCOMPARE(typed("run.x0", "(1,5)").run.x0, (std::vector{1.0, 5.0}));
        CHECK_MENTIONS(refusalOf([&] { typed("run.x0", "1,500"); }), "1500 or 1.5");
        CHECK_MENTIONS(refusalOf([&] { typed("run.delta", "1/0"); }), "a number above 0");
        CHECK_MENTIONS(refusalOf([&] { typed("game.x_range", "-0,5,2"); }), "[low, high]");
    }

    void faultsNameTheirPlaceAndCure_data() {
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cure");
        const auto row = [](const char* text, const char* place, const char* cure) {
            QTest::newRow(text) << place << cure;
        };
        row("[run]\nwindw = 3", "line 6, run.windw", "'run.window'");
        row("window = 3", "line 5, game.window", "'run.window'");
        row("[learners]\na = 1", "line 5, learners", "'learner'");
        row("[run]\nwindow = 0", "line 6, run.window", "whole number from 1");
        row("[run]\nwindow = 2.5", "line 6", "whole number");
        row("[run]\nrounds = 1000001", "line 6", "limit of 1,000,000");
        row("[run]\ndelta = nan", "line 6", "number above 0");
        row("[run]\ndelta = 0,5", "line 6, column 10", "decimals with a point");
        row("[run]\nx0 = [1, 2]", "line 6, run.x0", "one number");
        row("y_ball = { center = 0, radius = 1 }", "line 5", "exclude each other");
        row("[params]\nt = 1", "line 6, params.t", "another name");
        row("[params]\na = { value = 1, mn = 0 }", "line 6", "'min'");
        row("[params]\na = 1\n[game.where]\na = 'x'", "line 8", "defined twice");
        row("[game.where]\np = 'x +'", "line 6, game.where.p, column 3", "ends after");
        row("[[learner]]\nalgorithm = 'sodasfo'", "line 6, learner 1, algorithm", "\"soda-sfo\"");
        row("[game.where]\np = \"x \\times y\"", "line 6, game.where.p", "single quotes");
        row("[run]\nT = 5", "line 6", "'run.rounds'");
        row("[[learner]]\nsigma = 1", "line 6", "belongs to soda-sfo");
        row("[[learner]]\neta_x = 'fast'", "line 6", "\"theory\", or a formula");
        row("[[learner]]\nname = 'a'\n[[learner]]\nname = 'a'", "line 8, learner 2, name", "rename one");
        row("[view.regret]\nlearner = 'b'", "line 6", "write soda");
        row("[data]\nvalues = { a = [1, 2], b = [1] }", "line 6, data.values.b", "equally long");
    }

    void faultsNameTheirPlaceAndCure() {
        QFETCH(QString, place);
        QFETCH(QString, cure);
        const std::string refusal =
            refusalOf([] { bindScenario(parseScenario(minimal + QTest::currentDataTag(), "a.toml")); });
        CHECK_MENTIONS(refusal, "a.toml, ", place.toStdString(), cure.toStdString());
    }

    void aNewerFormatIsRefusedBeforeItsKeys() {
        CHECK_MENTIONS(refusalOf([] { parseScenario("novel = 1\nformat = 2\n", "a.toml"); }), "line 2",
                       "newer format 2");
    }

    void anEndlessKeyIsRefused() {
        std::string key;
        for (int i = 0; i < 200'000; ++i) key += "a.";
        CHECK_MENTIONS(refusalOf([&] { parseScenario("\n" + key + "a = 1", "a.toml"); }), "line 2", "nesting limit");
        const std::string hidden = replaced(key, "a", "'=,'");
        CHECK_MENTIONS(refusalOf([&] { parseScenario(hidden + "a = 1", "a.toml"); }), "line 1", "nesting limit");
        QCOMPARE(parseScenario("notes = '" + key + "'", "a.toml").notes, key);
    }

    void tooManyTablesAreRefusedBeforeTheyAreRead() {
        const auto repeated = [](std::size_t count, const char* line) {
            return replaced(std::string(count, '.'), ".", line);
        };
        QCOMPARE(parseScenario(repeated(16, "[[learner]]\n"), "a.toml").learners.size(), 16);
        CHECK_MENTIONS(refusalOf([&] { parseScenario(repeated(17, "[[learner]]\n"), "a.toml"); }), "line 17",
                       "limit of 16");
        CHECK_MENTIONS(refusalOf([&] { parseScenario(repeated(20'001, "a = 1\n"), "a.toml"); }), "limit of 20,000");
        // The table counts once, and each column as a key and a list.
        const std::string columns = "[data.values]\n" + repeated(30'000, "a = [1]\n");
        CHECK_MENTIONS(refusalOf([&] { parseScenario(columns, "a.toml"); }), "line 10001: the file is past the limit");
        CHECK_MENTIONS(refusalOf([&] { parseScenario("a = [" + repeated(1'000'001, "1,"), "a.toml"); }),
                       "1,000,000 rounds");
    }

    void inlineColumnsReadInEveryFormOfList() {
        for (const char* column :
             {"[data.values]\na = [0.5, -2, 1e3]", "[data.values] # all\n'a'=[ # one]\n0.5,\r\n\t-2.0 , 1E+3,\n]",
              "[data.values]\na = [+0.5, −2, 1_000]", "[data]\nvalues = {b = [1, 2, 3], a = [0.5, -2, 1000]}",
              "[data.values]\nb = [1, 2,\n3]\na = [.5, -2., 1000]\n[view.plane]\nx_limits = [0, 1]"}) {
            const Scenario s = parseScenario(minimal + column, "a.toml");
            QVERIFY2(*s.data.values.at("a") == (std::vector{0.5, -2.0, 1000.0}), column);
        }
        const std::string notes = "[data.values]\na = [1, 2]\n";
        QCOMPARE(parseScenario("notes = '''\n" + notes + "'''\n" + minimal, "a.toml").notes, notes);
        for (const char* fault : {"[1 2]", "[1,,2]", "[1, nan]", "[]", "[1, 2] 3", "[1, 'b']", "{c = [1, 2]}"}) {
            const std::string text = std::string("[data.values]\nb = [1,\n2]\na = ") + fault;
            CHECK_MENTIONS(refusalOf([&] { parseScenario(text, "a.toml"); }), "line 4");
        }
    }

    void aViewNamesItsLearnerInAnyLetterCase() {
        const std::string learners = "[[learner]]\nname = 'Fast'\n[[learner]]\n";
        Scenario s = parseScenario(minimal + "[view.plane]\nlearner = 'FAST'\n" + learners, "a.toml");
        QCOMPARE(s.specOf("plane").learner, "Fast");
        applyAssignment(s, "view.plane.learner=SODA");
        QCOMPARE(s.specOf("plane").learner, "soda");
    }

    void assignmentsReachTheRightLearners() {
        const Scenario s = reference("drifting-well",
                                     {"run.window=3", "learner.sigma=0,5", "learner.soda-w1.eta_y=auto", "params.ω=2"});
        const auto setup = prepare(s);
        QVERIFY(setup->plans[0].options.window == 3 && setup->plans[4].options.window == 1);
        QVERIFY(setup->plans[0].sigma == 0 && setup->plans[1].sigma == 0.5);
        QVERIFY(s.learners[4].etaY.rule == StepSize::Rule::Auto && s.learners[0].etaY.value == 0.5);
        QCOMPARE(s.parameters.at(2).value, 2);
        CHECK_MENTIONS(refusalOf([] { reference("wall", {"learner.sodaa.eta_x=1"}); }), "--set learner.sodaa.eta_x",
                       "soda, soda-sfo and");
        CHECK_MENTIONS(refusalOf([] { reference("drifting-well", {"params.c=1"}); }), "no parameter 'c'",
                       "a, b and omega");
        CHECK_MENTIONS(refusalOf([] { reference("wall", {"run.rounds=1,000"}); }), "whole number");
        CHECK_MENTIONS(refusalOf([] { reference("wall", {"run.window"}); }), "KEY=VALUE");
        QCOMPARE(reference("orbit", {"run.x0=1,2"}).run.x0, (std::vector<double>{1, 2}));
    }

    void csvKeepsNumbersAndText() {
        std::ostringstream out;
        CsvWriter(out)
            .number(1.0000001)
            .number(0.1 + 0.2)
            .number(undefined)
            .number(1e6)
            .text("=1+1")
            .text("a,\"b\"")
            .endRow();
        QCOMPARE(out.str(), "1.0000001,0.30000000000000004,,1000000,'=1+1,\"a,\"\"b\"\"\"\n");
    }

    void aFailedWriteLeavesTheOldFile() {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.filePath("a.csv").toStdString();
        writeFile(path, "old");
        const auto failing = [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, writeFile(path, failing));
        QCOMPARE(contentsOf(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a.csv"});
    }
};

QTEST_APPLESS_MAIN(ScenarioTest)
#include "scenario_test.moc"
