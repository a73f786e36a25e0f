#pragma once

#include <QMessageBox>
#include <functional>
#include <string>
#include <vector>

namespace sodalab {

struct Answer {
    QMessageBox::StandardButton button;  // decides where it stands
    QString text;
    std::function<void()> action{};
};

/// Opens a question in plain text, and returns at once. Return gives the first answer, unless that is Discard. Esc
/// gives Cancel, which is added if it is not among them.
void ask(QWidget* window, const QString& text, const std::vector<Answer>& answers);

/// A scenario's or a file's name as a question shows it.
QString quotedName(const std::string& name);

/// A field takes its text when it loses the focus, which a shortcut or closing the window does not bring about.
void commitTyping(QWidget* window);

}  // namespace sodalab
