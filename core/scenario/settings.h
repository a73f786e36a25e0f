#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/scenario/codec.h"
#include "core/scenario/key.h"
#include "core/scenario/traits.h"

namespace sodalab {

struct SliderRange {
    double low = 0;
    double high = 0;  // equal to low: the setting has no slider
    bool logarithmic = false;
};

/// How typed text is taken: text needs no quotes, and a comma in a list is no decimal mark.
enum class Typed : std::uint8_t { Plainly, AsText, AsList };

/// One description for each setting. It drives reading, writing, --set, sliders and tooltips.
struct SettingInfo {
    std::string key;
    codec::Allowed allowed{};
    std::string label{};  // in HTML
    std::string help{};
    SliderRange slider{};
    std::optional<Knob> knob{};  // of a learner's setting that only some algorithms have
    Need needs = nullptr;        // or else it plays no part
    Typed typed = Typed::Plainly;
};

template <class Owner>
struct Setting : SettingInfo {
    std::function<void(Owner&, const Value&)> set;
    std::function<Value(const Owner&)> get;  // absent when there is nothing to write
};

/// Keys here carry their table: "run.window". Parameters, named parts and data columns are named by the user, so
/// edit.h handles them.
const std::vector<Setting<Scenario>>& scenarioSettings();
const std::vector<Setting<LearnerSpec>>& learnerSettings();
const std::vector<Setting<ViewSpec>>& viewSettings();
const std::vector<Setting<LessonStep>>& stepSettings();

inline bool appliesTo(const SettingInfo& setting, const LearnerSpec& learner) {
    return !setting.knob || learner.takes(*setting.knob);
}

/// Those of learnerSettings() that apply to it, and one for each parameter of its method.
std::vector<Setting<LearnerSpec>> settingsOf(const LearnerSpec& learner);
/// One of those. A parameter may be spelt as in formulas: β for beta.
std::optional<Setting<LearnerSpec>> settingOf(const LearnerSpec& learner, const std::string& key);

/// Null for a user's name, a method's parameter, a start's coordinate, and an unknown key.
const SettingInfo* settingAt(const Key& key);

/// Throws an InputError that names the nearest key, of these or of `alsoKnown`.
template <class Owner>
const Setting<Owner>& findSetting(const std::vector<Setting<Owner>>& settings, const std::string& key,
                                  std::vector<std::string> alsoKnown = {}) {
    for (const Setting<Owner>& setting : settings) {
        if (setting.key == key) return setting;
        alsoKnown.push_back(setting.key);
    }
    codec::refuseKey(key, alsoKnown);
}

}  // namespace sodalab
