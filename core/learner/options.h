#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sodalab {

/// How a round ended, from worst to best.
enum class Status : std::uint8_t { Diverged, Capped, Stepped, Converged };

constexpr std::string_view nameOf(Status status) {
    constexpr auto names = std::to_array<std::string_view>({"diverged", "capped", "stepped", "converged"});
    return names[static_cast<std::size_t>(status)];
}

struct LearnerOptions {
    double etaX = 0;
    double etaY = 0;
    double kappa = 1;  // 0 where it is unknown: the stop test then has its x part only
    double delta = 0.1;
    int window = 1;
    int maxInner = 10'000;
    bool simultaneous = false;  // SODA only
    int ascentSteps = 10;       // onlineGDmax only
    int steps = 0;              // a baseline's iterations in each round; 0 for a learner that has a stop test

    /// δ²/(divisor·w²)
    double threshold(double divisor) const { return delta * delta / (divisor * window * window); }
    bool operator==(const LearnerOptions&) const = default;
};

/// What a method spends, in partial gradients (ruling 9).
struct GradientCost {
    int inX = 1;  // of each f_i in the window, in each iteration
    int inY = 1;
    int openingInX = 0;  // once a round
    int openingInY = 0;

    /// In a round whose window holds so many functions.
    std::int64_t calls(std::int64_t functions, int iterations) const {
        return openingInX + openingInY + functions * iterations * (inX + inY);
    }
};

/// The two parts of a stop test's left-hand side.
struct StopValue {
    double xPart = 0;  // ‖g_x‖², projected if x has a set
    double yPart = 0;  // κ² gap², doubled in SODA-SFO

    double total() const { return xPart + yPart; }
};

}  // namespace sodalab
