#include "ui/panels/sidebar/learner_card.h"

#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include "core/scenario/colours.h"
#include "core/scenario/edit.h"
#include "core/scenario/method_settings.h"
#include "core/scenario/training_source.h"
#include "ui/figures/learner_style.h"
#include "ui/panels/widgets/elided_label.h"
#include "ui/panels/widgets/form.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"
#include "ui/render/strokes.h"
#include "ui/session/game_edits.h"
#include "ui/session/method_edits.h"
#include "ui/session/name_edits.h"

namespace sodalab {

using Rule = StepSize::Rule;

LearnerCard::LearnerCard(Session& session, std::size_t index)
    : session_(session),
      index_(index),
      name_(new ElidedLabel),
      auto_(makeToggle("auto", "auto", "Choose practical steps from the game's curvature", "small")),
      theory_(makeToggle("theory", "theory", "Use the steps of the paper's theorems, which are tiny", "small")),
      hide_(makeIconButton("hide", "shown", "Hide or show this learner", 15)),
      remove_(makeIconButton("remove", "close", "Remove this learner", 15)) {
    setObjectName("card");
    column_ = makeColumn({makeHeader()}, {.on = this, .margins = QMargins(8, 4, 6, 6), .spacing = 2});
    for (const auto& setting : learnerSettings()) {
        if (!setting.label.empty()) column_->addWidget(makeSettingRow(setting));
    }
}

SettingRow* LearnerCard::makeSettingRow(SettingInfo info) {
    const std::string key = std::exchange(info.key, "learner." + std::to_string(index_ + 1) + "." + info.key);
    const auto apply = [index = index_, key](Scenario& scenario, const Value& value) {
        if (index < scenario.learners.size()) applyLearnerSetting(scenario, scenario.learners[index], key, value);
    };
    return rows_[key] = new SettingRow(session_.document, info, apply);
}

/// A rule's parameters stand after the steps.
void LearnerCard::showParameters() {
    const Algorithm& algorithm = *learner().algorithm;
    std::vector<std::pair<MethodParameter, bool>> parameters;
    for (const MethodParameter& parameter : algorithm.parameters())
        parameters.emplace_back(parameter, algorithm.counters.contains(parameter.name));
    if (parameters == parameters_) return;
    for (const auto& old : std::exchange(parameters_, parameters)) {
        SettingRow* row = rows_.extract(old.first.name).mapped();
        row->setObjectName({});
        row->hide();
        row->deleteLater();
    }
    for (int place = column_->indexOf(rows_.at("eta_y")); const MethodParameter& parameter : algorithm.parameters())
        column_->insertWidget(++place, makeSettingRow(parameterSetting(algorithm, parameter)));
}

void LearnerCard::edit(const std::function<void(LearnerSpec&)>& change) {
    session_.attempt([&](Scenario& scenario) { change(scenario.learners[index_]); });
    showScenario();
}

QBoxLayout* LearnerCard::makeHeader() {
    name_->setFont(textFont(13, QFont::DemiBold));
    for (const auto& [button, rule] : {std::pair{auto_, Rule::Auto}, {theory_, Rule::Theory}}) {
        button->setFixedSize(button == auto_ ? 35 : 46, 20);
        connect(button, &QToolButton::clicked, this, [this, chosen = rule] {
            edit([chosen](LearnerSpec& spec) { spec.etaX = spec.etaY = {chosen, 0}; });
        });
    }
    connect(hide_, &QToolButton::clicked, this,
            [this] { edit([](LearnerSpec& spec) { spec.hidden = !spec.hidden; }); });
    connect(remove_, &QToolButton::clicked, this,
            [this] { session_.attempt([this](Scenario& scenario) { removeLearner(scenario, index_); }); });
    QToolButton* more = makeIconButton("learnerMenu", "more", "More settings", 15);
    QMenu* menu = addMenuTo(more);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });

    auto* header = makeRow({{name_, 1}, auto_, theory_, more, hide_, remove_}, {.spacing = 0});
    header->insertSpacing(0, 16);  // for the marker
    return header;
}

void LearnerCard::addLookEntries(QMenu& menu) {
    const Scenario& scenario = session_.document.scenario();
    menu.addAction(
        "Rename…", this, [this, name = learner().name, label = menuText(std::string(learner().algorithm->label))] {
            openForm(this, "A learner", {{"Name", name, label}}, [this](const std::vector<std::string>& texts) {
                session_.document.edit([&](Scenario& edited) { renameLearner(edited, index_, texts[0]); });
            });
        });
    QMenu* colours = menu.addMenu("Colour");
    connect(&menu, &QMenu::aboutToShow, colours, &QObject::deleteLater);
    for (std::size_t i = 0; i < colourNames.size(); ++i) {
        const auto colour = static_cast<Colour>(i);
        QPixmap patch(12, 12);
        patch.fill(currentTheme().colourOf(static_cast<Ink>(i)));
        addSwitch(*colours, colourNames.at(i), learnerColours(scenario)[index_] == colour, [this, colour] {
            session_.attempt([&](Scenario& edited) {
                std::vector<Colour> wanted = learnerColours(edited);
                edited.pinColours = ghostColours(edited);
                edited.learners[index_].colour = wanted[index_] = colour;
                keepLearnerColours(edited, wanted);
            });
        })->setIcon(patch);
    }
    menu.addSeparator();
}

void LearnerCard::fillMenu(QMenu& menu) {
    menu.clear();
    addLookEntries(menu);
    const RunSpec run = session_.document.scenario().run;
    const auto offer = [&](const QString& text, bool on, const std::function<void(LearnerSpec&)>& flip) {
        addSwitch(menu, text, on, [this, flip] { edit(flip); });
    };
    const auto has = [this](const char* key) {
        const SettingInfo& setting = findSetting(learnerSettings(), key);
        return appliesTo(setting, learner()) && session_.document.traits().offers(setting.needs);
    };
    if (const bool on = learner().order == Order::Simultaneous; has("order")) {
        offer("Move x and y at once", on,
              [on](LearnerSpec& spec) { spec.order = on ? Order::Alternating : Order::Simultaneous; });
    }
    if (const bool on = learner().hasStopTest(); has("until")) {
        offer("Repeat until the stop test passes", on, [on](LearnerSpec& spec) {
            spec.until = on == spec.algorithm->spec.hasStopTest ? std::optional(on ? Until::Steps : Until::StopTest)
                                                                : std::nullopt;
        });
    }
    if (const bool on = learner().sigma > 0; has("until") && has("sigma"))
        offer("Noisy gradients", on, [on](LearnerSpec& spec) { spec.sigma = on ? 0 : 0.1; });
    if (const bool on = learner().noise == NoiseKind::Bounded; has("noise") && (learner().sigma > 0 || !has("until"))) {
        offer("Bounded noise", on,
              [on](LearnerSpec& spec) { spec.noise = on ? NoiseKind::Gaussian : NoiseKind::Bounded; });
    }
    const auto addOverride = [&](const QString& text, auto LearnerSpec::*own, auto shared) {
        offer(text, (learner().*own).has_value(),
              [own, shared](LearnerSpec& spec) { spec.*own = spec.*own ? std::nullopt : std::optional(shared); });
    };
    addOverride("Its own window", &LearnerSpec::window, run.window);
    if (learner().hasStopTest() || learner().delta) addOverride("Its own tolerance", &LearnerSpec::delta, run.delta);
    if (!has("steps")) addOverride("Its own iteration cap", &LearnerSpec::maxInner, session_.cap());
    menu.addSeparator();
    menu.addAction("Copy and change its rule", this, [this] {
        const auto& ran = session_.runs.run();
        const bool isCurrent = ran && ran->setup->scenario.learners == session_.document.scenario().learners;
        session_.attempt([&](Scenario& scenario) {
            copyAndChange(scenario, learner(), isCurrent ? &ran->setup->plans[index_] : nullptr);
        });
    });
}

void LearnerCard::showScenario() {
    const Scenario& scenario = session_.document.scenario();
    const LearnerSpec& spec = learner();
    style_ = learnerStyles(scenario)[index_];
    if (spec.hidden) style_.strength = 0.35;
    name_->setText(QString::fromStdString(learnerLabel(scenario, index_)));
    auto_->setChecked(spec.etaX.rule == Rule::Auto && spec.etaY.rule == Rule::Auto);
    theory_->setChecked(spec.etaX.rule == Rule::Theory && spec.etaY.rule == Rule::Theory);
    if (hide_->property("hidden").toBool() != spec.hidden) hide_->setIcon(themedIcon(spec.hidden ? "hidden" : "shown"));
    hide_->setProperty("hidden", spec.hidden);
    const Traits traits = traitsOf(scenario);
    theory_->setVisible(traits.hasConstants && (spec.hasStopTest() || theory_->isChecked()));
    remove_->setEnabled(scenario.learners.size() > 1);
    showParameters();
    for (const auto& [key, row] : rows_) {
        const auto setting = settingOf(spec, key);
        const bool drawn = key == "minibatch";
        const Value value =
            !setting ? Value() : (drawn ? codec::write(minibatchOf(scenario, spec)) : shownValue(*setting, spec));
        row->setVisible(!spec.hidden && setting && value.kind != Value::Kind::Absent && traits.offers(setting->needs));
        row->setInk(style_.ink);
        if (drawn) row->setRange({1, std::max(2.0, 1.0 * scenario.training.batch)});
        const bool isSchedule = (key == "eta_x" && spec.etaX.rule == Rule::Schedule) ||
                                (key == "eta_y" && spec.etaY.rule == Rule::Schedule);
        if (value.kind == Value::Kind::Number || isSchedule) row->display(value, drawn && !spec.minibatch);
    }
    showSteps();
    update(0, 0, 28, 28);
}

/// An auto or theory step has its value from the run.
void LearnerCard::showSteps() {
    const auto& run = session_.runs.run();
    if (!run || index_ >= run->setup->plans.size()) return;
    const LearnerOptions& options = run->setup->plans[index_].options;
    if (learner().etaX.rule < Rule::Fixed) rows_.at("eta_x")->display(Value::ofNumber(options.etaX), true);
    if (learner().etaY.rule < Rule::Fixed) rows_.at("eta_y")->display(Value::ofNumber(options.etaY), true);
}

void LearnerCard::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    drawMarker(painter, {14.5, QRectF(name_->geometry()).center().y()}, style_.marker, 4.6,
               currentTheme().colourOf(style_), {});
}

}  // namespace sodalab
