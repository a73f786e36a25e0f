#include <fmt/core.h>

#include "core/scenario/setting_fields.h"
#include "core/support/error.h"

namespace sodalab::fields {
namespace {

Set boxIn(const Value& value) {
    Box sides;
    codec::read(value, {}, sides);
    return Set::box(sides);
}

Set ballIn(const Value& value) {
    const std::string example = "{ center = [0, 0], radius = 1 }";
    codec::requireTable(value, example);
    codec::requireKeys(value, {"center", "radius"});
    if (value.items.size() != 2 || codec::isUnset(*value.find("center"))) codec::refuse(value, example);
    const Value& radius = *value.find("radius");
    if (radius.number < 0) throw InputError("", "a ball with a radius below 0 is empty; write a number above 0");
    std::vector<double> centre;
    codec::read(*value.find("center"), {}, centre);
    return Set::ball(centre, codec::number(radius, positiveUpTo(1e100)));
}

int dimensionsIn(const Value& value) {
    const double count = codec::number(value, wholeIn(0, infinity));
    if (count > limits::dimensions)
        throw InputError("", fmt::format("{} dimensions are past the limit of 100; use fewer", count));
    if (count == 0)
        throw InputError("", "with 0 dimensions the set is empty; write the number of coordinates, such as 3");
    return static_cast<int>(count);
}

Set simplexIn(const Value& value) {
    if (dimensionsIn(value) == 1)
        throw InputError("", "a simplex of 1 is one point, and leaves no choice; write 2 or more");
    return Set::simplex(dimensionsIn(value));
}

Value valueOfSet(const Set& set) {
    if (set.shape() == Set::Shape::Walled) return codec::write(set.bounds());
    if (set.shape() == Set::Shape::Simplex) return codec::write(set.dimensions());
    return Value::ofTable().with("center", codec::write(set.wholeCentre())).with("radius", codec::write(set.radius()));
}

void addPlayer(std::vector<Setting<Scenario>>& all, const std::string& prefix, PlayerSpec GameSpec::*player) {
    const auto add = [&](SettingInfo info, const std::function<void(PlayerSpec&, const Value&)>& set,
                         const std::function<Value(const PlayerSpec&)>& get) {
        info.key = prefix + info.key;
        all.push_back({std::move(info), [=](Scenario& s, const Value& value) { set(s.game.*player, value); },
                       [=](const Scenario& s) { return get(s.game.*player); }});
    };
    // Each of a player's sets replaces the others, and unsetting any of them takes the set away.
    const auto addSet = [&](const SettingInfo& info, Set::Shape shape, Set (*read)(const Value&)) {
        add(
            info,
            [read](PlayerSpec& spec, const Value& value) { spec.given = codec::isUnset(value) ? Set() : read(value); },
            [shape](const PlayerSpec& spec) { return spec.given.shape() == shape ? valueOfSet(spec.given) : Value(); });
    };
    add(
        withType<Box>({"range"}),
        [](PlayerSpec& spec, const Value& value) {
            spec.range = codec::isUnset(value) ? Box() : boxIn(value).bounds();
        },
        [](const PlayerSpec& spec) { return codec::write(spec.range); });
    addSet(withType<Box>({"box"}), Set::Shape::Walled, boxIn);
    addSet({"ball"}, Set::Shape::Ball, ballIn);
    addSet({"simplex"}, Set::Shape::Simplex, simplexIn);
    add(
        {"size", wholeIn(1, limits::dimensions)},
        [](PlayerSpec& spec, const Value& value) {
            spec.size = codec::isUnset(value) ? std::nullopt : std::optional(dimensionsIn(value));
        },
        [](const PlayerSpec& spec) { return codec::write(spec.size); });
    add(
        {"labels"}, [](PlayerSpec& spec, const Value& value) { codec::read(value, {}, spec.labels); },
        [](const PlayerSpec& spec) { return codec::write(spec.labels); });
}

}  // namespace

std::vector<Setting<Scenario>> playerSettings() {
    std::vector<Setting<Scenario>> all;
    addPlayer(all, "game.x_", &GameSpec::x);
    addPlayer(all, "game.y_", &GameSpec::y);
    return all;
}

}  // namespace sodalab::fields
