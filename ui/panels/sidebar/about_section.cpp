#include "ui/panels/sidebar/about_section.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/prose_view.h"
#include "ui/panels/widgets/title_label.h"
#include "ui/render/theme.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {

AboutSection::AboutSection(Session& session)
    : session_(session),
      title_(new TitleLabel),
      edit_(makeToggle("editAbout", "edit", "Change the title and the notes", "small")),
      notes_(new ProseView(12)),
      more_(makeToggle("moreNotes", "more", "Show all the notes", "small")),
      titleField_(new QLineEdit),
      notesField_(new QPlainTextEdit) {
    title_->setObjectName("title");
    notes_->setObjectName("notes");
    notes_->growWithText();
    titleField_->setObjectName("titleEditor");
    titleField_->setPlaceholderText("A title");
    shareUndo(titleField_);
    notesField_->setObjectName("notesEditor");
    notesField_->setPlaceholderText("Notes, in Markdown, with formulas between dollar signs");
    notesField_->setFont(textFont(12));
    notesField_->setTabChangesFocus(true);
    notesField_->setFixedHeight(130);
    makeColumn({makeRow({{title_, 1}, {more_, 0, Qt::AlignTop}, {edit_, 0, Qt::AlignTop}}, {.spacing = 0}), titleField_,
                notesField_, notes_},
               {.on = this, .margins = QMargins(), .spacing = 3});

    const auto reword = [this](std::string Scenario::*part, const QString& text, const QString& control) {
        session_.guarded([&] {
            rewordLesson(
                session_.document, [&](Scenario& lesson) { lesson.*part = text.toStdString(); }, control);
        });
    };
    connect(titleField_, &QLineEdit::textEdited, this,
            [reword](const QString& text) { reword(&Scenario::title, text, "title"); });
    connect(notesField_, &QPlainTextEdit::textChanged, this,
            [this, reword] { reword(&Scenario::notes, notesField_->toPlainText(), "notes"); });
    connect(more_, &QToolButton::toggled, this, &AboutSection::showScenario);
    connect(edit_, &QToolButton::toggled, this, [this](bool on) {
        showScenario();
        if (on) titleField_->setFocus();
    });
    connect(&session.document, &Document::lessonChanged, this, &AboutSection::showScenario);
    showScenario();
}

void AboutSection::showScenario() {
    const Scenario& lesson = session_.document.lesson();
    const bool editing = edit_->isChecked();
    // In a step, the step's own words say what is on screen.
    const std::string brief = session_.document.step() ? "" : lesson.notes.substr(0, lesson.notes.find("\n\n"));
    const std::string& shown = editing || more_->isChecked() ? lesson.notes : brief;
    title_->display(lesson.title.empty() ? "Untitled" : lesson.title, 14);
    notes_->display(shown);
    notes_->setHidden(shown.empty());
    more_->setHidden(editing || brief == lesson.notes);
    titleField_->setHidden(!editing);
    notesField_->setHidden(!editing);
    if (!editing) return;
    const QSignalBlocker quiet(notesField_);
    if (titleField_->text().toStdString() != lesson.title) titleField_->setText(QString::fromStdString(lesson.title));
    if (notesField_->toPlainText().toStdString() != lesson.notes)
        notesField_->setPlainText(QString::fromStdString(lesson.notes));
}

}  // namespace sodalab
