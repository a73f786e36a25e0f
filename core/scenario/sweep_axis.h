#pragma once

#include "core/scenario/settings.h"

namespace sodalab {

/// One setting of a sweep, and the values that it takes.
struct SweepAxis {
    std::string key;
    std::vector<double> values;
    bool whole = false;
    bool logarithmic = false;  // as written, or as a list's values are spaced
    std::size_t asked = 0;     // how many values were written, before repeats were dropped

    /// "eta_x" of learner.soda.eta_x; "" for a parameter, whose name means nothing to the engine.
    std::string setting() const;
    bool isStart() const { return setting() == "x0" || setting() == "y0"; }
};

/// The setting under a key that can be swept. Throws an InputError with no place for any other key.
SettingInfo sweptSetting(const Scenario& scenario, const std::string& key);

/// Reads KEY=VALUES, where VALUES is 2,4,8, FROM:TO:COUNT or FROM:TO:COUNT:log. A value that the setting does not take
/// is no fault: its runs are marked invalid. Throws an InputError with no place.
SweepAxis readAxis(const Scenario& scenario, std::string_view text);

/// All of a sweep's axes, checked against each other, its measure and the limit on runs. Throws InputError.
std::vector<SweepAxis> readAxes(const Scenario& scenario, const SweepSpec& sweep);

/// The scenario's sweep, which runs over the window if it names no setting.
SweepSpec sweepOf(const Scenario& scenario);

}  // namespace sodalab
