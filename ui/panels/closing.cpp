#include "ui/panels/closing.h"

#include <QDialog>
#include <QMessageBox>
#include <QPushButton>
#include "core/support/text.h"

namespace sodalab {
namespace {

using Action = std::function<void()>;

/// `keep` is the button that loses nothing, if there is one besides Cancel.
void ask(QWidget* window, const QString& text, QMessageBox::StandardButton keep, const QString& keepText,
         const Action& onKeep, const Action& onDiscard) {
    auto* question = new QMessageBox(QMessageBox::NoIcon, "sodalab", text,
                                     keep | QMessageBox::Discard | QMessageBox::Cancel, window);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    if (!keepText.isEmpty()) question->button(keep)->setText(keepText);
    QObject::connect(question, &QDialog::finished, window, [=](int answer) {
        if (answer == QMessageBox::Discard) onDiscard();
        if (answer == keep && onKeep) onKeep();
    });
    question->open();
}

bool nothingIsAbandoned(QWidget* window, Document& document, const Action& leave) {
    const std::optional<std::string> name = document.abandonedWork();
    if (!name) return true;
    const QString text = QString("“%1” had unsaved changes when you opened something else.")
                             .arg(QString::fromStdString(abridged(*name, 60)));
    ask(
        window, text, QMessageBox::Open, "Go back to it", [&document] { document.returnToAbandonedWork(); }, leave);
    return false;
}

bool allIsSaved(QWidget* window, Document& document, FileActions& files, const Action& leave) {
    if (!document.isModified()) return nothingIsAbandoned(window, document, leave);
    const Action goOn = [window, &document, leave] {
        if (nothingIsAbandoned(window, document, leave)) leave();
    };
    ask(
        window, "Save your changes to this scenario?", QMessageBox::Save, {}, [&files, goOn] { files.save(goOn); },
        goOn);
    return false;
}

}  // namespace

bool mayCloseAtOnce(QWidget* window, Session& session, FileActions& files, const Action& leave) {
    Document& document = session.document;
    if (!files.animation().isBusy()) return allIsSaved(window, document, files, leave);
    ask(window, "An animation is still being written. Closing now discards it.", QMessageBox::NoButton, {}, {},
        [window, &document, &files, leave] {
            if (allIsSaved(window, document, files, leave)) leave();
        });
    return false;
}

}  // namespace sodalab
