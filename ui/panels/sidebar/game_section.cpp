#include "ui/panels/sidebar/game_section.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QLabel>
#include <QToolButton>

#include "core/scenario/edit.h"
#include "ui/figures/axes.h"
#include "ui/panels/sidebar/formula_field.h"
#include "ui/panels/widgets/formula_display.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"
#include "ui/session/game_edits.h"

namespace sodalab {
namespace {

Value ballOf(const Scenario& scenario) {
    return findSetting(scenarioSettings(), "game.y_ball").get(scenario);
}

SettingRow::Apply setInBall(const std::string& key) {
    return [key](Scenario& scenario, const Value& value) {
        Value ball = ballOf(scenario);
        std::erase_if(ball.items, [&](const Value& item) { return item.key == key; });
        applySetting(scenario, "game.y_ball", ball.with(key, value));
    };
}

}  // namespace

GameSection::GameSection(Session& session)
    : Section("Game", "ranges"),
      session_(session),
      formula_(new FormulaField(session.document, "game.f")),
      reading_(new FormulaDisplay),
      constants_(makeNote("constants", "muted")) {
    constants_->setTextFormat(Qt::RichText);
    constants_->setMinimumHeight(20);
    body_->addWidget(formula_);
    body_->addWidget(reading_);
    partColumn_ = addColumnTo(body_);
    body_->addWidget(constants_);
    parameterColumn_ = addColumnTo(body_);
    addDomainRows();
    connect(&session.document, &Document::changed, this, &GameSection::showScenario);
    connect(&session.runs, &RunController::runChanged, this, &GameSection::showConstants);
    connect(&session.runs, &RunController::runLost, constants_, &QLabel::clear);
    showScenario(Change::Opened);
}

void GameSection::addDomainRows() {
    Document& document = session_.document;
    xRange_ = new SettingRow(
        document, {"game.x_range", {}, "range of <i>x</i>", "What is drawn and searched. x itself is free."});
    yBox_ = new SettingRow(document, {"game.y_box", {}, "box", "The walls that y stays between."});
    centre_ = new SettingRow(document, {"game.y_ball.center", {}, "centre", "The centre of the ball that y stays in."},
                             setInBall("center"));
    radius_ = new SettingRow(document, {"game.y_ball.radius", {}, "radius", "The radius of the ball that y stays in."},
                             setInBall("radius"));

    auto* shapeRow = new QHBoxLayout;
    auto* label = new QLabel("set <i>Y</i>");
    label->setFixedWidth(77);
    shapeRow->addWidget(label);
    shapes_ = new QButtonGroup(this);
    for (const auto& [shape, name] :
         {std::pair{Set::Shape::Walled, "box"}, {Set::Shape::Ball, "ball"}, {Set::Shape::None, "no adversary"}}) {
        QToolButton* button = makeToggle(name, name, "Where the adversary may play", "small");
        shapes_->addButton(button, static_cast<int>(shape));
        shapeRow->addWidget(button);
    }
    shapeRow->addStretch();
    connect(shapes_, &QButtonGroup::idClicked, this, [this](int shape) {
        session_.attempt([shape](Scenario& scenario) { reshapeY(scenario, static_cast<Set::Shape>(shape)); });
        showDomain();
    });
    folded_->addWidget(xRange_);
    folded_->addLayout(shapeRow);
    for (SettingRow* row : {yBox_, centre_, radius_}) folded_->addWidget(row);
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
        parameterColumn_->addWidget(parameters_.emplace_back(new SettingRow(session_.document, info)));
    }
}

void GameSection::showScenario(Change how) {
    const Scenario& scenario = session_.document.scenario();
    if (scenario.game.f.empty()) return;
    std::vector<std::string> names;
    names.reserve(scenario.game.parts.size() + scenario.parameters.size());
    for (const NamedPart& part : scenario.game.parts) names.push_back(part.name);
    for (const Parameter& parameter : scenario.parameters) names.push_back(parameter.name);
    if (std::exchange(names_, names) != names || how == Change::Opened) rebuildNamedRows();

    formula_->display(scenario.game.f, how);
    reading_->display(session_.document.syntax());
    reading_->setHidden(session_.document.doubt() != nullptr);
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i]->display(scenario.game.parts[i].text, how);
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
        parameters_[i]->display(Value::ofNumber(scenario.parameters[i].value));
        parameters_[i]->setVisible(session_.document.uses(scenario.parameters[i].name));
    }
    showDomain();
}

void GameSection::showDomain() {
    const Scenario& scenario = session_.document.scenario();
    const Set::Shape shape = scenario.game.ySet.shape();
    xRange_->display(codec::write(scenario.game.xRange));
    shapes_->button(static_cast<int>(shape))->setChecked(true);
    yBox_->setVisible(shape == Set::Shape::Walled);
    yBox_->display(codec::write(scenario.game.ySet.bounds()));
    for (const auto& [row, key] : {std::pair{centre_, "center"}, {radius_, "radius"}}) {
        row->setVisible(shape == Set::Shape::Ball);
        if (shape == Set::Shape::Ball) row->display(*ballOf(scenario).find(key));
    }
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
    QString text = QString("<span style='color:%1'>%2</span>")
                       .arg((c.stronglyConcave ? theme.good : theme.warning).name(), verdict);
    text += value("ℓ", c.ell, c.ellEstimated);
    if (c.hasAdversary) text += value("μ", c.mu, c.muEstimated);
    if (c.hasAdversary && c.stronglyConcave) text += value("κ", c.kappa, c.ellEstimated || c.muEstimated);
    constants_->setText(text);
    constants_->setToolTip(
        tipText("The theory needs f to be ℓ-smooth and μ-strongly concave in y; κ = ℓ/μ.\n≈ marks an estimate "
                "over the range of x, Y and the rounds, and = a value that the scenario states. They are "
                "checked again at each point played."));
}

void GameSection::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) showConstants();
}

}  // namespace sodalab
