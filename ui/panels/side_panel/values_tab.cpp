#include "ui/panels/side_panel/values_tab.h"
#include <QAbstractTableModel>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelection>
#include <QItemSelectionRange>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>
#include "core/measures/tables.h"
#include "core/support/numbers.h"
#include "ui/figures/axes.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/theme.h"

namespace sodalab {

class RoundsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(const std::shared_ptr<const Run>& run) {
        if (run == run_) return;
        beginResetModel();
        run_ = run;
        learner_ = leadLearner(*run);
        columns_ = roundColumns(run->setup->traits());

        endResetModel();
    }

    void mark(int row) { marked_ = row; }
    const Measures& columns() const { return columns_; }

    std::vector<std::string> exactCells(int row) const {
        std::vector<std::string> texts;
        for (const Measure& column : columns_)
            texts.push_back(column.inRound ? exactText(column.inRound({*run_, learner_}, row + 1)) : statusIn(row));
        return texts;
    }

    int rowCount(const QModelIndex& /*parent*/) const override {
        return run_ ? run_->traces[learner_].path->rounds() : 0;
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(columns_.size()); }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role == Qt::BackgroundRole && index.row() == marked_)
            return blended(currentTheme().paper, currentTheme().colourOf(Ink::Orange), 0.22);
        return role == Qt::DisplayRole ? QString::fromStdString(shownCell(index.row(), index.column())) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
        return QString::fromStdString(columns_[section].key);
    }

private:
    std::string statusIn(int row) const { return std::string(nameOf(run_->traces[learner_].path->ends[row].status)); }

    std::string shownCell(int row, std::size_t column) const {
        if (!columns_[column].inRound) return statusIn(row);
        const double value = columns_[column].inRound({*run_, learner_}, row + 1);
        const bool count = value == std::floor(value) && std::abs(value) < 1e12;
        return labelText(value, count ? 12 : 5);
    }

    std::shared_ptr<const Run> run_;
    std::size_t learner_ = 0;
    Measures columns_;
    int marked_ = 0;
};

ValuesTab::ValuesTab(Session& session) : session_(session), model_(new RoundsModel(this)) {
    setObjectName("valuesTab");
    setModel(model_);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(10);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setSectionsClickable(false);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        session_.playhead.setPlaying(false);
        session_.playhead.seek({index.row() + 1, infinity});
    });
    connect(&session.runs, &RunController::runChanged, this, &ValuesTab::followRun);
    connect(&session.playhead, &Playhead::roundChanged, this, &ValuesTab::followPlayhead);
}

void ValuesTab::setScale(double scale) {
    setFont(textFont(qRound(12 * scale)));
    horizontalHeader()->setFont(textFont(qRound(12 * scale), QFont::Medium));
    verticalHeader()->setDefaultSectionSize(qRound(20 * scale));
    followRun();
}

void ValuesTab::followRun() {
    if (!isVisible() || !session_.runs.run()) return;
    model_->show(session_.runs.run());
    for (int column = 0; const Measure& measure : model_->columns()) {
        const QString widest = column == 0 ? QString::number(10 * session_.playhead.rounds()) : "−0.00088888";
        setColumnHidden(column, !measure.isFilled);
        setColumnWidth(column++, std::max(fontMetrics().horizontalAdvance(widest),
                                          fontMetrics().horizontalAdvance(QString::fromStdString(measure.key + "n"))) +
                                     12);
    }
    followPlayhead();
}

void ValuesTab::followPlayhead() {
    if (!isVisible()) return;
    const int row = session_.playhead.moment().round - 1;
    model_->mark(row);
    const int across = horizontalScrollBar()->value();
    scrollTo(model_->index(row, 0));
    horizontalScrollBar()->setValue(across);
    viewport()->update();
}

void ValuesTab::copy() {
    const QItemSelection selection = selectionModel()->selection();
    int first = selection.isEmpty() ? 0 : model_->rowCount({});
    int last = selection.isEmpty() ? model_->rowCount({}) - 1 : 0;
    for (const QItemSelectionRange& range : selection) {
        first = std::min(first, range.top());
        last = std::max(last, range.bottom());
    }
    std::string text;
    const auto addLine = [&](const std::vector<std::string>& cells) {
        for (const std::string& cell : cells) text.append(cell).push_back(&cell == &cells.back() ? '\n' : '\t');
    };
    for (const Measure& column : model_->columns())
        text += column.key + (&column == &model_->columns().back() ? '\n' : '\t');
    for (int row = first; row <= last; ++row) addLine(model_->exactCells(row));
    QGuiApplication::clipboard()->setText(QString::fromStdString(text));
}

void ValuesTab::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) return copy();
    const bool typed = !event->text().isEmpty() && !event->modifiers().testFlag(Qt::ControlModifier);
    if (typed) return event->ignore();  // Space and the letters stay the window's
    QTableView::keyPressEvent(event);
}

void ValuesTab::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy the selected rows\tCtrl+C", this, &ValuesTab::copy)
        ->setEnabled(selectionModel()->hasSelection());
    menu->addAction("Copy all rows", this, [this] {
        clearSelection();
        copy();
    });
    menu->popup(event->globalPos());
}

void ValuesTab::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    followRun();
}

}  // namespace sodalab
