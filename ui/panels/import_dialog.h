#pragma once

#include <QDialog>
#include <optional>

#include "core/scenario/scenario.h"
#include "ui/session/table_preview.h"
#include "ui/session/worker.h"

class QButtonGroup;
class QGridLayout;
class QLabel;
class QPushButton;
class QTableWidget;

namespace sodalab {

/// Shows how a table was read, and makes a tracking game of the column that is chosen. It reads in the background.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const std::filesystem::path& file, QWidget* window);

signals:
    void imported(const sodalab::Scenario& scenario);

private:
    QGridLayout* makeFacts();
    void read();
    void display(const TablePreview& preview);
    void fillTable(const TablePreview& preview);
    void showMessage(const std::string& text, bool problem);

    std::filesystem::path file_;
    std::optional<TableSource> source_;  // the worker's alone
    std::optional<Scenario> scenario_;
    int chosen_ = -1;
    int latestJob_ = 0;
    QLabel* encoding_;
    QLabel* separator_;
    QLabel* header_;
    QLabel* skipped_;
    QLabel* rows_;
    QLabel* decimalMark_;
    QButtonGroup* decimals_;
    QTableWidget* table_;
    QLabel* message_;
    QPushButton* track_;
    Worker worker_;  // last, so that it ends before what its job uses
};

}  // namespace sodalab
