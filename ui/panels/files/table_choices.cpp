#include "ui/panels/files/table_choices.h"

#include <fmt/core.h>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QStandardItemModel>

#include "core/scenario/data_settings.h"
#include "core/scenario/edit.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {
namespace {

using Assignments = std::vector<std::string>;

/// Return applies what was typed, and does not go on to confirm the dialog.
class ChoiceField : public QLineEdit {
    void keyPressEvent(QKeyEvent* event) override {
        QLineEdit::keyPressEvent(event);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) event->accept();
    }
};

/// A key stands before any that it is the start of.
const std::vector<std::pair<std::string, std::string>>& labels() {
    static const std::vector<std::pair<std::string, std::string>> all = {{"data.missing_values", "Gap markers"},
                                                                         {"data.missing", "Gaps"},
                                                                         {"data.encoding", "Encoding"},
                                                                         {"data.header", "Header line"},
                                                                         {"data.direction", "Series run"},
                                                                         {"data.decimal", "Decimal mark"},
                                                                         {"data.rows", "Only rows"},
                                                                         {"data.order", "Order"},
                                                                         {"data.date_format", "Dates"},
                                                                         {"data.sum_row", "Sum row"},
                                                                         {"data.next_table", "Next table"},
                                                                         {"data.blank_lines", "Blank lines"},
                                                                         {"data.brackets", "Brackets"}};
    return all;
}

/// A setting as its control has it.
QString typedForm(const Value& value) {
    if (value.kind == Value::Kind::Absent) return {};
    if (value.kind == Value::Kind::Text) return QString::fromStdString(value.text);
    if (value.kind == Value::Kind::Number) return QString::fromStdString(tomlText(value));
    QStringList items;
    for (const Value& item : value.items)
        items << (item.key.empty() ? "" : QString::fromStdString(item.key) + " = ") + typedForm(item);
    return items.isEmpty() ? "none" : items.join(value.kind == Value::Kind::Table ? "; " : ", ");
}

Assignments headerFrom(const QString& text) {
    return {"data.header=" + (text.isEmpty() ? "unset" : (text.toLower() == "none" ? "0" : text.toStdString()))};
}

Assignments markersFrom(const QString& text) {
    if (text.isEmpty()) return {"data.missing_values=unset"};
    return {"data.missing_values=[" + (text.toLower() == "none" ? "" : text.toStdString()) + "]"};
}

Assignments rowsFrom(const QString& text) {
    Assignments assignments = {"data.rows=unset"};
    for (const QString& pair : text.split(';', Qt::SkipEmptyParts)) {
        if (!pair.contains('=')) throw InputError("data.rows", "write a header and a cell, as in station = south");
        assignments.push_back("data.rows." +
                              (pair.section('=', 0, 0).trimmed() + '=' + pair.section('=', 1).trimmed()).toStdString());
    }
    return assignments;
}

}  // namespace

TableChoices::TableChoices() : grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setHorizontalSpacing(8);
    grid_->setVerticalSpacing(4);
    addList("data.encoding",
            {{"Unicode", ""},
             {"Western (1252)", "windows-1252"},
             {"Central (1250)", "windows-1250"},
             {"Cyrillic (1251)", "windows-1251"},
             {"Mac Roman", "macintosh"},
             {"Japanese", "shift_jis"},
             {"Chinese (GB)", "gb18030"},
             {"Korean", "windows-949"}},
            "How a file that is not Unicode writes its letters");
    addField("data.header", "Auto", "The number of the line that names the columns, or 0 for none", headerFrom);
    addList("data.direction", {{"Auto", ""}, {"Down", "down"}, {"Across", "across"}},
            "Whether a series is a column of the file or a line of it");
    addList("data.next_table", {{"Auto", ""}, {"Skip", "skip"}, {"Join", "join"}},
            "What to do with another table below this one");
    addField("data.rows", "All", "The cells that a row must have, as in station = south; kind = tide", rowsFrom);
    addList("data.order", {{"Auto", ""}, {"Oldest first", "time"}, {"As in the file", "file"}, {"Reversed", "reverse"}},
            "The order in which the rows are played");
    addList("data.date_format", {{"Auto", ""}, {"Day first", "day-first"}, {"Month first", "month-first"}},
            "How to read a date such as 01/02/2024");
    addList("data.sum_row", {{"Ask", ""}, {"Keep", "keep"}, {"Drop", "drop"}},
            "What to do with a last row that sums up the others");
    addList("data.missing",
            {{"Ask", ""}, {"Previous value", "previous"}, {"Interpolate", "interpolate"}, {"Drop the row", "drop"}},
            "What to do with a missing value. Only samples can be dropped");
    addField("data.missing_values", "Far nines", "Cells that stand for a missing value, as in -9999, M; or none",
             markersFrom);
    addList("data.blank_lines", {{"Are gaps", ""}, {"Skip", "skip"}}, "What a blank line is in a table of one column");
    addList("data.brackets", {{"Ask", ""}, {"Negative", "negative"}, {"Are gaps", "gap"}},
            "How to read a number such as (3)");
    addList("data.decimal", {{"Auto", ""}, {"Point", "point"}, {"Comma", "comma"}},
            "How to read a number such as 1,200");
}

void TableChoices::place(const std::string& key, QWidget* control, const QString& tip) {
    constexpr int inARow = 4;
    const auto name =
        QString::fromStdString(std::ranges::find(labels(), key, [](const auto& entry) { return entry.first; })->second);
    control->setObjectName(QString::fromStdString(key));
    control->setAccessibleName(name);
    control->setToolTip(tipText(tip + " (" + control->objectName() + ")"));
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    control->setMinimumSize(116, 26);
    const int column = 2 * (placed_ % inARow);
    grid_->addWidget(makeLabel(name, "muted"), placed_ / inARow, column, Qt::AlignRight);
    grid_->addWidget(control, placed_++ / inARow, column + 1);
    grid_->setColumnStretch(column + 1, 1);
}

void TableChoices::addList(const std::string& key, const Entries& entries, const QString& tip) {
    auto* list = new QComboBox;
    for (const auto& [label, word] : entries) list->addItem(label, QString::fromStdString(word));
    place(key, list, tip);
    connect(list, &QComboBox::activated, this, [this, list, key] {
        const std::string word = list->currentData().toString().toStdString();
        assign({key + "=" + (word.empty() ? "unset" : word)});
    });
}

void TableChoices::addField(const std::string& key, const QString& hint, const QString& tip,
                            const std::function<Assignments(const QString&)>& assignmentsFor) {
    auto* field = new ChoiceField;
    field->setPlaceholderText(hint);
    place(key, field, tip);
    connect(field, &QLineEdit::editingFinished, this, [this, field, assignmentsFor] {
        if (!field->isModified()) return;
        try {
            assign(assignmentsFor(field->text().trimmed()));
        } catch (const InputError& error) {
            setStyleFlag(field, "wrong", true);
            emit refused(field->accessibleName().toStdString() + ": " + error.problem());
        }
    });
}

void TableChoices::assign(const Assignments& assignments) {
    Scenario edited = chosen_;
    for (const std::string& assignment : assignments) applyAssignment(edited, assignment);
    chosen_ = std::move(edited);
    refresh();
    emit changed();
}

void TableChoices::setForSamples(bool samples) {
    chosen_.data.options.missing = samples ? Missing::Error : Missing::Interpolate;
    const auto* gaps = findChild<QComboBox*>("data.missing");
    qobject_cast<QStandardItemModel*>(gaps->model())->item(gaps->findData("drop"))->setEnabled(samples);
    findChild<QWidget*>("data.date_format")->setEnabled(!samples);
    refresh();
}

void TableChoices::refresh() {
    for (const Setting<Scenario>& setting : tableSettings()) {
        const QString name = QString::fromStdString(setting.key);
        const QString text = typedForm(setting.get(chosen_));
        if (auto* list = findChild<QComboBox*>(name))
            list->setCurrentIndex(list->findData(text.isEmpty() ? QString("") : text));
        if (auto* field = findChild<QLineEdit*>(name)) {
            field->setText(text);
            setStyleFlag(field, "wrong", false);
        }
    }
}

std::string TableChoices::inOwnWords(std::string message) {
    for (const auto& [key, label] : labels()) message = replaced(std::move(message), key, fmt::format("“{}”", label));
    return message;
}

}  // namespace sodalab
