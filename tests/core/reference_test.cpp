#include <sstream>

#include "core/measures/tables.h"
#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// Counts exactly, points to 1e-7, sums to 1e-5, and V to 1 %, because a supremum is found numerically.
QString disagreement(const std::string& column, const std::string& actual, const std::string& expected) {
    const auto among = [&](std::initializer_list<const char*> columns) {
        return std::ranges::count(columns, column) > 0;
    };
    if (among({"learner", "t", "iterations", "gradient_calls", "status"}) || actual.empty() || expected.empty()) {
        return actual == expected ? QString() : QString::fromStdString("'" + actual + "' is not '" + expected + "'");
    }
    const double got = QString::fromStdString(actual).toDouble();
    const double wanted = QString::fromStdString(expected).toDouble();
    if (among({"x1", "x2", "y1", "y2", "loss", "phi"})) return differenceOf(got, wanted, 0, 1e-7);
    if (among({"v_x", "v_y", "regret_bound"})) return differenceOf(got, wanted, 0.01, 1e-9);
    return differenceOf(got, wanted, 1e-5, 1e-12);
}

std::string tableOf(const Scenario& scenario, int threads) {
    std::ostringstream table;
    writeRoundsCsv(simulate(scenario, {{}, threads}), table);
    return table.str();
}

}  // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void tablesAgree_data() {
        QTest::addColumn<QString>("name");
        for (const std::string& name : referenceNames()) QTest::newRow(name.c_str()) << name.c_str();
    }

    void tablesAgree() {
        QFETCH(QString, name);
        const std::string table = tableOf(reference(name.toStdString()), 0);
        const std::string right = contentsOf(dataPath("reference/" + name.toStdString() + ".csv"));
        const std::vector<Row> rows = rowsOf(table);
        const std::vector<Row> expected = rowsOf(right);
        QCOMPARE(table.substr(0, table.find('\n')), right.substr(0, right.find_first_of("\r\n")));
        QCOMPARE(rows.size(), expected.size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (const auto& [column, value] : expected[i]) {
                const QString fault = disagreement(column, rows[i].at(column), value);
                QVERIFY2(fault.isEmpty(), qPrintable(QString("line %1, %2: %3").arg(i + 2).arg(column.c_str(), fault)));
            }
        }
    }

    void theNumberOfThreadsChangesNoDigit() {
        const Scenario scenario = reference("pacific", {"run.rounds=600", "learner.sigma=0.1"});
        QCOMPARE(tableOf(scenario, 1), tableOf(scenario, 5));
    }
};

QTEST_APPLESS_MAIN(ReferenceTest)
#include "reference_test.moc"
