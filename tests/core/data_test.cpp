#include "core/scenario/binding.h"
#include "core/support/text.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Numbers = std::vector<double>;

Numbers levelsOf(const Scenario& scenario) {
    return *bindScenario(scenario).formula.columns.at("level");
}

Numbers levelsInFile(const std::string& name) {
    return levelsOf(gameOf("level*x", {"data.file=" + dataPath("tables/" + name).string()}));
}

Numbers levelsIn(const std::string& bytes, const std::vector<std::string>& assignments = {}) {
    Scenario scenario = gameOf("level*x", assignments);
    scenario.data.table = std::make_shared<const DataFile>("table.csv", decodeText(bytes).value_or(""));
    return levelsOf(scenario);
}

}  // namespace

class DataTest : public QObject {
    Q_OBJECT

private slots:
    void everyProgramsFileReadsTheSame() {
        for (const char* name : {"clean.csv", "excel-utf8.csv", "semicolons.csv", "excel-unicode-text.txt",
                                 "title-and-empty-rows.csv", "quotes-and-case.csv", "numpy-savetxt.txt"}) {
            QVERIFY2(levelsInFile(name) == (Numbers{0.75, -1.5, 0.002, 1200.5}), name);
        }
    }

    void moreFormsReadTheSame() {
        for (const char* text :
             {"level\n-0,75\n1200,5\n", "sep=;\nday;level\n1;-0,75\n2;1.200,5", "a|level\r1|−0.75\r2|1 200.5\r",
              "Level,2024\n\nday,level,\n1,-.75,\n2,1'200.5,\n", ",level\n0,-7.5E-1\n1,+1200.5\n",
              "note,level\n\"two\nlines\",-0.75\n\"a \"\"b\"\"\",1200.5\n", "\260C;level\n1;-0,75\n2;1200,5\n",
              "day   level\n  1  -0.75\n# a remark\n  2  1200.5\n"}) {
            QVERIFY2(levelsIn(text) == (Numbers{-0.75, 1200.5}), text);
        }
    }

    void faultsNameTheirPlaceAndCure() {
        CHECK_MENTIONS(refusalOf([] { levelsInFile("empty-cell.csv"); }), "empty-cell.csv, line 2", "'level'",
                       "data.missing");
        CHECK_MENTIONS(refusalOf([] { levelsInFile("text-cell.csv"); }), "line 3", "'n/a'", "data.missing");
        CHECK_MENTIONS(refusalOf([] { levelsInFile("other-column.csv"); }), "'level'", "'day' and 'height'");
        CHECK_MENTIONS(refusalOf([] { levelsInFile("absent.csv"); }), "absent.csv", "no such file");
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n1,0.5\n2,0,75\n3,1\n"); }), "line 3", "3 cells");
        CHECK_MENTIONS(refusalOf([] { levelsIn("day;level\n1;0.5\n2;0,75\n"); }), "line 3", "decimal comma");
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n1,2\n\"2,3\n3,4\n"); }), "line 3", "never closed");
        CHECK_MENTIONS(refusalOf([] { levelsIn("Level,LEVEL\n1,2\n"); }), "column 1 and column 2");
        CHECK_MENTIONS(refusalOf([] { levelsIn("1,2\n3,4\n"); }), "no header row");
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n"); }), "no rows");
        CHECK_MENTIONS(refusalOf([] { levelsIn("level\n1\n\"\"\n3\n"); }), "line 3", "empty");
        CHECK_MENTIONS(refusalOf([] { levelsIn("level\n1\n2\n", {"run.rounds=3"}); }), "run.rounds", "2 rows");
    }

    void anAmbiguousMarkIsNeverGuessed() {
        const std::string text = "day;level\n1;1,200\n2;3,450\n";
        CHECK_MENTIONS(refusalOf([&] { levelsIn(text); }), "line 2", "1200 or 1.2", "data.decimal");
        QCOMPARE(levelsIn(text, {"data.decimal=comma"}), (Numbers{1.2, 3.45}));
        QCOMPARE(levelsIn(text, {"data.decimal=point"}), (Numbers{1200, 3450}));
        QCOMPARE(levelsIn("other;level\n0,5;1.200\n1;3.450\n"), (Numbers{1200, 3450}));
        QCOMPARE(levelsIn("day,level\n1,1.200\n2,3.450\n"), (Numbers{1.2, 3.45}));
    }

    void gapsAreFilledOnlyOnRequest() {
        const std::string text = "day,level\n1,2\n2,\n3,NaN\n4,8\n5,\n";
        QCOMPARE(levelsIn(text, {"data.missing=previous"}), (Numbers{2, 2, 2, 8, 8}));
        QCOMPARE(levelsIn(text, {"data.missing=interpolate"}), (Numbers{2, 4, 6, 8, 8}));
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n1,\n2,3\n", {"data.missing=previous"}); }), "line 2",
                       "no previous");
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n1,3\n2,4 m\n", {"data.missing=previous"}); }), "line 3",
                       "'4 m'");
    }

    void aBlankLineInALoneColumnIsReported() {
        Scenario scenario = gameOf("level*x");
        scenario.data.table = std::make_shared<const DataFile>("table.csv", "level\n\n1\n\n3\n\n");
        CHECK_MENTIONS(bindScenario(scenario).warnings.at(0), "table.csv, line 4", "skipped");
    }

    void aHeaderThatIsNoNameGetsOne() {
        QCOMPARE(levelsIn("t,Sea temp (°C)\n1,20\n", {"data.columns.level= sea TEMP (°C)"}), (Numbers{20}));
    }
};

QTEST_APPLESS_MAIN(DataTest)
#include "data_test.moc"
