#include "ui/panels/sidebar/game_section.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "core/scenario/edit.h"
#include "ui/figures/axes.h"
#include "ui/panels/sidebar/array_grid.h"
#include "ui/panels/sidebar/formula_field.h"
#include "ui/panels/sidebar/names_menu.h"
#include "ui/panels/sidebar/player_rows.h"
#include "ui/panels/widgets/formula_display.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"

namespace sodalab {

GameSection::GameSection(Session& session)
    : Section("Game", "sets"),
      session_(session),
      formula_(new FormulaField(session.document, "game.f")),
      reading_(new FormulaDisplay),
      constants_(makeNote("constants", "muted")),
      players_{new PlayerRows(session, &GameSpec::x), new PlayerRows(session, &GameSpec::y)} {
    constants_->setTextFormat(Qt::RichText);
    constants_->setMinimumHeight(20);
    body_->addWidget(formula_);
    body_->addWidget(reading_);
    partColumn_ = addColumnTo(body_);
    body_->addWidget(constants_);
    parameterColumn_ = addColumnTo(body_);
    QToolButton* names =
        makeButton("names", "Parameters and parts", "Add, rename and remove them, and set the sliders' ranges", "link");
    QMenu* menu = addMenuTo(names);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        fillNamesMenu(*menu, session_);
    });
    body_->addWidget(names, 0, Qt::AlignLeft);
    for (PlayerRows* rows : players_) folded_->addWidget(rows);
    connect(&session.document, &Document::changed, this, &GameSection::showScenario);
    connect(&session.runs, &RunController::runChanged, this, &GameSection::showConstants);
    connect(&session.runs, &RunController::runLost, constants_, &QLabel::clear);
    showScenario(Change::Opened);
}

void GameSection::rebuildNamedRows() {
    const Scenario& scenario = session_.document.scenario();
    clear(partColumn_);
    clear(parameterColumn_);
    parts_.clear();
    parameters_.clear();
    for (const NamedPart& part : scenario.game.parts) {
        auto* label = new QLabel(QString::fromStdString("where " + symbolHtml(part.name) + " ="));
        label->setTextFormat(Qt::RichText);
        partColumn_->addWidget(label);
        partColumn_->addWidget(parts_.emplace_back(new FormulaField(session_.document, "game.where." + part.name)));
    }
    for (const Parameter& parameter : scenario.parameters) {
        const SettingInfo info = parameterInfo("params." + parameter.name, parameter);
        const auto set = [key = info.key](Scenario& edited, const Value& value) {
            applySetting(edited, key, value);
            if (value.kind != Value::Kind::Number) fitDimensions(edited);  // a list makes it a vector or a matrix
        };
        parameters_.push_back(parameter.array ? static_cast<QWidget*>(new ArrayGrid(session_.document, parameter.name))
                                              : new SettingRow(session_.document, info, set));
        parameterColumn_->addWidget(parameters_.back());
    }
}

void GameSection::showScenario(Change how) {
    const Scenario& scenario = session_.document.scenario();
    if (scenario.game.f.empty()) return;
    std::vector<std::string> names;
    names.reserve(scenario.game.parts.size() + scenario.parameters.size());
    for (const NamedPart& part : scenario.game.parts) names.push_back(part.name);
    for (const Parameter& parameter : scenario.parameters)
        names.push_back(parameter.name + (parameter.array ? "[]" : ""));
    if (std::exchange(names_, names) != names || how == Change::Opened) rebuildNamedRows();

    formula_->display(scenario.game.f, how);
    reading_->display(session_.document.gameText());
    reading_->setHidden(session_.document.doubt() != nullptr);
    for (int i = 0; const NamedPart& part : scenario.game.parts) {
        parts_[i]->display(part.text, how);
        for (const int row : {2 * i, 2 * i + 1})
            partColumn_->itemAt(row)->widget()->setVisible(session_.document.uses(part.name));
        ++i;
    }
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
        if (const auto& array = scenario.parameters[i].array) {
            static_cast<ArrayGrid*>(parameters_[i])->display(*array);
        } else {
            static_cast<SettingRow*>(parameters_[i])->display(Value::ofNumber(scenario.parameters[i].value));
        }
        parameters_[i]->setVisible(session_.document.uses(scenario.parameters[i].name));
    }
    for (PlayerRows* rows : players_) rows->display();
}

void GameSection::showConstants() {
    if (!session_.runs.run() || !session_.runs.run()->setup->traits().hasConstants) return;
    const Constants& c = session_.runs.run()->setup->constants();
    const Theme& theme = currentTheme();
    const auto value = [](const char* symbol, double number, bool estimated) {
        return QString("&nbsp; <i>%1</i>&#8239;%2&#8239;%3")
            .arg(symbol, estimated ? "≈" : "=", QString::fromStdString(labelText(number, 3)));
    };
    const QString verdict =
        !c.hasAdversary ? "no adversary" : (c.stronglyConcave ? "✓ strongly concave" : "✗ not strongly concave");
    // The verdict is on the theory of the stop test.
    QString text = !session_.runs.run()->setup->scenario.hasStopTest()
                       ? "curvature:"
                       : QString("<span style='color:%1'>%2</span>")
                             .arg((c.stronglyConcave ? theme.good : theme.warning).name(), verdict);
    const bool found = !c.survey.curvaturesAreExact;
    text += value("ℓ", c.ell, c.ellEstimated && found);
    if (c.hasAdversary) text += value("μ", c.mu, c.muEstimated && found);
    if (c.hasAdversary && c.stronglyConcave) text += value("κ", c.kappa, (c.ellEstimated || c.muEstimated) && found);
    constants_->setText(text);
    constants_->setToolTip(
        tipText("The theory needs f to be ℓ-smooth and μ-strongly concave in y; κ = ℓ/μ.\n≈ marks an estimate "
                "over the range of x, Y and the rounds, and = a value that is stated, or exact. They are "
                "checked again at each point played."));
}

void GameSection::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) showConstants();
}

}  // namespace sodalab
