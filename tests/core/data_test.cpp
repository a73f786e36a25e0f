#include "core/data/column_reader.h"
#include "core/data/data_file.h"
#include "core/data/dates.h"
#include "core/document/lesson.h"
#include "core/document/saving.h"
#include "core/problem/kinds.h"
#include "core/scenario/binding.h"
#include "core/scenario/data_settings.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/pins.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

Numbers levelsOf(const Scenario& scenario) {
    return *bindScenario(scenario).formula.columns.at("level");
}

Numbers levelsInFile(const std::string& name, Words assignments = {}) {
    assignments.push_back("data.file=" + dataPath("tables/" + name).string());
    return levelsOf(gameOf("level*x", assignments));
}

Scenario withTable(const std::string& bytes, const std::vector<std::string>& assignments = {},
                   const std::string& f = "level*x") {
    Scenario scenario = gameOf(f, assignments);
    scenario.data.table = std::make_shared<const DataFile>("table.csv", decodeText(bytes).value_or(""));
    return scenario;
}

Numbers levelsIn(const std::string& bytes, const std::vector<std::string>& assignments = {}) {
    return levelsOf(withTable(bytes, assignments));
}

std::string warningsOf(const std::string& bytes) {
    return listOf(bindScenario(withTable(bytes)).warnings);
}

/// What a refusal says, or else the numbers, so that a failure shows either.
std::string outcomeOf(const Scenario& scenario) {
    std::string numbers;
    const std::string refusal = refusalOf([&] {
        for (const auto& column : bindScenario(scenario).formula.columns) {
            for (const double value : *column.second) numbers += exactText(value) + " ";
        }
    });
    return numbers + refusal;
}

std::string outcomeOf(const std::string& bytes, const std::string& f = "level*x") {
    return outcomeOf(withTable(bytes, {}, f));
}

/// The outcome under each interpretation of the refusal. A star marks that of the first release.
std::string readingsOf(const Scenario& scenario) {
    std::string outcomes;
    try {
        bindScenario(scenario);
    } catch (const InputError& error) {
        for (const Interpretation& reading : error.interpretations()) {
            Scenario settled = scenario;
            for (const std::string& assignment : reading.assignments) applyAssignment(settled, assignment);
            outcomes += (reading.ofFirstRelease ? "*[" : "[") + outcomeOf(settled) + "]";
        }
    }
    return outcomes;
}

std::string readingsOf(const std::string& bytes) {
    return readingsOf(withTable(bytes));
}

std::string datesOf(const Scenario& scenario) {
    const auto dates = bindScenario(scenario).dates;
    return dates ? datesText(*dates) : "";
}

std::string caseText(const std::string& name) {
    return contentsOf(dataPath("tables/" + name));
}

}  // namespace

class DataTest : public QObject {
    Q_OBJECT

private slots:
    void everyProgramsFileReadsTheSame() {
        for (const char* name :
             {"clean.csv", "excel-utf8.csv", "semicolons.csv", "excel-unicode-text.txt", "title-and-empty-rows.csv",
              "quotes-and-case.csv", "numpy-savetxt.txt", "newest-first.csv", "years-across.csv", "two-tables.csv",
              "dash-for-a-unit.csv", "plain-quoting.csv"}) {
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

    void programsLayoutsReadTheSame_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const std::string& text) {
            QTest::newRow(name) << QByteArray(text.c_str());
        };
        row("R write.table", "\"day\" \"level\"\n\"1\" 1 -0.75\n\"2\" 2 1200.5\n");
        row("R write.table, one column", "\"level\"\n\"1\" -0.75\n\"2\" 1200.5\n");
        row("R write.table, tabs", "\"level\"\t\"note\"\n\"a\"\t-0.75\t\"x\"\n\"b\"\t1200.5\t\"y\"\n");
        row("R escaped quotes", "\"note\" \"level\"\n\"a \\\"b\\\" c\" -0.75\n\"d\" 1200.5\n");
        row("R write.csv2", "\"\";\"day\";\"level\"\n\"1\";1;-0,75\n\"2\";2;1200,5\n");
        row("a printed data frame", "   day    level\n0    1    -0.75\n1    2  1200.50\n\n[2 rows x 2 columns]\n");
        row("pandas, two header rows",
            "Price,Level,High\nTicker,ABC,ABC\nDate,,\n2024-01-02,-0.75,3\n2024-01-03,1200.5,4\n");
        row("Markdown", "| day | level |\n|----:|------:|\n| 1 | -0.75 |\n| 2 | 1200.5 |\n");
        row("psql", " day | level\n-----+--------\n   1 |  -0.75\n   2 | 1200.5\n(2 rows)\n");
        row("MySQL",
            "+-----+--------+\n| day | level  |\n+-----+--------+\n| 1 | -0.75 |\n| 2 | 1200.5 |\n+-----+--------+\n");
        row("units", "day,level\n,m\n1,-0.75\n2,1200.5\n");
        row("no units", "day,level\n-,-\n1,-0.75\n2,1200.5\n");
        row("a fence", "```csv\nlevel,day\n-0.75,1\n1200.5,2\n```\n");
        row("units in brackets", "level\n[m]\n-0.75\n1200.5\n");
        row("a title that names the column", "Level,metres\nday,level\n1,-0.75\n2,1200.5\n");
        row("a padded title", "Level;;\n;;\n;day;level\n;1;-0,75\n;2;1200,5\n;;\n");
        row("settings above", "rate,10\ngain,2\nspan,5\nday,level\n1,-0.75\n2,1200.5\n");
        row("a long preamble", replaced(std::string(400, '.'), ".", "# about it\n") + "day,level\n1,-0.75\n2,1200.5\n");
        row("a total", "name,level\nAnn,-0.75\nBob,1200.5\nTotal,1199.75\n");
        row("notes below", "day,level\n1,-0.75\n2,1200.5\nMean,599.875\n\nSource: NOAA, 2020\nProvisional\n");
        row("a note below one column", "level\n-0.75\n1200.5\n\nExported 3 March\n");
        row("two files joined", "\uFEFFday,level\n1,-0.75\n\uFEFFday,level\n2,1200.5\n");
        row("comments", "#day,level\n1,-0.75\n#9,9\n#remark\n2,1200.5\n# end\n");
        row("a remark after a row", "# day level\n1 -0.75 # first\n2 1200.5\n");
        row("MATLAB's comment mark", "% day level\n1 -0.75\n2 1200.5\n");
        row("names with #", "name,level\n#7,-0.75\nBob,1200.5\n");
        row("single quotes", "'place','level'\n'Pier, north','-0.75'\n'tis,1200.5\n");
        row("curly quotes", "“place”,“level”\n“Pier, north”,-0.75\nx,“1,200.5”\n");
        row("a Windows path", "file,level\n\"C:\\a\\\",-0.75\n\"C:\\b\\\",1200.5\n");
        row("Python's doubled returns", "day,level\r\r\n1,-0.75\r\r\n2,1200.5\r\r\n");
        row("a mark before a stray byte", "\uFEFFlevel,note\n-0.75,\xE9\n1200.5,a\n");
        row("tabs that align", "day\t\tlevel\n1\t-0.75\n2\t\t1200.5\n");
    }

    void programsLayoutsReadTheSame() {
        QFETCH(QByteArray, text);
        QCOMPARE(outcomeOf(text.toStdString()).c_str(), "-0.75 1200.5 ");
    }

    void formattedNumbersKeepTheirValue() {
        const std::map<std::string, std::string> cells = {{"$1,200.50", "1200.5"},
                                                          {"-$0.75", "-0.75"},
                                                          {"$ (1,200.50)", "-1200.5"},
                                                          {"($0.75)", "-0.75"},
                                                          {"1.200,50\u00A0€", "1200.5"},
                                                          {"CHF 1’200.50", "1200.5"},
                                                          {"0,75-", "-0.75"},
                                                          {"12.5%", "0.125"},
                                                          {"0,7 %", "0.007"},
                                                          {"12,34,567.5", "1234567.5"},
                                                          {"1.234.567", "1234567"},
                                                          {"1\u202F200,5", "1200.5"},
                                                          {"7.5D-01", "0.75"},
                                                          {"7,5E-01", "0.75"},
                                                          {"7.5×10⁻¹", "0.75"},
                                                          {"1.2005 x 10^3", "1200.5"},
                                                          {"10^10", "10000000000"},
                                                          {"=\"0.75\"", "0.75"},
                                                          {"'0.75", "0.75"},
                                                          {"np.float64(0.75)", "0.75"},
                                                          {"[0.75]", "0.75"},
                                                          {"tensor(0.7500, grad_fn=<AddBackward0>)", "0.75"},
                                                          {"TRUE", "1"},
                                                          {"‑0.75", "-0.75"},
                                                          {"5.", "5"},
                                                          {"－０．７５", "-0.75"}};
        for (const auto& [cell, value] : cells)
            QCOMPARE(outcomeOf("day\tlevel\n1\t" + cell + "\n").c_str(), (value + " ").c_str());
        for (const std::string cell : {"1,20,0.5", "12 34", "01.02.2024", "2024-01-02", "12:30", "1/2", "<0.5", "--1",
                                       "-1-", "5k", "inf", "1e999", "(1,5)", "[1,5]", "0x10", "1 2 300", "3-4"})
            CHECK_MENTIONS(outcomeOf("day\tlevel\n1\t" + cell + "\n"), "line 2", "is not a number");
    }

    void whatWasSkippedOrConvertedIsReported() {
        CHECK_MENTIONS(warningsOf("day,level\nd,m\n1,2\n2,3\n\nTotal,5\n"), "line 2: 'd,m' was taken for units",
                       "line 6: 'Total,5' was taken for a total");
        CHECK_MENTIONS(warningsOf("lat,lon\n1,2\n\nday,level,wind\n1,3,4\n"), "line 2: '1,2' stands above the table");
        CHECK_MENTIONS(warningsOf(caseText("two-tables.csv")), "line 9", "another table", "data.header to 9");
        CHECK_MENTIONS(warningsOf("year,level\n2002,2\n2001,1\n2003,3\n"), "sorted by 'year'");
        CHECK_MENTIONS(warningsOf("day,level\n1,2\n#2,3\n3,4\n"), "line 3", "starts with #");
        CHECK_MENTIONS(warningsOf("day,level\n1,2%\n"), "divided by 100");
        CHECK_MENTIONS(warningsOf("day,level\n1,2\nday,level\n1,3\n"), "line 3", "repeated");
        QCOMPARE(warningsOf("Title\n\nday,level\n1,2\n\n2,3\n,\n"), "");
    }

    void aFaultyRowIsNeverTakenForANote() {
        CHECK_MENTIONS(outcomeOf("name,level\nAnn,unknown\nBob,3\n"), "line 2", "'unknown'");
        CHECK_MENTIONS(outcomeOf("day,level\n,n/a\n2,3\n"), "line 2", "'n/a'");
        CHECK_MENTIONS(outcomeOf("name,level\nAnn Lee,1\n\nBob Ray,\n"), "line 4", "empty");
        CHECK_MENTIONS(outcomeOf("name,level\nAnn Lee,1\nBob Ray\n"), "line 3", "empty");
        CHECK_MENTIONS(outcomeOf("level,day\n1,1\nnot measured,2\n"), "line 3", "'not measured'");
        CHECK_MENTIONS(outcomeOf("level\n1\n2\nnot measured\n"), "line 4", "'not measured'");
        CHECK_MENTIONS(outcomeOf("level,day\n1,1\n#DIV/0!,2\n3,3\n"), "line 3", "'#DIV/0!'");
        CHECK_MENTIONS(outcomeOf("level,day\n1,1\n####,2\n3,3\n"), "line 3", "'####'");
        CHECK_MENTIONS(outcomeOf("level\n1\n----\n1\n"), "line 3");
        CHECK_MENTIONS(outcomeOf("name,level\nAnn,1\nBob,\nlevel,2\nCy,3\n"), "line 3", "empty");
        QCOMPARE(outcomeOf("firm,level\n3M,1\n7-Eleven,2\nBest Buy,3\n").c_str(), "1 2 3 ");
        QCOMPARE(outcomeOf("note,day,level\n,1,1\n#4,2,2\nhigh tide,3,3\n").c_str(), "1 2 3 ");
        CHECK_MENTIONS(outcomeOf("firm,level\nAcme,n/a\n3M,2\n"), "line 2", "'n/a'");
        QCOMPARE(outcomeOf("day,level,2020\n1,1,low\n2,2,level\n# a remark\n3,3,low\n").c_str(), "1 2 3 ");
        QCOMPARE(outcomeOf("chromosome,level\n21,1\n22,2\nX,3\n").c_str(), "1 2 3 ");
    }

    void whatCouldBeMisreadIsRefused() {
        CHECK_MENTIONS(outcomeOf("place,level\n\"north,1\n\"south,2\neast,3\n"), "line 2", "never closed");
        CHECK_MENTIONS(outcomeOf("level,note\n1,200.5,\n3,\n"), "line 2", "'1,200.5' may be one number");
        CHECK_MENTIONS(outcomeOf("day,level\n1,0,75\n2,1,5\n"), "line 2", "3 cells");
        CHECK_MENTIONS(outcomeOf("\"name\",\"level\"\n\"a\",0,75\n\"b\",1,5\n"), "line 2", "3 cells");
        CHECK_MENTIONS(outcomeOf("day;level\n1;950\n2;1.200\n"), "line 3", "1.2 or 1200");
        CHECK_MENTIONS(outcomeOf("month;level\n10.2024;1,200\n"), "1200 or 1.2");
        CHECK_MENTIONS(outcomeOf("day,level\n1,5%\n2,7\n"), "line 3", "different units");
        CHECK_MENTIONS(outcomeOf("day,level\n1,$5\n2,€7\n"), "line 3", "different units");
        CHECK_MENTIONS(outcomeOf("name,least,most\nlevel,0.5,0.7\n"), "data.direction");
        CHECK_MENTIONS(outcomeOf("day,level (m)\n1,2\n"), "'level (m)'", "data.columns");
    }

    void columnsWithNoHeaderAreNumbered() {
        for (const char* text : {"1.0e+00 7.5e-01\n2.0e+00 -1.5e+00\n", "1,0.75\n2,-1.5\n", "1;0,75\n2;-1,5\n",
                                 "2024-01-02 00:00,0.75\n2024-01-03 00:00,-1.5\n", "Mon,0.75\nTue,-1.5\n"})
            QCOMPARE(outcomeOf(text, "column2*x").c_str(), "0.75 -1.5 ");
        CHECK_MENTIONS(outcomeOf("0,75\n-1,5\n", "column1*x"), "decimal marks or separators");
        QCOMPARE(DataFile("", ",0,1\n0,0.5,2\n1,1.5,3\n").layout({}).headers, (Words{"", "0", "1"}));
        QCOMPARE(DataFile("", "day,2019\n1,0.5\n2,1.5\n").layout({}).headers, (Words{"day", "2019"}));
        QCOMPARE(DataFile("", "day,level\nd,m\n1,0.5\n").layout({}).headers, (Words{"day", "level"}));
        QCOMPARE(DataFile("", "Station,North\nday,level\n1,0.5\n").layout({}).headers, (Words{"day", "level"}));
    }

    void rowsAndColumnsPastTheLimitsAreRefused() {
        const std::string tall = "level\n" + replaced(std::string(1'000'001, '.'), ".", "1\n");
        CHECK_MENTIONS(outcomeOf(tall), "run.rounds", "limit of 1,000,000 rounds");
        CHECK_MENTIONS(outcomeOf("day,level\n1,2\n3,4" + std::string(100'000, ',') + "\n"), "limit of 100,000 columns");
        const DataFile file("", "level\n0\nNA\nNA\n3\nwrong\n");
        QCOMPARE(*readColumns(file, file.layout({}), {0}, {Missing::Interpolate}, 2)[0].values, (Numbers{0, 1}));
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
        QCOMPARE(levelsIn("level\n1e308\n#WERT!\n-1e308\n", {"data.missing=interpolate"}), (Numbers{1e308, 0, -1e308}));
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n1,\n2,3\n", {"data.missing=previous"}); }), "line 2",
                       "no previous");
        CHECK_MENTIONS(refusalOf([] { levelsIn("day,level\n1,3\n2,4 m\n", {"data.missing=previous"}); }), "line 3",
                       "'4 m'");
    }

    void publishersGapsAreNoNumbers() {
        for (const char* name : {"nines.csv", "stars.csv", "gap-in-one-column.csv"}) {
            CHECK_MENTIONS(refusalOf([&] { levelsInFile(name); }), "line 4", "data.missing");
            QVERIFY2(levelsInFile(name, {"data.missing=interpolate"}) == (Numbers{4, 5, 5.5, 6, 7}), name);
        }
        QCOMPARE(readingsOf(caseText("nines.csv")), "[4 5 5.5 6 7 ][4 5 5 6 7 ]*[4 5 -9999 6 7 ]");
        QCOMPARE(readingsOf(caseText("gap-in-one-column.csv")), "[4 5 5.5 6 7 ][4 5 5 6 7 ]*[4 5 6 7 ]");
        for (const std::string marker : {"-99.99", "999.9", "9999", "-999.0"})
            CHECK_MENTIONS(outcomeOf("day,level\n1,0\n2," + marker + "\n3,300\n"), "line 3", "data.missing_values");
        QCOMPARE(outcomeOf("level\n1010\n999\n1012\n"), "1010 999 1012 ");
        QCOMPARE(outcomeOf("level\n25\n9.99\n30\n"), "25 9.99 30 ");
        QCOMPARE(outcomeOf("level\n-120\n-99\n80\n"), "-120 -99 80 ");
        QCOMPARE(outcomeOf("level\r\r\n1\r\r\n5\r\r\n\r\n"), "1 5 ");
        QCOMPARE(levelsIn("day;level\n1;2\n2;-1,0\n3;M\n4;8\n5;9999\n",
                          {"data.missing_values=-1,M", "data.missing=interpolate"}),
                 (Numbers{2, 4, 6, 8, 9999}));
        CHECK_MENTIONS(refusalOf([] { levelsIn("level\n1\n", {"data.missing=drop"}); }), "data.missing",
                       "\"interpolate\"");
    }

    void rowsPlayOldestFirst_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("dates");
        const auto row = [](const char* header, const char* third, const char* second, const char* first,
                            const char* dates) {
            QTest::newRow(third) << QString("%1;level\n%2;3\n%3;2\n%4;1\n").arg(header, third, second, first) << dates;
        };
        const char* days = "2023-12-31, 2024-01-02, 2024-02-01";
        row("when", "2024/2/1", "2024/1/2", "2023/12/31", days);
        row("when", "01.02.2024", "02.01.2024", "31.12.2023", days);
        row("when", "01/02/2024", "02/01/2024", "31/12/2023", days);
        row("when", "2/1/2024", "1/2/2024", "12/31/2023", days);
        row("when", "Feb 1, 2024", "Tue, Jan 2nd 2024", "31-DEC-2023", days);
        row("when", "1. Februar 2024", "2 janv. 2024", "31 de diciembre de 2023", days);
        row("date", "20240201", "20240102", "20231231", days);
        row("timestamp", "1706745600", "1704153600", "1703980800", days);
        row("Year;Month;Day", "2024;2;1", "2024;1;2", "2023;12;31", days);
        row("year;month", "2024;Feb", "2024;Jan", "2023;Dec", "2023-12, 2024-01, 2024-02");
        row("when", "2024Q2", "2024-Q1", "Q4 2023", "2023-Q4, 2024-Q1, 2024-Q2");
        row("year", "2010", "2000*", "1950", "1950, 2000, 2010");
        row("fiscal year", "2003-04", "2002-03", "2001-02", "2001, 2002, 2003");
        row("when", "2024-W02", "2024-W01", "2023-W52", "2023-12-25, 2024-01-01, 2024-01-08");
        row("date;time", "2024-01-02;1:00 PM", "2024-01-02;12:30 PM", "2024-01-02;12:45 AM",
            "2024-01-02 00:45, 2024-01-02 12:30, 2024-01-02 13:00");
        row("when", "2023-10-29T02:10:00+01:00", "2023-10-29T02:50:00+02:00", "2023-10-29T02:40:00+02:00",
            "2023-10-29 02:40, 2023-10-29 02:50, 2023-10-29 02:10");
        row("when", "1/15/01", "1/15/00", "1/15/99", "");           // the century is unknown
        row("when", "03/01/2024", "02/01/2024", "01/01/2024", "");  // days or months
        row("year", "2024.21", "2024.12", "2024.04", "");
    }

    void rowsPlayOldestFirst() {
        QFETCH(QString, text);
        QFETCH(QString, dates);
        QCOMPARE(outcomeOf(text.toStdString()), "1 2 3 ");
        QCOMPARE(datesOf(withTable(text.toStdString())), dates.toStdString());
        QCOMPARE(levelsIn(text.toStdString(), {"data.order=file"}), (Numbers{3, 2, 1}));
    }

    void onlyTimesMoveRows() {
        QCOMPARE(outcomeOf("cost per year,level\n2100,1\n1900,2\n1500,4\n"), "1 2 4 ");
        QCOMPARE(outcomeOf("2100 1\n1900 2\n1850 4\n", "column2*x"), "1 2 4 ");
        QCOMPARE(outcomeOf("day,level\n3,1\n2,2\n1,4\n"), "1 2 4 ");
        QCOMPARE(levelsIn("level\n1\n\n4\n", {"data.order=reverse", "data.missing=previous"}), (Numbers{4, 4, 1}));
        QCOMPARE(outcomeOf("year,month,level\n2024,1,3\n2024,2,4\n2023,11,1\n2023,12,2\n"), "1 2 3 4 ");
        QCOMPARE(levelsIn("year,level\n2003,4\n2002,\n2001,1\n", {"data.missing=previous"}), (Numbers{1, 1, 4}));
        QCOMPARE(readingsOf("year,month,level\n2024,11,1\n2024,12,2\n2024,1,4\n"), "[4 1 2 ]*[1 2 4 ]");
        QCOMPARE(readingsOf("date,level\n02/03/2024,1\n01/05/2024,2\n04/04/2024,4\n03/01/2024,8\n"),
                 "[8 1 4 2 ][2 1 8 4 ]*[1 2 4 8 ]");
        CHECK_MENTIONS(outcomeOf("year,level\n2001,1\n2002,2\nSubtotal,3\n2003,4\n2004,5\n"), "line 4", "no date");
    }

    void stackedSeriesAreToldApart() {
        CHECK_MENTIONS(refusalOf([] { levelsInFile("two-series.csv"); }), "'station'", "data.rows");
        QCOMPARE(readingsOf(caseText("two-series.csv")),
                 "[8 9 7 ][0.75 -1.5 0.002 1200.5 ]*[8 9 7 0.75 -1.5 0.002 1200.5 ]");
        QCOMPARE(levelsInFile("two-series.csv", {R"(data.rows={ Station = "south" })"}),
                 (Numbers{0.75, -1.5, 0.002, 1200.5}));
        CHECK_MENTIONS(refusalOf([] { levelsInFile("two-series.csv", {"data.rows.station=east"}); }), "'east'",
                       "'north' or 'south'");
        QCOMPARE(readingsOf("date,id,level\n2024-01,7,1\n2024-01,8,2\n2024-02,7,3\n2024-02,8,4\n"),
                 "[1 3 ][2 4 ]*[1 2 3 4 ]");
        QCOMPARE(readingsOf("step,run,level\n1,a,1\n2,a,2\n1,b,3\n2,b,4\n"), "[1 2 ][3 4 ]*[1 2 3 4 ]");
        QCOMPARE(readingsOf("year,level\n2001,1\n2002,2\n2001,3\n2002,4\n"), "[1 3 2 4 ]*[1 2 3 4 ]");
        for (const char* text : {"year,month,level\n2001,1,1\n2001,2,2\n2002,1,3\n2002,2,4\n",
                                 "year,name,level\n2001,May,1\n2001,June,2\n2002,May,3\n2002,June,4\n",
                                 "month,day,level\n5,1,1\n5,2,2\n6,1,3\n6,2,4\n",
                                 "date,note,level\n2024-01-01,a,1\n2024-01-01,b,2\n2024-01-02,c,3\n2024-01-03,d,4\n"})
            QCOMPARE(outcomeOf(text), "1 2 3 4 ");
    }

    void aSentenceIsNoHeader() {
        CHECK_MENTIONS(refusalOf([] { levelsInFile("prose-above.txt"); }), "line 1", "a sentence is no header",
                       "data.columns");
        QCOMPARE(levelsInFile("prose-above.txt", {"data.columns.level=column4"}), (Numbers{0.75, -1.5, 0.002, 1200.5}));
        QCOMPARE(datesOf(withTable(caseText("prose-above.txt"), {}, "column4*x")),
                 "2024-01, 2024-02, 2024-03, 2024-04");
        QCOMPARE(readingsOf(caseText("prose-above.txt")), "*[1 2 3 4 ]");
        QCOMPARE(outcomeOf(caseText("clean.csv"), "column2*x"), "0.75 -1.5 0.002 1200.5 ");
        QCOMPARE(outcomeOf("a,a\n1,2\n", "column2*x"), "2 ");
    }

    void aSecondTableIsNotJoinedOn() {
        QCOMPARE(levelsInFile("two-tables.csv", {"data.header=9"}), (Numbers{3.5, 4.5}));
        for (const char* below :
             {"\nyear,flow\n1,7\n", "Yearly\nday,level\n1,7\n", ",\nTable 2,\n,\nday,level,flow\n1,7,8\n"})
            QCOMPARE(outcomeOf(std::string("day,level\n1,4\n2,5\n") + below), "4 5 ");
        QCOMPARE(readingsOf("day,level\n1,4\n2,5\n\nday,level\n3,7\n"), "*[4 5 7 ][4 5 ]");
        QCOMPARE(readingsOf("1,2\nday,level\n3,4\n"), "*[4 ]");
        CHECK_MENTIONS(outcomeOf("name,level\nAnn,1\n\nBob,unknown\nCy,3\n"), "line 4", "'unknown'");
        CHECK_MENTIONS(refusalOf([] { levelsInFile("clean.csv", {"data.header=90"}); }), "line 90", "data.header");
    }

    void aSeriesMayRunAcross() {
        const std::string text = caseText("years-across.csv");
        QCOMPARE(outcomeOf(text, "flow*x + level"), "8 9 7 6 0.75 -1.5 0.002 1200.5 ");
        QCOMPARE(datesOf(withTable(text)), "2001, 2002, 2003, 2004");
        QCOMPARE(levelsIn(text, {"data.columns.level=2002"}), (Numbers{9, -1.5}));
        QCOMPARE(outcomeOf("day,1,2\nlevel,0.5,0.7\n"), "0.5 0.7 ");
        QCOMPARE(outcomeOf("name;2003;2002;2001;Total\nlevel;0,5;2;4;6,5\n"), "4 2 0.5 ");
        QCOMPARE(levelsIn("land,kind,2001,2002,\nA,level,1,2,\nB,level,3,4,\n", {"data.rows.land=B"}), (Numbers{3, 4}));
        QCOMPARE(levelsIn("name,least,most\nlevel,0.5,0.7\n", {"data.direction=across"}), (Numbers{0.5, 0.7}));
        CHECK_MENTIONS(outcomeOf("name,2001,2002,2003\nflow,1,2,3\nlevel,1,..,3\n"), "line 3", "column 3",
                       "data.missing");
    }

    void guessesAreRefusedWithTheirReadings() {
        CHECK_MENTIONS(refusalOf([] { levelsInFile("point-or-thousands.txt"); }), "line 3", "data.decimal");
        QCOMPARE(readingsOf(caseText("point-or-thousands.txt")), "*[950 1.2 875 1.34 ][950 1200 875 1340 ]");
        QCOMPARE(readingsOf("level\n12\n1.200\n"), "*[12 1.2 ][12 1200 ]");
        CHECK_MENTIONS(refusalOf([] { levelsInFile("sum-below.csv"); }), "line 7", "a sum of the lines above",
                       "data.sum_row");
        QCOMPARE(readingsOf(caseText("sum-below.csv")), "[4.5 5.25 6.5 7.75 3.5 ]*[4.5 5.25 6.5 7.75 3.5 27.5 ]");
        QCOMPARE(readingsOf("year,level\n2003,4\n2002,2\n2001,1\n,7\n"), "[1 2 4 ]*[7 1 2 4 ]");
        QCOMPARE(readingsOf("land,level,flow\nA,1,1\nB,2,1\nC,6,3\nWorld,3,5\n"), "[1 2 6 ]*[1 2 6 3 ]");
        QCOMPARE(outcomeOf("day,level\n1,1\n2,2\n3,3\n4,6\n"), "1 2 3 6 ");
        QCOMPARE(levelsInFile("clean.csv", {"data.sum_row=drop"}).size(), 4U);
        QCOMPARE(readingsOf(withTable("day,level\n1,1\n2,(3)\n3,2\n", {"data.missing=previous"})),
                 "*[1 -3 2 ][1 1 2 ]");
    }

    void aParameterNeverHidesAColumn() {
        for (const char* hider : {"params.level={ value = 2 }", "game.where.level=2t"}) {
            const Scenario scenario = withTable("day,Level\n1,4\n2,5\n", {hider});
            CHECK_MENTIONS(outcomeOf(scenario), "'level' is both", "data.columns");
            QCOMPARE(readingsOf(scenario), "[4 5 ]*[]");
        }
        QCOMPARE(levelsIn("day,level\n1,4\n", {"params.day={ value = 2 }"}), (Numbers{4}));
    }

    void bytesThatAreNoUnicodeAskOnlyWhereTheyMatter() {
        QCOMPARE(outcomeOf("\260C,level\n1,4\n"), "4 ");
        QCOMPARE(readingsOf(withTable("day,H\366he\n1,4\n", {"data.columns.level=HÖHE"})), "*[4 ]");
        QCOMPARE(readingsOf("day;level\n1;1\240200,5 \200\n"), "*[1200.5 ]");
        QCOMPARE(levelsIn("day,\301\340\353\n1,4\n", {"data.columns.level=бал", "data.encoding=windows-1251"}),
                 (Numbers{4}));
        CHECK_MENTIONS(refusalOf([] { gameOf("x", {"data.encoding=klingon"}); }), "data.encoding", "windows-1252");
    }

    void theKeysSurviveSavingStepsPinsAndExports() {
        const std::string file = "data.file=" + dataPath("tables/two-series.csv").string();
        Scenario scenario =
            gameOf("level*x", {file, "data.rows.station=south", "data.order=time", "data.header=1",
                               "data.missing_values=[-1.5, 'M']", "data.missing=previous", "data.sum_row=drop",
                               "data.direction=down", "data.date_format=day-first", "data.next_table=skip",
                               "data.blank_lines=skip", "data.brackets=gap", "data.encoding=latin1"});
        const std::string extras =
            "[[step]]\nset = { data.rows = { station = 'north' } }\npin = [{ data.order = 'reverse' }]\n";
        Scenario saved = parseScenario(scenarioText(scenario) + extras, "saved.toml");
        QVERIFY(saved.data.options == scenario.data.options);
        loadData(saved);
        Scenario exported = withDataInside(saved);
        carryOver(exported, saved);
        for (const Scenario& lesson : {saved, parseScenario(scenarioText(exported), "export.toml")}) {
            QCOMPARE(outcomeOf(lesson) + datesOf(lesson), "0.75 0.75 0.002 1200.5 2001, 2002, 2003, 2004");
            const Scenario step = stepScenario(lesson, 0);
            QCOMPARE(outcomeOf(step) + datesOf(step), "8 9 7 2001, 2002, 2003");
            QCOMPARE(outcomeOf(pinnedScenario(step, 0)) + datesOf(pinnedScenario(step, 0)), "7 9 8 2003, 2002, 2001");
        }
        applyAssignment(exported, "data.order=reverse");
        CHECK_MENTIONS(outcomeOf(exported), "data.order", "inline");

        Scenario training;
        applyAssignment(training, "training.data=thin-gap");
        Scenario other = training;
        training.data.options.rows = {{"kind", "a"}};
        other.data.options = scenario.data.options;
        applySettings(training, runDifference(training, other), "pin");
        QVERIFY(training.data.options == other.data.options);
    }

    void anOldPicturesTableIsReadAsItWas() {
        const std::map<std::string, std::string> asIn01 = {{"newest-first.csv", "1200.5 0.002 -1.5 0.75 "},
                                                           {"two-series.csv", "8 9 7 0.75 -1.5 0.002 1200.5 "},
                                                           {"nines.csv", "4 5 -9999 6 7 "},
                                                           {"gap-in-one-column.csv", "4 5 6 7 "},
                                                           {"sum-below.csv", "4.5 5.25 6.5 7.75 3.5 27.5 "}};
        for (const auto& [name, outcome] : asIn01) {
            Scenario scenario = withTable(caseText(name));
            keepFirstTableReading(scenario);
            QCOMPARE(outcomeOf(scenario), outcome);
        }
    }

    void manyColumnsAndTheirLabelsStayInStep() {
        const DataFile file("", "kind;a;b\n\"x \"\"1\"\"\";1.200;0,5\n# a remark\ny;3;2\nTotal;1.203;2,5\n");
        const TableLayout layout = file.layout({"kind"});
        const auto readings = file.columns(layout, {"B", "a"}, {});
        QCOMPARE(*readings.at(0).values, (Numbers{0.5, 2}));
        QCOMPARE(*readings.at(1).values, (Numbers{1200, 3}));
        const auto labels = file.cells(layout, "kind");
        QVERIFY(labels.size() == 2 && labels[0].text == "x \"1\"" && labels[1].line == 4);
    }

    void aTrainingTablesSkippedRowsAreReportedToo() {
        Scenario scenario;
        for (const char* assignment : {"training.data=table.csv", "training.label=kind", "training.batch=1"})
            applyAssignment(scenario, assignment);
        scenario.training.table = std::make_shared<const DataFile>("table.csv", "kind,a\nx,1\ny,2\nTotal,3\n");
        CHECK_MENTIONS(bindScenario(scenario).warnings.at(0), "line 4", "a total");
    }

    void aHeaderThatIsNoNameGetsOne() {
        QCOMPARE(levelsIn("t,Sea temp (°C)\n1,20\n", {"data.columns.level= sea TEMP (°C)"}), (Numbers{20}));
        QCOMPARE(levelsIn("t,\"ŁÓDŹ\n\"\"A\"\"\"\n1,20\n", {"data.columns.level=łódź \"a\""}), (Numbers{20}));
    }
};

QTEST_APPLESS_MAIN(DataTest)
#include "data_test.moc"
