#include "ui/panels/sidebar/formula_field.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QToolButton>

#include "core/formula/names.h"
#include "core/scenario/codec.h"
#include "core/scenario/edit.h"
#include "core/support/text.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/reading_buttons.h"
#include "ui/session/player_edits.h"

namespace sodalab {

FormulaField::FormulaField(Document& document, std::string key)
    : document_(document),
      key_(std::move(key)),
      editor_(new QPlainTextEdit),
      problem_(makeNote("formulaProblem", "error")),
      addSlider_(makeButton("addSlider", {}, "Make it a parameter, starting at 1", "link")),
      addArray_(makeButton("addArray", "or a matrix", "Make it a vector or a matrix that fits, to type or paste into",
                           "link")),
      readings_(new ReadingButtons(Qt::Vertical, [this](const Interpretation& reading) { choose(reading); })) {
    setObjectName(QString::fromStdString(key_));
    QFont font("DejaVu Sans Mono");
    font.setPixelSize(12);
    editor_->setFont(font);
    editor_->setTabChangesFocus(true);
    editor_->setUndoRedoEnabled(false);  // the document's undo covers typing too
    editor_->setAccessibleName("formula");
    editor_->setToolTip(tipText(
        "x minimises, y maximises and t is the round; x1, x2… are coordinates, and x' A y is a product.\nFunctions: " +
        QString::fromStdString(listOf(functionNames(), "and"))));
    editor_->installEventFilter(this);
    makeColumn({editor_, problem_, makeRow({addSlider_, addArray_, emptyRoom}, {.spacing = 0}), readings_},
               {.on = this, .margins = QMargins(), .spacing = 3});
    clearProblem();

    pause_.setSingleShot(true);
    pause_.setInterval(120);
    connect(editor_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] { chosen_.clear(); });
    connect(&pause_, &QTimer::timeout, this, [this] { commit(); });
    connect(addSlider_, &QToolButton::clicked, this, [this] { addParameter(false); });
    connect(addArray_, &QToolButton::clicked, this, [this] { addParameter(true); });
    connect(editor_, &QPlainTextEdit::textChanged, this, &FormulaField::fitHeight);
}

void FormulaField::fitHeight() {
    constexpr int mostLines = 7;
    int lines = 0;
    for (QTextBlock block = editor_->document()->begin(); block.isValid(); block = block.next()) {
        editor_->document()->documentLayout()->blockBoundingRect(block);  // the editor lays a block out only when asked
        lines += block.layout()->lineCount();
    }
    editor_->setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    editor_->setFixedHeight(
        std::clamp(lines, key_ == "game.f" ? 2 : 1, mostLines) * editor_->fontMetrics().lineSpacing() + 14);
}

void FormulaField::display(const std::string& text, Change how) {
    if (text == accepted_ && how != Change::Opened) return;
    accepted_ = text;
    if (editor_->toPlainText().toStdString() != text) editor_->setPlainText(QString::fromStdString(text));
    pause_.stop();
    clearProblem();
}

void FormulaField::addParameter(bool asArray) {
    try {
        document_.edit([&](Scenario& scenario) {
            Scenario typed = scenario;
            applySetting(typed, key_, Value::ofText(editor_->toPlainText().toStdString()));
            defineParameter(scenario, unknownName_,
                            asArray ? codec::write(arrayThatFits(typed, unknownName_)) : Value::ofNumber(1));
        });
    } catch (const InputError& error) {
        return showProblem(error);
    }
    commit();
}

void FormulaField::commit() {
    pause_.stop();
    const std::string text = editor_->toPlainText().toStdString();
    const auto edit = [&](Scenario& scenario) {
        if (text == accepted_) return;
        applySetting(scenario, key_, Value::ofText(text.empty() ? " " : text));
        for (const Value& setting : chosen_) applySetting(scenario, setting.key, setting);
        fitDimensions(scenario);
    };
    try {
        document_.edit(edit, objectName());
        clearProblem();
    } catch (const InputError& error) {
        showProblem(error);
    }
}

void FormulaField::choose(const Interpretation& reading) {
    std::vector<Value> chosen = chosen_;
    for (const std::string& assignment : reading.assignments) {
        const Value setting = settingOf(assignment);
        if (setting.key == key_) {
            editor_->setPlainText(QString::fromStdString(setting.text));
        } else {
            chosen.push_back(setting);
        }
    }
    chosen_ = std::move(chosen);
    commit();
}

void FormulaField::showProblem(const InputError& error) {
    clearProblem();
    QString message = QString::fromStdString(error.what());
    const auto* fault = dynamic_cast<const FormulaError*>(&error);
    if (fault != nullptr && fault->key == key_) {
        message = QString("Column %1: %2.")
                      .arg(fault->span.column)
                      .arg(QString::fromStdString(error.problem()))
                      .replace("?.", "?");
        // Columns count characters, and the editor counts UTF-16 units.
        const std::u32string text = editor_->toPlainText().toStdU32String();
        const auto unitsBefore = [&](int column) {
            return static_cast<int>(
                QString::fromStdU32String(text.substr(0, static_cast<std::size_t>(column - 1))).size());
        };
        QTextEdit::ExtraSelection mark{editor_->textCursor(), {}};
        mark.cursor.setPosition(unitsBefore(fault->span.column));
        mark.cursor.setPosition(unitsBefore(fault->span.end()), QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(currentTheme().error);
        mark.format.setBackground(translucent(currentTheme().error, 0.18));
        editor_->setExtraSelections({mark});
        unknownName_ = fault->unknownName;
        addSlider_->setText("+ Add a slider for " + menuText(abridged(unknownName_, 16)));
        addSlider_->setVisible(!unknownName_.empty());
        addArray_->setVisible(!unknownName_.empty());
    }
    readings_->offer(error.interpretations());
    problem_->setText(message);
    problem_->show();
    setStyleFlag(editor_, "wrong", true);
}

void FormulaField::clearProblem() {
    problem_->hide();
    addSlider_->hide();
    addArray_->hide();
    readings_->offer({});
    editor_->setExtraSelections({});
    setStyleFlag(editor_, "wrong", false);
}

bool FormulaField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && pause_.isActive()) commit();
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &FormulaField::fitHeight, Qt::QueuedConnection);
    if (event->type() == QEvent::FocusIn) document_.endGesture();
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride) {
        // Undo first takes back a wrong draft; after that it is the window's.
        if (key->matches(QKeySequence::Undo) && (problem_->isVisible() || pause_.isActive())) event->accept();
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
    if (key->key() == Qt::Key_Escape || key->matches(QKeySequence::Undo))
        display(std::string(accepted_), Change::Opened);
    if ((key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) || key->modifiers().testFlag(Qt::ShiftModifier))
        return false;
    commit();
    document_.endGesture();
    return true;
}

}  // namespace sodalab
