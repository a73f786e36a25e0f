#include "ui/panels/sidebar/player_rows.h"

#include <fmt/core.h>
#include <QButtonGroup>
#include <QLabel>
#include <QToolButton>

#include "core/scenario/codec.h"
#include "core/scenario/edit.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"

namespace sodalab {
namespace {

/// Names as a person types them: rock, paper, scissors.
Value labelsIn(const Value& typed) {
    if (typed.kind != Value::Kind::Text) return typed;
    Value list = Value::ofList({});
    if (trimmed(typed.text).empty()) return list;
    for (const QString& name : QString::fromStdString(typed.text).split(','))
        list.items.push_back(Value::ofText(name.trimmed().toStdString()));
    return list;
}

}  // namespace

PlayerRows::PlayerRows(Session& session, PlayerKey player)
    : session_(session), player_(player), symbol_(player == &GameSpec::x ? "x" : "y"), shapes_(new QButtonGroup(this)) {
    const bool isX = player == &GameSpec::x;
    auto* label = new QLabel(isX ? "set <i>X</i>" : "set <i>Y</i>");
    label->setFixedWidth(44);
    auto* shapeRow = makeRow({label}, {.spacing = 2});
    for (const auto& [shape, name] : {std::pair{Set::Shape::Free, "free"},
                                      {Set::Shape::Walled, "box"},
                                      {Set::Shape::Ball, "ball"},
                                      {Set::Shape::Simplex, "simplex"},
                                      {Set::Shape::None, "none"}}) {
        if (isX && shape == Set::Shape::None) continue;
        QToolButton* button =
            makeToggle(QString::fromStdString(symbol_ + " " + name), name,
                       shape == Set::Shape::None ? "No adversary" : "Where this player may stand", "small");
        shapes_->addButton(button, static_cast<int>(shape));
        shapeRow->addWidget(button);
    }
    shapeRow->addStretch();
    connect(shapes_, &QButtonGroup::idClicked, this, [this](int shape) {
        session_.attempt([&](Scenario& scenario) { reshapePlayer(scenario, player_, static_cast<Set::Shape>(shape)); });
        display();
    });
    makeColumn({shapeRow}, {.on = this, .margins = QMargins(), .spacing = 3});

    size_ = addRow(
        "size", "dimensions",
        "How many coordinates it has, up to 100. Vectors and matrices among the parameters follow.",
        [this](Scenario& scenario, const Value& value) {
            const bool onSimplex = (scenario.game.*player_).given.shape() == Set::Shape::Simplex;
            resizePlayer(scenario, player_,
                         static_cast<int>(codec::number(value, codec::wholeIn(onSimplex ? 2 : 1, limits::dimensions))));
        });
    range_ = addRow("range", "range", "What is drawn and searched. The player itself is free.");
    box_ = addRow("box", "box", "The walls that it stays between.");
    const auto inBall = [this](const std::string& key) {
        return [this, key](Scenario& scenario, const Value& value) {
            Value ball = valueOf("ball");
            std::erase_if(ball.items, [&](const Value& item) { return item.key == key; });
            applySetting(scenario, keyOf("ball"), ball.with(key, value));
        };
    };
    centre_ = addRow("ball.center", "centre", "The centre of the ball that it stays in.", inBall("center"));
    radius_ = addRow("ball.radius", "radius", "The radius of the ball that it stays in.", inBall("radius"));
    labels_ = addRow(
        "labels", "labels", "A name for each coordinate, with commas between them.",
        [this](Scenario& scenario, const Value& value) { applySetting(scenario, keyOf("labels"), labelsIn(value)); });
}

SettingRow* PlayerRows::addRow(const std::string& name, const std::string& label, const std::string& help,
                               const std::function<void(Scenario&, const Value&)>& apply) {
    auto* row = new SettingRow(session_.document, {keyOf(name), {}, label, help}, apply);
    layout()->addWidget(row);
    return row;
}

std::string PlayerRows::keyOf(const std::string& name) const {
    return "game." + symbol_ + "_" + name;
}

Value PlayerRows::valueOf(const std::string& name) const {
    return findSetting(scenarioSettings(), keyOf(name)).get(session_.document.scenario());
}

void PlayerRows::display() {
    const PlayerSpec& spec = session_.document.scenario().game.*player_;
    const Set::Shape shape = spec.set().shape();
    const auto show = [](SettingRow* row, bool shown, const Value& value) {
        row->setVisible(shown);
        if (shown) row->display(value);
    };
    if (QAbstractButton* button = shapes_->button(static_cast<int>(shape))) button->setChecked(true);
    show(size_, shape != Set::Shape::None, Value::ofNumber(spec.dimensions()));
    show(range_, !spec.range.empty() && shape != Set::Shape::Simplex, valueOf("range"));
    show(box_, shape == Set::Shape::Walled, valueOf("box"));
    show(centre_, shape == Set::Shape::Ball, codec::write(spec.given.wholeCentre()));
    show(radius_, shape == Set::Shape::Ball, codec::write(spec.given.radius()));
    show(labels_, spec.dimensions() > 1, valueOf("labels"));
}

}  // namespace sodalab
