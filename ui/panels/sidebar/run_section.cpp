#include "ui/panels/sidebar/run_section.h"

#include <QBoxLayout>
#include <QCheckBox>

#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"

namespace sodalab {

RunSection::RunSection(Session& session)
    : Section("Run", "start, seed, cap"),
      classical_(new QCheckBox("classical regrets in the tables")),
      session_(session),
      document_(session.document) {
    const auto add = [&](QVBoxLayout* layout, const std::string& key) {
        layout->addWidget(rows_[key] = new SettingRow(document_, findSetting(scenarioSettings(), key)));
    };
    for (const char* key : {"run.window", "run.delta", "run.rounds"}) add(body_, key);
    for (const char* key : {"run.x0", "run.y0", "run.seed", "run.max_inner"}) add(folded_, key);
    classical_->setObjectName("run.classical");
    classical_->setToolTip(tipText(
        "Adds the duality gap, each player's regret and the NE-regrets to the Values tab and to exported tables."));
    folded_->addWidget(classical_);
    connect(classical_, &QCheckBox::clicked, this,
            [&session](bool on) { session.attempt([on](Scenario& scenario) { scenario.run.classical = on; }); });
    connect(&document_, &Document::changed, this, &RunSection::showScenario);
    connect(&session.runs, &RunController::runChanged, this, &RunSection::showCap);
    showScenario(Change::Opened);
}

void RunSection::showCap() {
    if (!document_.scenario().run.maxInner) rows_.at("run.max_inner")->display(Value::ofNumber(session_.cap()), true);
}

void RunSection::showScenario(Change how) {
    const Scenario& scenario = document_.scenario();
    SliderRange rounds = findSetting(scenarioSettings(), "run.rounds").slider;
    if (const auto rows = document_.dataRows())
        rounds = {*rows > 10 ? rounds.low : 1, static_cast<double>(*rows), true};
    const auto centreOf = [](const PlayerSpec& player) {
        std::vector<double> centre = player.set().wholeCentre();
        if (centre.size() > 2 && std::ranges::count(centre, centre[0]) == std::ssize(centre)) centre.resize(1);
        return codec::write(centre);
    };
    const std::map<std::string, Value> defaults = {{"run.rounds", Value::ofNumber(document_.rounds())},
                                                   {"run.max_inner", Value::ofNumber(session_.cap())},
                                                   {"run.x0", centreOf(scenario.game.x)},
                                                   {"run.y0", centreOf(scenario.game.y)}};
    for (const auto& [key, row] : rows_) {
        const Value value = findSetting(scenarioSettings(), key).get(scenario);
        const bool derived = value.kind == Value::Kind::Absent;
        row->display(derived ? defaults.at(key) : value, derived);
    }
    // No row goes during a drag, which may be its own.
    const auto offer = [&](const char* key, bool bears) {
        if (bears || how != Change::Dragged) rows_.at(key)->setHidden(!bears);
    };
    offer("run.window", !document_.standsStill() || scenario.run.window > 1);
    offer("run.delta", scenario.hasStopTest());
    offer("run.max_inner", scenario.hasStopTest());
    rows_.at("run.rounds")->setRange(rounds);
    classical_->setChecked(scenario.run.classical);
    classical_->setVisible(document_.traits().hasLandscape);
    rows_.at("run.x0")->setVisible(document_.traits().hasPoints);
    rows_.at("run.delta")
        ->setRange(document_.traits().hasSamples ? SliderRange{0.03, 30, true}
                                                 : findSetting(scenarioSettings(), "run.delta").slider);
    rows_.at("run.y0")->setVisible(document_.traits().yCoordinates > 0);
}

}  // namespace sodalab
