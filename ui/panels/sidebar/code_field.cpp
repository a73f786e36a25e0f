#include "ui/panels/sidebar/code_field.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QToolButton>

#include "core/scenario/edit.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/reading_buttons.h"

namespace sodalab {

CodeField::CodeField(Document& document, std::string key, int leastLines, bool manyLines)
    : document_(document),
      key_(std::move(key)),
      editor_(new QPlainTextEdit),
      addSlider_(makeButton("addSlider", {}, "Make it a parameter", "link")),
      addOther_(makeButton({}, {}, {}, "link")),
      leastLines_(leastLines),
      manyLines_(manyLines),
      problem_(makeNote("formulaProblem", "error")),
      readings_(new ReadingButtons(Qt::Vertical, [this](const Interpretation& reading) { choose(reading); })) {
    setObjectName(QString::fromStdString(key_));
    setFocusProxy(editor_);
    QFont font("DejaVu Sans Mono");
    font.setPixelSize(12);
    editor_->setFont(font);
    editor_->setTabChangesFocus(true);
    editor_->setUndoRedoEnabled(false);  // the document's undo covers typing too
    editor_->installEventFilter(this);
    makeColumn({editor_, problem_, makeRow({addSlider_, addOther_, emptyRoom}, {.spacing = 0}), readings_},
               {.on = this, .margins = QMargins(), .spacing = 3});
    clearProblem();

    pause_.setSingleShot(true);
    pause_.setInterval(manyLines ? 250 : 120);
    connect(&pause_, &QTimer::timeout, this, [this] { commit(); });
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        chosen_.clear();
        fitHeight();
        pause_.start();
        try {
            if (draft() != accepted_ && isRipe(accepted_)) take();
        } catch (const InputError&) {
            return;  // it is shown once the typing rests
        }
    });
    for (QToolButton* link : {addSlider_, addOther_}) {
        connect(link, &QToolButton::clicked, this, [this, link] {
            try {
                document_.edit(Document::Edit(cures_.at(link)));
            } catch (const InputError& error) {
                return showProblem(error);
            }
            commit();
        });
    }
}

void CodeField::fitHeight() {
    const int mostLines = manyLines_ ? 16 : 7;
    int lines = 0;
    for (QTextBlock block = editor_->document()->begin(); block.isValid(); block = block.next()) {
        editor_->document()->documentLayout()->blockBoundingRect(block);  // the editor lays a block out only when asked
        lines += block.layout()->lineCount();
    }
    editor_->setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    editor_->setFixedHeight(std::clamp(lines, leastLines_, mostLines) * editor_->fontMetrics().lineSpacing() + 14);
}

void CodeField::display(const std::string& text, Change how) {
    if (text == accepted_ && how != Change::Opened) return;
    accepted_ = text;
    if (draft() != text) editor_->setPlainText(QString::fromStdString(text));
    pause_.stop();
    clearProblem();
}

std::string CodeField::draft() const {
    return editor_->toPlainText().toStdString();
}

bool CodeField::isWrong() const {
    return !problem_->isHidden();
}

void CodeField::apply(Scenario& scenario) const {
    applySetting(scenario, key_, Value::ofText(draft()));
}

void CodeField::take() {
    const auto edit = [&](Scenario& scenario) {
        if (draft() == accepted_) return;
        for (const Value& setting : chosen_) applySetting(scenario, setting.key, setting);
        apply(scenario);
    };
    document_.edit(edit, objectName());
    pause_.stop();
    clearProblem();
}

void CodeField::commit() {
    pause_.stop();
    try {
        take();
    } catch (const InputError& error) {
        showProblem(error);
    }
}

void CodeField::offer(QToolButton* link, const QString& text, const Document::Edit& edit) {
    cures_[link] = edit;
    link->setText(text);
    link->show();
}

void CodeField::choose(const Interpretation& reading) {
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

void CodeField::showProblem(const InputError& error) {
    clearProblem();
    QString message = QString::fromStdString(error.what());
    const auto* fault = dynamic_cast<const FormulaError*>(&error);
    if (fault != nullptr && fault->key == key_) {
        const int line = meet(*fault);
        message =
            (line > 0 ? QString("Line %1, column ").arg(line) : "Column ") +
            QString("%1: %2.").arg(fault->span.column).arg(QString::fromStdString(error.problem())).replace("?.", "?");
        // Columns count characters, and the editor counts UTF-16 units.
        const std::u32string text = editor_->toPlainText().toStdU32String();
        std::size_t first = 0;
        for (int i = 1; i < line; ++i) first = text.find(U'\n', first) + 1;
        const auto unitsBefore = [&](int column) {
            return static_cast<int>(QString::fromStdU32String(text.substr(0, first + column - 1)).size());
        };
        QTextEdit::ExtraSelection mark{editor_->textCursor(), {}};
        mark.cursor.setPosition(unitsBefore(fault->span.column));
        mark.cursor.setPosition(unitsBefore(fault->span.end()), QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(currentTheme().error);
        mark.format.setBackground(translucent(currentTheme().error, 0.18));
        editor_->setExtraSelections({mark});
    }
    readings_->offer(error.interpretations());
    problem_->setText(message);
    problem_->show();
    setStyleFlag(editor_, "wrong", true);
}

void CodeField::clearProblem() {
    problem_->hide();
    addSlider_->hide();
    addOther_->hide();
    readings_->offer({});
    editor_->setExtraSelections({});
    setStyleFlag(editor_, "wrong", false);
}

bool CodeField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && pause_.isActive()) commit();
    if (event->type() == QEvent::Resize) QMetaObject::invokeMethod(this, &CodeField::fitHeight, Qt::QueuedConnection);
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
    if (manyLines_ || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) ||
        key->modifiers().testFlag(Qt::ShiftModifier))
        return false;
    commit();
    document_.endGesture();
    return true;
}

}  // namespace sodalab
