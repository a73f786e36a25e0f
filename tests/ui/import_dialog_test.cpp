#include "ui/panels/files/import_dialog.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QTableWidget>
#include <QTemporaryDir>

#include "core/problem/kinds.h"
#include "core/scenario/binding.h"
#include "core/support/files.h"
#include "tests/support/support.h"
#include "ui/panels/widgets/look.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Numbers = std::vector<double>;

/// The dialog on a file of these bytes, worked by mouse and key events.
class Import {
public:
    explicit Import(const std::string& bytes) {
        const std::filesystem::path file = folder_.filePath("table.csv").toStdString();
        writeFile(file, bytes);
        dialog = new ImportDialog(file, &window_);
        QObject::connect(dialog, &ImportDialog::imported, [this](const Scenario& made) { scenario = made; });
        dialog->show();
        settle();
    }

    std::string textOf(const char* label) const { return dialog->findChild<QLabel*>(label)->text().toStdString(); }
    QTableWidget& table() const { return *dialog->findChild<QTableWidget*>(); }
    QAbstractButton& button(const char* name) const { return *dialog->findChild<QAbstractButton*>(name); }

    QStringList column(int index) const {
        QStringList cells = {table().horizontalHeaderItem(index)->text()};
        for (int row = 0; row < table().rowCount(); ++row) cells << table().item(row, index)->text();
        return cells;
    }

    void settle() const {
        if (!QTest::qWaitFor([this] { return textOf("importMessage") != "Reading…"; }, 60'000))
            throw std::runtime_error("waited in vain for the preview");
    }

    void click(const char* name) const { QTest::mouseClick(&button(name), Qt::LeftButton); }

    void clickHeader(int index) const {
        const QHeaderView& header = *table().horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionViewportPosition(index) + 20, 8});
        settle();
    }

    /// Walks the list with the arrow keys.
    void choose(const char* key, const QString& entry) const {
        auto* list = dialog->findChild<QComboBox*>(key);
        QTest::keyClick(list, Qt::Key_Home);
        for (int i = 0; i < list->count() && list->currentText() != entry; ++i) QTest::keyClick(list, Qt::Key_Down);
        settle();
    }

    void type(const char* key, const QString& text) const {
        auto* field = dialog->findChild<QLineEdit*>(key);
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        settle();
    }

    void answer(const QString& label) const {
        QCoreApplication::processEvents();  // lays the buttons out
        for (auto* button : dialog->findChildren<QAbstractButton*>("reading")) {
            if (button->text() != label || button->isHidden()) continue;
            QTest::mouseClick(button, Qt::LeftButton);
            return settle();
        }
        throw std::runtime_error("no button says " + label.toStdString());
    }

    Numbers tracked() const { return *bindScenario(scenario.value()).formula.columns.begin()->second; }

    QPointer<ImportDialog> dialog;
    std::optional<Scenario> scenario;

private:
    QTemporaryDir folder_;
    QWidget window_;
};

}  // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(lightTheme()); }

    void itShowsHowTheTableWasRead() {
        Import ui("Gauge\r\n\r\nday;place;Temp (\260C)\r\n1;Pier;0,75\r\n2;<b>Bay;1.200,5\r\nTotal;;1.201,25\r\n");
        CHECK_MENTIONS(ui.textOf("importMessage"), "Line 3", "not UTF-8");
        ui.answer("Read it as Windows-1252");
        QCOMPARE(ui.textOf("importEncoding"), "windows-1252");
        QCOMPARE(ui.textOf("importSeparator"), "Semicolon");
        QCOMPARE(ui.textOf("importDecimalMark"), "Comma");
        QCOMPARE(ui.textOf("importHeader"), "Line 3");
        QCOMPARE(ui.textOf("importSkipped"), "Lines 1 (title) and 6 (total or note)");
        QCOMPARE(ui.textOf("importRows"), "2");
        QCOMPARE(ui.table().verticalHeaderItem(0)->text(), "4");
        QCOMPARE(ui.column(1), (QStringList{"place", "Pier", "<b>Bay"}));
        QCOMPARE(ui.column(2), (QStringList{"Temp (°C)", "0.75", "1200.5"}));
        QCOMPARE(ui.table().currentColumn(), 2);  // the days only count the rows
        QTest::keyClick(&ui.table(), Qt::Key_Return);
        QCOMPARE(ui.tracked(), (Numbers{0.75, 1200.5}));
        QTRY_VERIFY(ui.dialog.isNull());
    }

    void aTableOfSamplesIsTrainedOn() {
        Import ui("name;a;b;kind\nRex;1,5;7;dog\nTom;2;9;cat\nKit;4;2;cat\n");
        ui.click("useToTrain");
        ui.settle();
        QVERIFY(ui.table().currentColumn() == 3 && ui.textOf("importDecimalMark") == "Comma");
        CHECK_MENTIONS(ui.textOf("importMessage"), "2 classes of 'kind'", "2 columns", "left out: 'name'");
        ui.clickHeader(2);
        CHECK_MENTIONS(ui.textOf("importMessage"), "3 classes of 'b'", "from 2 columns");
        ui.click("useColumn");
        QVERIFY(ui.scenario.value().trains() && ui.scenario->training.label == "b");
    }

    void aLabelBeyondTheColumnsShownIsFound() {
        std::string header;
        std::string pixels;
        for (int i = 0; i < 300; ++i) {
            header += "p" + std::to_string(i) + ",";
            pixels += "5,";
        }
        Import ui(header + "label\n" + pixels + "0\n" + pixels + "1\n");
        ui.click("useToTrain");
        ui.settle();
        CHECK_MENTIONS(ui.textOf("importMessage"), "2 classes of 'label'", "300 columns");
    }

    void aClickOrAnArrowChoosesTheColumn() {
        Import ui("a,name,b,c\n5,Ann,7,1\n3,Bob,,9\n4,Cy,9,2\n");
        ui.clickHeader(1);
        CHECK_MENTIONS(ui.textOf("importMessage"), "Line 2", "'Ann' is not a number");
        QVERIFY(!ui.button("useColumn").isEnabled());
        QTest::keyClick(&ui.table(), Qt::Key_Right);
        ui.settle();
        CHECK_MENTIONS(ui.textOf("importMessage"), "filled in (1 of 3)");
        QCOMPARE(ui.column(2), (QStringList{"b", "7", "8 (filled in)", "9"}));
        ui.click("useColumn");
        QCOMPARE(ui.tracked(), (Numbers{7, 8, 9}));
    }

    void aDoubtfulMarkIsAskedFor() {
        Import ui("day;level\n1;1,200\n2;3,450\n");
        CHECK_MENTIONS(ui.textOf("importMessage"), "1200 or 1.2", "“Decimal mark”");
        QTest::keyClick(&ui.table(), Qt::Key_Return);
        QVERIFY(!ui.scenario && ui.dialog->isVisible());
        ui.answer("It is 1.2");
        QCOMPARE(ui.dialog->findChild<QComboBox*>("data.decimal")->currentText(), "Comma");
        QCOMPARE(ui.column(1), (QStringList{"level", "1.2", "3.45"}));
        ui.choose("data.decimal", "Point");
        ui.click("useColumn");
        QCOMPARE(ui.tracked(), (Numbers{1200, 3450}));
    }

    void aSeriesIsChosenOrderedAndFilledIn() {
        Import ui("s,year,level\nnorth,2002,8\nnorth,2001,9\nsouth,2003,6\nsouth,2002,-9999\nsouth,2001,2\n");
        CHECK_MENTIONS(ui.textOf("importMessage"), "several series", "“Only rows”");
        ui.answer("Only south");
        QCOMPARE(ui.dialog->findChild<QLineEdit*>("data.rows")->text(), "s = south");
        QCOMPARE(ui.column(2), (QStringList{"level", "2", "4 (filled in)", "6"}));
        CHECK_MENTIONS(ui.textOf("importRows"), "3, from 2001 to 2003");
        ui.choose("data.missing", "Previous value");
        QCOMPARE(ui.column(2), (QStringList{"level", "2", "2 (filled in)", "6"}));
        ui.type("data.missing_values", "none");
        ui.choose("data.order", "As in the file");
        QCOMPARE(ui.column(2), (QStringList{"level", "6", "-9999", "2"}));
        ui.type("data.rows", "north");
        QVERIFY(!ui.button("useColumn").isEnabled());
        ui.type("data.rows", "s = north");
        QVERIFY(!ui.scenario);  // Return in a field confirms nothing
        ui.click("useColumn");
        QCOMPARE(ui.tracked(), (Numbers{8, 9}));
    }

    void theHeaderTheDirectionAndASumAreChosen() {
        Import two(contentsOf(dataPath("tables/two-tables.csv")));
        QCOMPARE(two.column(1), (QStringList{"level", "0.75", "-1.5", "0.002", "1200.5"}));
        two.type("data.header", "9");
        two.click("useColumn");
        QCOMPARE(two.tracked(), (Numbers{3.5, 4.5}));

        Import across(contentsOf(dataPath("tables/years-across.csv")));
        QCOMPARE(across.column(1), (QStringList{"flow", "8", "9", "7", "6"}));
        across.choose("data.direction", "Down");
        QCOMPARE(across.column(2), (QStringList{"2001", "8", "0.75"}));
        across.choose("data.direction", "Auto");
        across.clickHeader(2);
        across.click("useColumn");
        QCOMPARE(across.tracked(), (Numbers{0.75, -1.5, 0.002, 1200.5}));

        Import sum(contentsOf(dataPath("tables/sum-below.csv")));
        sum.answer("Keep it as a row");
        QCOMPARE(sum.textOf("importRows"), "6");
        sum.choose("data.sum_row", "Drop");
        sum.click("useColumn");
        QCOMPARE(sum.tracked(), (Numbers{4.5, 5.25, 6.5, 7.75, 3.5}));
    }

    void onlySamplesWithGapsAreDropped() {
        Import ui("a,b,kind\n1.5,7,dog\n,9,cat\n4,2,cat\n3,1,dog\n");
        ui.choose("data.missing", "Drop the row");
        QCOMPARE(ui.dialog->findChild<QComboBox*>("data.missing")->currentText(), "Interpolate");
        ui.click("useToTrain");
        ui.settle();
        CHECK_MENTIONS(ui.textOf("importMessage"), "Line 3", "empty");
        ui.answer("Drop rows with gaps");
        QCOMPARE(ui.column(0), (QStringList{"a", "1.5", "(dropped)", "4", "3"}));
        ui.click("useColumn");
        QVERIFY(ui.scenario.value().data.options.missing == Missing::Drop);
    }

    void aFaultBelowTheShownRowsIsFound() {
        Import ui("level\n" + QString("1\n5\n").repeated(500).toStdString() + "4 m\n7\n");
        CHECK_MENTIONS(ui.textOf("importMessage"), "Line 1002", "'4 m'");
        QVERIFY(!ui.button("useColumn").isEnabled());
    }

    void aTableWithNoHeaderKeepsItsFirstRow() {
        Import ui("1.0e+00 7.5e-01\n2.0e+00 -1.5e+00\n");
        CHECK_MENTIONS(ui.textOf("importHeader"), "None");
        ui.click("useColumn");
        QCOMPARE(ui.tracked(), (Numbers{0.75, -1.5}));
    }

    void whatIsNoTableIsExplained() {
        CHECK_MENTIONS(Import(std::string("PK\3\4\0\1", 6)).textOf("importMessage"), "save a workbook as CSV");
        CHECK_MENTIONS(Import("").textOf("importMessage"), "no column holds numbers");
        Import ui("Dear reader,\nthis is a letter.\n");
        CHECK_MENTIONS(ui.textOf("importMessage"), "no column holds numbers");
        QTest::keyClick(ui.dialog, Qt::Key_Escape);
        QTRY_VERIFY(ui.dialog.isNull());
        QVERIFY(!ui.scenario);
    }
};

QTEST_MAIN(ImportDialogTest)
#include "import_dialog_test.moc"
