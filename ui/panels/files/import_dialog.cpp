#include "ui/panels/files/import_dialog.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QToolButton>

#include "core/support/text.h"
#include "ui/panels/files/table_choices.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/reading_buttons.h"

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
      choices_(new TableChoices),
      uses_(new QButtonGroup(this)),
      prompt_(makeLabel({}, "muted")),
      table_(makeTable()),
      message_(makeNote("importMessage", "muted")),
      readings_(new ReadingButtons(Qt::Horizontal, [this](const Interpretation& reading) { choose(reading); })),
      confirm_(new QPushButton) {
    setObjectName("importDialog");
    setWindowTitle("Import " + QString::fromStdString(file.filename().string()));
    setAttribute(Qt::WA_DeleteOnClose);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message_->setMinimumHeight(38);
    confirm_->setObjectName("useColumn");
    confirm_->setDefault(true);
    auto* cancel = new QPushButton("Cancel");

    makeColumn({makeFacts(),
                choices_,
                makeUses(use),
                {table_, 1},
                message_,
                makeRow({readings_, emptyRoom, cancel, confirm_})},
               {.on = this, .margins = QMargins(16, 14, 16, 14), .spacing = 10});
    resize(920, 640);
    table_->setFocus();

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm_, &QPushButton::clicked, this, [this] {
        if (!scenario_) return;
        accept();
        emit imported(*scenario_);
    });
    connect(table_, &QTableWidget::itemSelectionChanged, this, [this] {
        chosen_ = table_->currentColumn();
        read();
    });
    connect(choices_, &TableChoices::changed, this, &ImportDialog::read);
    connect(choices_, &TableChoices::refused, this, &ImportDialog::showProblem);
    connect(uses_, &QButtonGroup::idClicked, this, [this] {
        chosen_ = -1;
        choices_->setForSamples(static_cast<TableUse>(uses_->checkedId()) == TableUse::Train);
        read();
    });
    choices_->setForSamples(use == TableUse::Train);
    read();
}

void ImportDialog::fixUse() {
    for (QAbstractButton* button : uses_->buttons()) button->hide();
}

QHBoxLayout* ImportDialog::makeUses(TableUse use) {
    auto* row = makeRow({{prompt_, 1}}, {.spacing = 2});
    for (const auto& [each, button] :
         {std::pair{TableUse::Track, makeToggle("useToTrack", "Track a column", "Each row is a round", "choice")},
          {TableUse::Train, makeToggle("useToTrain", "Train a classifier", "Each row is a sample", "choice")}}) {
        button->setChecked(each == use);
        uses_->addButton(button, static_cast<int>(each));
        row->addWidget(button);
    }
    return row;
}

QGridLayout* ImportDialog::makeFacts() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(2);
    for (int i = 0; const char* name : {"Encoding", "Separator", "Decimal mark", "Header", "Skipped", "Rows"}) {
        grid->addWidget(makeLabel(name, "faint"), i % 3, i / 3 * 3);
        grid->setRowMinimumHeight(i++ % 3, 20);
    }
    grid->addWidget(encoding_, 0, 1);
    grid->addWidget(separator_, 1, 1);
    grid->addWidget(decimalMark_, 2, 1);
    grid->addWidget(header_, 0, 4);
    grid->addWidget(skipped_, 1, 4);
    grid->addWidget(rows_, 2, 4);
    grid->setColumnMinimumWidth(1, 180);
    grid->setColumnMinimumWidth(2, 10);
    grid->setColumnStretch(4, 1);
    skipped_->setWordWrap(true);
    return grid;
}

void ImportDialog::read() {
    scenario_.reset();
    confirm_->setEnabled(false);
    showMessage("Reading…", false);
    readings_->offer({});
    const auto use = static_cast<TableUse>(uses_->checkedId());
    prompt_->setText(QString("The first rows, as they were read. Click the column ") +
                     (use == TableUse::Track ? "that x should track." : "of classes."));
    confirm_->setText(use == TableUse::Track ? "Track this column" : "Learn this column");
    worker_.post([this, job = ++latestJob_, use, options = choices_->options(), chosen = chosen_] {
        TableImport import;
        try {
            if (!source_) source_ = loadTable(file_);
            import = importTable(*source_, use, options, chosen);
        } catch (const std::exception& error) {
            import.preview.problem = InputError("", error.what());
        }
        const std::string stated = options.encoding.empty() ? "Not Unicode" : options.encoding;
        later(this, [this, job, import,
                     encoding = !source_ ? "–" : (source_->encoding.empty() ? stated : source_->encoding)] {
            if (job != latestJob_) return;
            scenario_ = import.scenario;
            encoding_->setText(QString::fromStdString(encoding));
            display(import);
        });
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
    if (preview.problem) {
        readings_->offer(preview.problem->interpretations());
        return showProblem(preview.problem->what());
    }
    std::string text = import.summary;
    for (std::size_t i = 0; i < std::min(preview.warnings.size(), mostWarnings); ++i)
        text += (text.empty() ? "" : "\n") + preview.warnings[i];
    showMessage(text, false);
}

void ImportDialog::showProblem(const std::string& problem) {
    ++latestJob_;  // what is still being read rests on the old choices
    scenario_.reset();
    confirm_->setEnabled(false);
    showMessage(problem, true);
}

void ImportDialog::choose(const Interpretation& reading) {
    table_->setFocus();  // the button is about to go
    try {
        choices_->assign(reading.assignments);
    } catch (const InputError& error) {
        showProblem(error.what());
    }
}

void ImportDialog::fillTable(const TablePreview& preview) {
    const QSignalBlocker quiet(table_);
    const QTableWidgetItem* old = table_->horizontalHeaderItem(table_->columnCount() - 1);
    const bool sameColumns =
        old != nullptr && table_->columnCount() == std::ssize(preview.columns) &&
        old->text() == QString::fromStdString(abridged(preview.columns.back().header)).simplified();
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
    if (!sameColumns || chosen_ < 0) table_->resizeColumnsToContents();
    table_->selectColumn(preview.chosen);
}

void ImportDialog::showMessage(const std::string& text, bool problem) {
    // The title names the file, and the controls stand for the scenario's keys.
    std::string plain =
        replaced(replaced(text, file_.string() + ", line", "Line"), file_.string(), file_.filename().string());
    plain = replaced(plain, "check that training.label names a column", "click a column");
    plain = replaced(plain, "name another column in training.label", "click another column");
    plain = replaced(plain, ". To leave a column out, list the others in training.features", "");
    message_->setText(QString::fromStdString(TableChoices::inOwnWords(plain)));
    setStyleFlag(message_, "wrong", problem);
}

}  // namespace sodalab
