#pragma once

#include "core/scenario/settings.h"
#include "core/support/limits.h"

/// What the lists of settings are built from.
namespace sodalab::fields {

using codec::Allowed, codec::positiveUpTo, codec::wholeIn;

constexpr Allowed positive = positiveUpTo(infinity);
constexpr Allowed notNegative{.least = 0};
constexpr Allowed roundCount = wholeIn(1, limits::rounds);
constexpr Allowed iterationCount = wholeIn(1, 1e9);

constexpr SliderRange logSlider(double low, double high) {
    return {.low = low, .high = high, .logarithmic = true};
}

template <class Field>
SettingInfo withType(SettingInfo info) {
    if (std::is_same_v<Field, std::string>) info.typed = Typed::AsText;
    if (std::is_same_v<Field, std::vector<double>> || std::is_same_v<Field, Box> ||
        std::is_same_v<Field, std::optional<Interval>>)
        info.typed = Typed::AsList;
    return info;
}

template <class Owner, class Field>
Setting<Owner> field(const SettingInfo& info, Field Owner::*member) {
    return {withType<Field>(info),
            [member, allowed = info.allowed](Owner& owner, const Value& v) { codec::read(v, allowed, owner.*member); },
            [member](const Owner& owner) { return codec::write(owner.*member); }};
}

template <class Part, class Field>
Setting<Scenario> field(const SettingInfo& info, Part Scenario::*part, Field Part::*member) {
    return {withType<Field>(info),
            [part, member, allowed = info.allowed](Scenario& s, const Value& v) {
                codec::read(v, allowed, s.*part.*member);
            },
            [part, member](const Scenario& s) { return codec::write(s.*part.*member); }};
}

/// The parts of scenarioSettings() for the two players, under [data] and under [training].
std::vector<Setting<Scenario>> playerSettings();
std::vector<Setting<Scenario>> dataSettings();
std::vector<Setting<Scenario>> trainingSettings();
SettingInfo minibatchInfo(const std::string& key, std::optional<Knob> knob);

}  // namespace sodalab::fields
