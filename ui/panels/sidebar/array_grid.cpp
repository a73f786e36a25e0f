#include "ui/panels/sidebar/array_grid.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

#include "core/scenario/codec.h"
#include "core/scenario/edit.h"
#include "core/support/array_text.h"
#include "core/support/numbers.h"
#include "ui/figures/axes.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/typeset.h"
#include "ui/session/player_edits.h"

namespace sodalab {

/// A vector lies in one row, to save height.
class ArrayModel : public QAbstractTableModel {
public:
    using SetEntry = std::function<void(std::size_t, const QString&)>;
    ArrayModel(SetEntry set, QObject* parent) : QAbstractTableModel(parent), set_(std::move(set)) {}

    const Array& array() const { return array_; }
    std::size_t entryOf(const QModelIndex& cell) const { return cell.row() * columnCount({}) + cell.column(); }

    void show(const Array& array) {
        const bool reshaped = array.shape != array_.shape;
        if (reshaped) beginResetModel();
        array_ = array;
        largest_ = std::abs(std::ranges::max(array.entries, {}, [](double entry) { return std::abs(entry); }));
        if (reshaped) return endResetModel();
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    int rowCount(const QModelIndex& /*parent*/) const override {
        return array_.shape.isMatrix() ? array_.shape.rows : 1;
    }
    int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(array_.shape.size()) / rowCount({});
    }
    Qt::ItemFlags flags(const QModelIndex& cell) const override {
        return QAbstractTableModel::flags(cell) | Qt::ItemIsEditable;
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        const double entry = array_.entries[entryOf(cell)];
        const Theme& theme = currentTheme();
        switch (role) {
            case Qt::DisplayRole: return QString::fromStdString(labelText(entry, 3));
            case Qt::EditRole:
            case Qt::ToolTipRole: return QString::fromStdString(exactText(entry));
            case Qt::TextAlignmentRole: return static_cast<int>(Qt::AlignCenter);
            case Qt::BackgroundRole:
                return blended(theme.paper, theme.colourOf(entry > 0 ? Ink::Orange : Ink::Sky),
                               largest_ > 0 ? 0.3 * std::abs(entry) / largest_ : 0);
            default: return {};
        }
    }

    bool setData(const QModelIndex& cell, const QVariant& value, int /*role*/) override {
        set_(entryOf(cell), value.toString());
        return true;
    }

private:
    SetEntry set_;
    Array array_;
    double largest_ = 0;
};

ArrayGrid::ArrayGrid(Document& document, std::string name)
    : document_(document),
      name_(std::move(name)),
      model_(new ArrayModel([this](std::size_t index, const QString& text) { setEntry(index, text); }, this)),
      heading_(new QLabel),
      table_(new QTableView),
      problem_(makeNote({}, "error")) {
    setObjectName(QString::fromStdString("params." + name_));
    heading_->setTextFormat(Qt::RichText);
    problem_->hide();
    table_->setObjectName("arrayGrid");
    table_->setAccessibleName(objectName());
    table_->setModel(model_);
    table_->setFont(textFont(12));
    table_->setTabKeyNavigation(false);
    table_->setWordWrap(false);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setCornerButtonEnabled(false);
    table_->installEventFilter(this);
    for (QHeaderView* header : {table_->horizontalHeader(), table_->verticalHeader()}) {
        header->setFont(textFont(10));
        header->setMinimumSectionSize(10);
        header->setSectionResizeMode(QHeaderView::Fixed);
        header->setSectionsClickable(false);
    }
    QToolButton* paste = makeButton("pasteArray", "Paste",
                                    "Replace it with numbers copied from a spreadsheet, NumPy or MATLAB", "small");
    QToolButton* more = makeIconButton("arrayMenu", "more", "Copy it, or change its size", 14);
    QMenu* menu = addMenuTo(more);
    connect(paste, &QToolButton::clicked, this, &ArrayGrid::paste);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
    makeColumn({makeRow({{heading_, 1}, paste, more}, {.spacing = 2}), table_, problem_},
               {.on = this, .margins = QMargins(), .spacing = 2});
}

void ArrayGrid::display(const Array& array) {
    if (array == model_->array()) return;
    model_->show(array);
    problem_->hide();
    heading_->setText(QString::fromStdString("<b>" + symbolHtml(name_) + "</b>, " + shapeText(array.shape)));
    fitCells();
}

void ArrayGrid::fitCells() {
    constexpr int rowHeight = 21;
    constexpr int narrowest = 52;
    constexpr int mostRows = 5;
    const int rows = model_->rowCount({});
    const int columns = model_->columnCount({});
    const bool wide = columns * narrowest > table_->width() - 2;
    const bool numbered = wide || rows > mostRows;
    table_->horizontalHeader()->setVisible(numbered);
    table_->verticalHeader()->setVisible(numbered && rows > 1);
    table_->verticalHeader()->setDefaultSectionSize(rowHeight);
    table_->horizontalHeader()->setDefaultSectionSize(numbered ? narrowest : (table_->width() - 2) / columns);
    table_->setHorizontalScrollBarPolicy(numbered ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    table_->setFixedHeight(
        std::min(rows, mostRows) * rowHeight + 2 * table_->frameWidth() +
        (numbered ? table_->horizontalHeader()->sizeHint().height() + table_->horizontalScrollBar()->sizeHint().height()
                  : 0));
}

void ArrayGrid::commit(const std::function<Array()>& make) {
    try {
        document_.edit([&](Scenario& scenario) {
            applySetting(scenario, "params." + name_, codec::write(make()));
            fitDimensions(scenario);
        });
        problem_->hide();
    } catch (const InputError& error) {
        problem_->setText(QString::fromStdString(error.problem()));
        problem_->show();
    }
}

void ArrayGrid::setEntry(std::size_t index, const QString& text) {
    commit([&] {
        Array array = model_->array();
        array.entries[index] = codec::number(Value::ofText(text.trimmed().toStdString()));
        return array;
    });
}

void ArrayGrid::paste() {
    commit([this] {
        Array pasted = parseArray(QApplication::clipboard()->text().toStdString());
        if (!pasted.shape.isNumber()) return pasted;
        if (!table_->currentIndex().isValid())
            throw InputError("", "this is one number; choose a cell for it, or copy all the entries");
        Array array = model_->array();
        array.entries[model_->entryOf(table_->currentIndex())] = pasted.entries[0];
        return array;
    });
}

void ArrayGrid::copy() {
    const Array& array = model_->array();
    std::string text;
    for (std::size_t i = 0; i < array.entries.size(); ++i)
        text += exactText(array.entries[i]) + ((i + 1) % array.shape.columns == 0 ? '\n' : '\t');
    QApplication::clipboard()->setText(QString::fromStdString(text));
}

void ArrayGrid::fillMenu(QMenu& menu) {
    menu.clear();
    menu.addAction("Copy all the entries\tCtrl+C", this, &ArrayGrid::copy);
    menu.addSeparator();
    const ArrayShape shape = model_->array().shape;
    const auto offer = [&](const char* text, int rows, int columns) {
        const ArrayShape next{shape.rows + rows, shape.columns + columns};
        QAction* action =
            menu.addAction(text, this, [this, next] { commit([&] { return resized(model_->array(), next); }); });
        action->setEnabled(next.size() > 1);
    };
    offer(shape.isMatrix() ? "Add a row" : "Add an entry", shape.rows > 1 ? 1 : 0, shape.rows > 1 ? 0 : 1);
    offer(shape.isMatrix() ? "Remove the last row" : "Remove the last entry", shape.rows > 1 ? -1 : 0,
          shape.rows > 1 ? 0 : -1);
    if (!shape.isMatrix()) return;
    offer("Add a column", 0, 1);
    offer("Remove the last column", 0, -1);
}

bool ArrayGrid::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) fitCells();
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool pastes = key->matches(QKeySequence::Paste);
    const bool copies = key->matches(QKeySequence::Copy);
    if (event->type() == QEvent::ShortcutOverride) {
        const bool moves = key->key() >= Qt::Key_Home && key->key() <= Qt::Key_Down;
        const bool startsNumber = key->text().size() == 1 && QString("0123456789+-.,").contains(key->text());
        if (pastes || copies || moves || startsNumber) event->accept();
        return false;
    }
    if (pastes) paste();
    if (copies) copy();
    return pastes || copies;
}

}  // namespace sodalab
