#pragma once

#include "core/game/set.h"
#include "core/rule/rule_oracle.h"
#include "core/support/parallel.h"

namespace sodalab {

/// A stationary point of F, with its kind after Jin, Netrapalli and Jordan (2020).
struct Equilibrium {
    enum class Kind : std::uint8_t { LocalNash, LocalMinimax, Degenerate, Neither };

    std::vector<double> x;
    std::vector<double> y;
    Kind kind = Kind::Degenerate;
};

using Equilibria = std::vector<Equilibrium>;

constexpr std::string_view nameOf(Equilibrium::Kind kind) {
    constexpr auto names = std::to_array<std::string_view>({"local-nash", "local-minimax", "degenerate", "neither"});
    return names[static_cast<std::size_t>(kind)];
}

enum class Thoroughness : std::uint8_t { ForPictures, Full };

/// A line of stationary points gives no more than this.
constexpr std::size_t mostEquilibria = 200;

/// Those inside both sets, or a free player's range, in the oracle's present round. On a simplex, only slopes along it
/// count. Newton's method starts from a grid in up to four dimensions, and above that from a few points, so some may be
/// missed. They are in the order of their coordinates.
Equilibria findEquilibria(RuleOracle& oracle, const Set& xSet, const Set& ySet, Thoroughness thoroughness,
                          const Job& job);

/// Null if there is none.
const Equilibrium* nearestTo(const Equilibria& all, std::span<const double> x, std::span<const double> y);
/// Undefined if there is none.
double distanceToNearest(const Equilibria& all, std::span<const double> x, std::span<const double> y);

}  // namespace sodalab
