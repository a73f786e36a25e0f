#pragma once

#include "core/formula/formula.h"
#include "core/scenario/scenario.h"

namespace sodalab {

/// A game's formula as a page shows it.
struct GameText {
    Syntax f;
    std::vector<std::pair<std::string, Syntax>> parts{};  // that it names
    bool standsStill = false;
    std::vector<std::string> zeroes{};  // the parameters that switch its motion off

    bool operator==(const GameText&) const = default;
};

/// In a game that stands still, a term in t with a factor that is set to 0 is left out. A part that is then a bare name
/// gives way to that name: u·y with u = x − drift·sin(t) reads x·y.
GameText gameTextOf(const Formula& formula, const Scenario& scenario);

/// Whether the formula has this name.
bool mentions(const Syntax& syntax, const std::string& name);

}  // namespace sodalab
