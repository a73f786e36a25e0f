#pragma once

#include <QDialog>
#include <optional>

#include "core/scenario/scenario.h"
#include "ui/session/table_import.h"
#include "ui/session/worker.h"

class QButtonGroup;
class QGridLayout;
class QHBoxLayout;
class QLabel;
class QPushButton;
class QTableWidget;

namespace sodalab {

class ReadingButtons;
class TableChoices;

/// Shows how a table was read, and makes a scenario that tracks or learns the chosen column. It reads in the
/// background.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const std::filesystem::path& file, QWidget* window, TableUse use = TableUse::Track);

    /// Offers no other use.
    void fixUse();

signals:
    void imported(const sodalab::Scenario& scenario);

private:
    QGridLayout* makeFacts();
    QHBoxLayout* makeUses(TableUse use);
    void read();
    void display(const TableImport& import);
    void fillTable(const TablePreview& preview);
    void choose(const Interpretation& reading);
    void showProblem(const std::string& problem);
    void showMessage(const std::string& text, bool problem);

    std::filesystem::path file_;
    std::optional<TableSource> source_;  // the worker's alone
    std::optional<Scenario> scenario_;
    int chosen_ = -1;  // by the user
    int latestJob_ = 0;
    QLabel* encoding_;
    QLabel* separator_;
    QLabel* header_;
    QLabel* skipped_;
    QLabel* rows_;
    QLabel* decimalMark_;
    TableChoices* choices_;
    QButtonGroup* uses_;
    QLabel* prompt_;
    QTableWidget* table_;
    QLabel* message_;
    ReadingButtons* readings_;
    QPushButton* confirm_;
    Worker worker_;  // last, so that it ends before what its job uses
};

}  // namespace sodalab
