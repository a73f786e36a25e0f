#pragma once

#include <string_view>

namespace sodalab {

/// What a scenario's problem offers, known before anything is compiled or read. A view, a measure or a setting names
/// the member that it needs, and never the kind of problem.
struct Traits {
    std::string_view noun{};    // "game"
    std::string_view phrase{};  // "a game with a formula"
    int xCoordinates = 0;       // that a path keeps
    int yCoordinates = 0;
    bool hasAdversary = false;
    bool hasPoints = false;          // a start can be chosen, and a path keeps the points played
    bool hasLandscape = false;       // F and Φ can be evaluated anywhere: Problem::landscape
    bool hasConstants = false;       // ℓ, μ and M are known, so theorems can be checked: Problem::constants
    bool takesNoise = false;         // estimates of the gradient are made by adding noise
    bool hasVectors = false;         // a player has more than two dimensions, or a simplex
    bool measuresClassical = false;  // its tables have the classical measures
    bool measuresStability = false;  // and those that need its equilibria, which only a sweep asks for
    bool hasSamples = false;         // it learns from labelled samples: Problem::samples
    bool hasAttack = false;          // held-out samples are attacked at the end
    bool isSlow = false;             // rounds are dear: a run is shown as it grows, and its cap is a budget

    bool offers(bool Traits::*need) const { return need == nullptr || this->*need; }
};

/// Null for what any problem can serve.
using Need = bool Traits::*;

}  // namespace sodalab
