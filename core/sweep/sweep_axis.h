#pragma once

#include "core/scenario/settings.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab {

/// One setting of a sweep, and the values that it takes.
struct SweepAxis {
    Key key;
    std::vector<double> values{};
    bool whole = false;
    bool logarithmic = false;  // as written, or as a list's values are spaced
    std::size_t asked = 0;     // how many values were written, before repeats were dropped
};

/// The setting under a key that can be swept. Throws an InputError with no place for any other key.
SettingInfo sweptSetting(const Scenario& scenario, const Key& key);

/// A range that is well written, and cannot be made.
struct RangeError : InputError {
    enum class Fault : std::uint8_t { Count, Logarithm };

    RangeError(Fault which, std::string problem) : InputError("", std::move(problem)), fault(which) {}

    Fault fault;
};

/// The key of an axis that is written KEY=VALUES.
inline Key keyOfAxis(std::string_view text) {
    return std::string(trimmed(text.substr(0, text.find('='))));
}

/// Reads KEY=VALUES, where VALUES is 2,4,8, FROM:TO:COUNT or FROM:TO:COUNT:log. A value that the setting does not take
/// is no fault: its runs are marked invalid. Throws an InputError with no place.
SweepAxis readAxis(const Scenario& scenario, std::string_view text);

/// All of a sweep's axes, checked against each other, its measure and the limit on runs. Throws InputError.
std::vector<SweepAxis> readAxes(const Scenario& scenario, const SweepSpec& sweep);

/// The scenario's sweep, which runs over the window if it names no setting.
SweepSpec sweepOf(const Scenario& scenario);

}  // namespace sodalab
