#include "ui/panels/explore/axis_editor.h"

#include <fmt/core.h>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include "core/support/numbers.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/sweep_edits.h"

namespace sodalab {
namespace {

QString settingTitle(const Scenario& scenario, const std::string& key) {
    return symbolText(axisTitle(scenario, key));
}

}  // namespace

StepSizes automaticSteps(const Session& session) {
    const Scenario& scenario = session.document.scenario();
    if (!session.runs.run()) return {0.1, 0.1};
    return session.runs.run()->setup->problem->autoSteps(*scenario.learners[sweepFocus(scenario)].algorithm);
}

AxisEditor::AxisEditor(Session& session, std::size_t index)
    : session_(session),
      index_(index),
      heading_(makeLabel({}, "heading")),
      setting_(makePicker("axisSetting", "The setting that is varied", [this](QMenu& menu) { fillMenu(menu); })),
      range_(new QWidget),
      log_(makeToggle("axisLog", "log", "Space the values evenly on a logarithmic scale", "choice")),
      problem_(makeNote("axisProblem", "error")) {
    auto* grid = new QGridLayout(range_);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(0);
    for (int column = 0; const char* name : {"from", "to", "values"}) {
        QLineEdit* field = fields_.at(column) = new QLineEdit;
        field->setObjectName(QString("axis-") + name);
        field->setAccessibleName(name);
        shareUndo(field);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            if (field->isModified()) commit();
        });
        grid->addWidget(makeLabel(name, "muted"), 0, column);
        grid->addWidget(field, 1, column);
        grid->setColumnStretch(column, column < 2 ? 3 : 2);
        ++column;
    }
    connect(log_, &QToolButton::clicked, this, &AxisEditor::commit);
    grid->addWidget(log_, 1, 3);
    makeColumn({heading_, setting_, range_, problem_}, {.on = this, .margins = QMargins(), .spacing = 3});
}

void AxisEditor::display(const QString& heading) {
    const Scenario& scenario = session_.document.scenario();
    const std::vector<std::string> axes = sweepOf(scenario).vary;
    heading_->setText(heading.toUpper());
    problem_->hide();
    key_.clear();
    QString title = "None";
    try {
        if (index_ < axes.size()) {
            const SweepAxis axis = readAxis(scenario, axes[index_]);
            title = settingTitle(scenario, key_ = axis.key.text);
            const std::array numbers = {axis.values.front(), axis.values.back(), static_cast<double>(axis.asked)};
            for (std::size_t i = 0; i < fields_.size(); ++i) {
                fields_.at(i)->setText(QString::fromStdString(exactText(numbers.at(i))));
                fields_.at(i)->setCursorPosition(0);
            }
            log_->setChecked(axis.logarithmic);
        }
    } catch (const InputError&) {
        title = "Choose a setting";  // the page says what is wrong with this one
    }
    setting_->setText(title + " ▾");
    range_->setHidden(key_.empty());
}

void AxisEditor::fillMenu(QMenu& menu) {
    const Scenario& scenario = session_.document.scenario();
    const std::vector<std::string> axes = sweepOf(scenario).vary;
    if (index_ > 0) addSwitch(menu, "None", index_ >= axes.size(), [this] { replace({}); });
    for (const std::string& key : sweepKeys(session_.document)) {
        const bool taken = key != key_ && std::ranges::any_of(axes, [&](const std::string& axis) {
                               return keyOfAxis(axis).text == key;
                           });
        addSwitch(menu, settingTitle(scenario, key), key == key_, [this, key, forMap = index_ > 0 || axes.size() > 1] {
            if (key != key_)
                replace(usualAxis(session_.document, key,
                                  forMap && session_.document.scenario().specOf(sweepView).show != "front",
                                  automaticSteps(session_)));
        })->setEnabled(!taken);
    }
}

void AxisEditor::replace(const std::string& text) {
    session_.attempt([&](Scenario& scenario) {
        std::vector<std::string> axes = sweepOf(scenario).vary;
        axes.resize(std::max(axes.size(), index_ + 1));
        axes[index_] = text;
        std::erase(axes, "");
        setAxes(scenario, axes);
    });
}

void AxisEditor::commit() {
    std::string text = key_ + "=";
    for (const QLineEdit* field : fields_) text += field->text().trimmed().toStdString() + ":";
    text = log_->isChecked() ? text + "log" : text.substr(0, text.size() - 1);
    try {
        for (const QLineEdit* field : fields_) {
            if (!parseTypedNumber(field->text().toStdString()))
                throw InputError("", fmt::format("'{}' needs a number, such as 8, 0.5 or 1e-3",
                                                 field->accessibleName().toStdString()));
        }
        Scenario trial = session_.document.scenario();
        trial.sweep = sweepOf(trial);
        trial.sweep.vary.at(index_) = text;
        readAxis(trial, text);
        readAxes(trial, trial.sweep);
        problem_->clear();
        replace(text);
    } catch (const RangeError& error) {
        problem_->setText(error.fault == RangeError::Fault::Count
                              ? "'values' is a whole number from 1 up"
                              : "a log range holds only numbers above 0; change its ends, or turn log off");
    } catch (const InputError& error) {
        problem_->setText(QString::fromStdString(error.problem()));
    }
    problem_->setHidden(problem_->text().isEmpty());
}

}  // namespace sodalab
