#include "ui/panels/widgets/form.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/support/error.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

void openForm(QWidget* parent, const QString& title, const std::vector<FormField>& fields,
              const std::function<void(const std::vector<std::string>&)>& apply, const std::function<void()>& remove) {
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("form");
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(400);
    auto* rows = new QFormLayout;
    for (const FormField& field : fields) {
        auto* editor = new QLineEdit(QString::fromStdString(field.text));
        editor->setObjectName(field.label);
        editor->setPlaceholderText(field.placeholder);
        rows->addRow(field.label, editor);
    }
    QLabel* problem = makeNote("formProblem", "error");
    problem->setMinimumHeight(32);
    auto* buttons = makeRow({});
    const auto addButton = [&](const QString& text, const std::function<void()>& action) {
        auto* button = new QPushButton(text);
        button->setObjectName("form" + text);
        buttons->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, dialog, [dialog, problem, action] {
            try {
                action();
                dialog->accept();
            } catch (const InputError& error) {
                problem->setText(QString::fromStdString(error.problem()));
            }
        });
        return button;
    };
    if (remove) addButton("Remove", remove);
    buttons->addStretch();
    addButton("Cancel", [] {});
    QPushButton* confirm = addButton("OK", [dialog, apply] {
        std::vector<std::string> texts;
        for (const QLineEdit* editor : dialog->findChildren<QLineEdit*>())
            texts.push_back(editor->text().trimmed().toStdString());
        apply(texts);
    });
    makeColumn({rows, problem, buttons}, {.on = dialog});
    confirm->setDefault(true);
    dialog->open();
}

}  // namespace sodalab
