#include "ui/panels/widgets/question.h"

#include <QLayout>
#include <QPointer>
#include <QPushButton>
#include "core/support/text.h"

namespace sodalab {

void ask(QWidget* window, const QString& text, const std::vector<Answer>& answers) {
    auto* question = new QMessageBox(QMessageBox::NoIcon, "sodalab", {}, QMessageBox::Cancel, window);
    question->setTextFormat(Qt::PlainText);
    question->setText(text);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->layout()->setContentsMargins(0, 20, 20, 16);  // on the left, the absent icon's column is margin enough
    for (const Answer& answer : answers) {
        if (answer.button != QMessageBox::Cancel) question->addButton(answer.button);
        question->button(answer.button)->setText(answer.text);
    }
    const QMessageBox::StandardButton first = answers.front().button;
    question->setDefaultButton(first == QMessageBox::Discard ? QMessageBox::Cancel : first);
    QObject::connect(question, &QDialog::finished, window, [answers](int chosen) {
        for (const Answer& answer : answers) {
            if (answer.button == chosen && answer.action) answer.action();
        }
    });
    question->open();
}

QString quotedName(const std::string& name) {
    return "“" + QString::fromStdString(abridged(name.empty() ? "Untitled" : name, 60)).simplified() + "”";
}

void commitTyping(QWidget* window) {
    const QPointer<QWidget> field = window->focusWidget();
    if (!field || !field->testAttribute(Qt::WA_InputMethodEnabled)) return;
    field->clearFocus();
    if (field) field->setFocus();
}

}  // namespace sodalab
