#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>
#include "core/support/vec2.h"
#include "core/support/warning.h"

namespace sodalab {

/// What became of a run, from worst to best. Status's values, with two more.
enum class Fate : std::uint8_t { Invalid, Diverged, Capped, Stepped, Converged, Pending };

constexpr std::string_view nameOf(Fate fate) {
    constexpr auto names =
        std::to_array<std::string_view>({"invalid", "diverged", "capped", "stepped", "converged", "pending"});
    return names[static_cast<std::size_t>(fate)];
}

/// Whether the learner did all that it was asked to.
constexpr bool isSound(Fate fate) {
    return fate == Fate::Stepped || fate == Fate::Converged;
}

/// All that a sweep keeps of one learner's run.
struct Outcome {
    /// By its place among the plan's columns.
    double operator[](std::size_t column) const { return column < values.size() ? values[column] : undefined; }
    bool isFinished() const { return fate != Fate::Pending && !givenUp; }

    std::vector<double> values;  // empty unless the run was made to its end
    Fate fate = Fate::Pending;
    bool givenUp = false;                     // at its first capped round, so it has no values yet
    std::shared_ptr<const std::string> note;  // why it is invalid or diverged
    std::vector<Warning> warnings;            // of the whole run, with its first learner
};

}  // namespace sodalab
