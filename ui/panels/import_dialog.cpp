#include "ui/panels/import_dialog.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QToolButton>
#include <utility>

#include "core/support/text.h"
#include "ui/panels/look.h"

namespace sodalab {
namespace {

QLabel* makeFact(const QString& name) {
    QLabel* label = makeLabel("–");
    label->setObjectName(name);
    return label;
}

QTableWidget* makeTable() {
    auto* table = new QTableWidget;
    table->setObjectName("importTable");
    table->setAccessibleName("The table's first rows");
    table->setFont(textFont(12));
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectColumns);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setCornerButtonEnabled(false);
    table->horizontalHeader()->setMinimumSectionSize(72);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setHighlightSections(false);
    table->verticalHeader()->setDefaultSectionSize(22);
    table->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table->verticalHeader()->setFont(textFont(11));
    const Theme& theme = currentTheme();
    table->setStyleSheet(QString("QTableView { background: %1; border: 1px solid %2; outline: none; }"
                                 "QTableView::item { border: none; padding: 0 6px; }"
                                 "QTableView::item:selected { background: %3; color: %4; }"
                                 "QHeaderView::section:horizontal { color: %4; padding: 4px 8px; }"
                                 "QHeaderView::section:vertical { border: none; padding: 0 8px; }"
                                 "QTableCornerButton::section { background: %1; border: none; }")
                             .arg(theme.paper.name(), theme.line.name(),
                                  blended(theme.paper, theme.accent, 0.16).name(), theme.text.name()));
    return table;
}

}  // namespace

ImportDialog::ImportDialog(const std::filesystem::path& file, QWidget* window, TableUse use)
    : QDialog(window),
      file_(file),
      encoding_(makeFact("importEncoding")),
      separator_(makeFact("importSeparator")),
      header_(makeFact("importHeader")),
      skipped_(makeFact("importSkipped")),
      rows_(makeFact("importRows")),
      decimalMark_(makeFact("importDecimalMark")),
      decimals_(new QButtonGroup(this)),
      uses_(new QButtonGroup(this)),
      prompt_(makeLabel({}, "muted")),
      table_(makeTable()),
      message_(makeLabel({}, "muted")),
      confirm_(new QPushButton) {
    setObjectName("importDialog");
    setWindowTitle("Import " + QString::fromStdString(file.filename().string()));
    setAttribute(Qt::WA_DeleteOnClose);
    message_->setObjectName("importMessage");
    message_->setWordWrap(true);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message_->setMinimumHeight(52);
    confirm_->setObjectName("useColumn");
    confirm_->setDefault(true);
    auto* cancel = new QPushButton("Cancel");

    auto* bottom = new QHBoxLayout;
    bottom->addWidget(message_, 1);
    bottom->addWidget(cancel, 0, Qt::AlignBottom);
    bottom->addWidget(confirm_, 0, Qt::AlignBottom);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 14, 16, 14);
    column->setSpacing(10);
    column->addLayout(makeFacts());
    column->addLayout(makeUses(use));
    column->addWidget(table_, 1);
    column->addLayout(bottom);
    resize(820, 520);
    table_->setFocus();

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm_, &QPushButton::clicked, this, [this] {
        if (!scenario_) return;
        accept();
        emit imported(*scenario_);
    });
    connect(table_, &QTableWidget::itemSelectionChanged, this, [this] {
        if (table_->currentColumn() != std::exchange(chosen_, table_->currentColumn())) read();
    });
    connect(decimals_, &QButtonGroup::idClicked, this, &ImportDialog::read);
    connect(uses_, &QButtonGroup::idClicked, this, [this] {
        chosen_ = -1;
        read();
    });
    read();
}

void ImportDialog::fixUse() {
    for (QAbstractButton* button : uses_->buttons()) button->hide();
}

QHBoxLayout* ImportDialog::makeUses(TableUse use) {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(prompt_, 1);
    for (const auto& [each, button] :
         {std::pair{TableUse::Track, makeButton("useToTrack", "Track a column", "Each row is a round", "choice")},
          {TableUse::Train, makeButton("useToTrain", "Train a classifier", "Each row is a sample", "choice")}}) {
        button->setCheckable(true);
        button->setChecked(each == use);
        uses_->addButton(button, static_cast<int>(each));
        row->addWidget(button);
    }
    return row;
}

QGridLayout* ImportDialog::makeFacts() {
    auto* marks = new QHBoxLayout;
    marks->setSpacing(2);
    marks->addWidget(decimalMark_, 1);
    for (int id = 0; const QString choice : {"Auto", "Point", "Comma"}) {  // as in Decimal
        QToolButton* button = makeButton("decimal" + choice, choice, "How to read a number such as 1,200", "choice");
        button->setCheckable(true);
        button->setChecked(id == 0);
        decimals_->addButton(button, id++);
        marks->addWidget(button);
    }
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(2);
    for (int i = 0; const char* name : {"Encoding", "Separator", "Decimal mark", "Header", "Skipped", "Rows"}) {
        grid->addWidget(makeLabel(name, "faint"), i % 3, i / 3 * 3);
        grid->setRowMinimumHeight(i++ % 3, 26);
    }
    grid->addWidget(encoding_, 0, 1);
    grid->addWidget(separator_, 1, 1);
    grid->addLayout(marks, 2, 1);
    grid->addWidget(header_, 0, 4);
    grid->addWidget(skipped_, 1, 4);
    grid->addWidget(rows_, 2, 4);
    grid->setColumnMinimumWidth(1, 240);
    grid->setColumnMinimumWidth(2, 10);
    grid->setColumnStretch(4, 1);
    skipped_->setWordWrap(true);
    return grid;
}

void ImportDialog::read() {
    scenario_.reset();
    confirm_->setEnabled(false);
    showMessage("Reading…", false);
    const auto use = static_cast<TableUse>(uses_->checkedId());
    prompt_->setText(QString("The first rows, as they were read. Click the column ") +
                     (use == TableUse::Track ? "that x should track." : "of classes."));
    confirm_->setText(use == TableUse::Track ? "Track this column" : "Learn this column");
    const auto decimal = static_cast<Decimal>(decimals_->checkedId());
    worker_.post([this, job = ++latestJob_, use, decimal, chosen = chosen_] {
        TableImport import;
        try {
            if (!source_) source_ = loadTable(file_);
            import = importTable(*source_, use, decimal, chosen);
        } catch (const std::exception& error) {
            import.preview.problem = error.what();
        }
        QMetaObject::invokeMethod(
            this,
            [this, job, import, encoding = source_ ? source_->encoding : "–"] {
                if (job != latestJob_) return;
                scenario_ = import.scenario;
                encoding_->setText(QString::fromStdString(encoding));
                display(import);
            },
            Qt::QueuedConnection);
    });
}

void ImportDialog::display(const TableImport& import) {
    const TablePreview& preview = import.preview;
    for (const auto& [label, text] : {std::pair{separator_, preview.separator},
                                      {decimalMark_, preview.decimalMark},
                                      {header_, preview.header},
                                      {skipped_, preview.skipped},
                                      {rows_, preview.rows}})
        label->setText(text.empty() ? "–" : QString::fromStdString(text));
    fillTable(preview);
    confirm_->setEnabled(scenario_.has_value());
    constexpr std::size_t mostWarnings = 3;
    std::string text = preview.problem + import.summary;
    for (std::size_t i = 0; preview.problem.empty() && i < std::min(preview.warnings.size(), mostWarnings); ++i)
        text += (text.empty() ? "" : "\n") + preview.warnings[i];
    showMessage(text, !preview.problem.empty());
}

void ImportDialog::fillTable(const TablePreview& preview) {
    const QSignalBlocker quiet(table_);
    table_->setRowCount(static_cast<int>(preview.lines.size()));
    table_->setColumnCount(static_cast<int>(preview.columns.size()));
    QStringList lines;
    for (const int line : preview.lines) lines << QString::number(line);
    table_->setVerticalHeaderLabels(lines);
    for (int i = 0; const ColumnPreview& column : preview.columns) {
        const auto itemOf = [&](const std::string& text) {
            auto* item = new QTableWidgetItem(QString::fromStdString(text).simplified());
            item->setTextAlignment(Qt::AlignVCenter | (column.numeric ? Qt::AlignRight : Qt::AlignLeft));
            item->setForeground(column.numeric ? currentTheme().text : currentTheme().muted);
            return item;
        };
        table_->setHorizontalHeaderItem(i, itemOf(abridged(column.header)));
        for (int row = 0; const std::string& cell : column.cells) table_->setItem(row++, i, itemOf(cell));
        ++i;
    }
    if (chosen_ >= 0) return;
    chosen_ = preview.chosen;
    table_->resizeColumnsToContents();
    table_->selectColumn(chosen_);
}

void ImportDialog::showMessage(const std::string& text, bool problem) {
    // The title names the file, and the buttons stand for the scenario's keys.
    std::string plain =
        replaced(replaced(text, file_.string() + ", line", "Line"), file_.string(), file_.filename().string());
    plain = replaced(plain, R"(set data.decimal to "point" or "comma")", "choose Point or Comma above");
    plain = replaced(plain, "that data.decimal names; change one", "that is chosen above");
    plain = replaced(plain, " and set data.missing", "");
    plain = replaced(plain, "check that training.label names a column", "click a column");
    plain = replaced(plain, "name another column in training.label", "click another column");
    plain = replaced(plain, R"(, or set data.missing to "previous" or "interpolate")", ", or remove the row");
    plain = replaced(plain, ". To leave a column out, list the others in training.features", "");
    message_->setText(QString::fromStdString(plain));
    setStyleFlag(message_, "wrong", problem);
}

}  // namespace sodalab
