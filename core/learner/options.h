#pragma once

#include <cstdint>
#include <string_view>

namespace sodalab {

/// How a round ended, from worst to best.
enum class Status : std::uint8_t { Diverged, Capped, Converged };

constexpr std::string_view nameOf(Status status) {
    return status == Status::Diverged ? "diverged" : (status == Status::Capped ? "capped" : "converged");
}

struct LearnerOptions {
    double etaX = 0;
    double etaY = 0;
    double kappa = 1;
    double delta = 0.1;
    int window = 1;
    int maxInner = 10'000;
    bool simultaneous = false;  // SODA only
    int ascentSteps = 10;       // onlineGDmax only

    bool operator==(const LearnerOptions&) const = default;
};

/// The two parts of a stop test's left-hand side.
struct StopValue {
    double xPart = 0;  // ‖g_x‖²
    double yPart = 0;  // κ² gap², doubled in SODA-SFO

    double total() const { return xPart + yPart; }
};

}  // namespace sodalab
