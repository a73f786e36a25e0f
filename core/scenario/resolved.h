#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/toml/value.h"

namespace sodalab {

struct Scenario;

/// What the estimates and the step-size rules came to in an exported run. An export records it under [resolved], so
/// that it gives the same run on another machine and in a later release.
struct Resolved {
    std::optional<double> ell;
    std::optional<double> mu;
    std::vector<double> etaX;  // one for each learner
    std::vector<double> etaY;
};

/// The [resolved] table that a scenario was read with. Like Origins, it plays no part when scenarios are compared.
struct Resolution {
    bool present = false;
    Resolved values;
    std::shared_ptr<const Scenario> subject;  // that they were found for; null if the file has been edited since

    bool operator==(const Resolution& /*other*/) const { return true; }
};

/// The recorded values, unless the scenario's run has been changed since it was exported. Null otherwise.
const Resolved* resolvedOf(const Scenario& scenario);

/// A scenario's text with the table added.
std::string withResolved(std::string text, const Resolved& resolved);

/// Takes the table into a scenario that has been read from `text`. Throws an InputError with no place.
void readResolved(Scenario& scenario, const Value& table, std::string_view text);

}  // namespace sodalab
