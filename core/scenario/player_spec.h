#pragma once

#include <optional>
#include <string>

#include "core/game/set.h"

namespace sodalab {

/// A player's keys under [game], as they were written. One interval, or one number for a centre, stands for all
/// coordinates.
struct PlayerSpec {
    /// 0 if it has neither a range nor a set.
    int dimensions() const;
    /// In all its dimensions. With a range alone, it is free.
    Set set() const;
    /// What is drawn: the range, or else the bounds of the set.
    Box extent() const;
    /// A coordinate's label, or else its name, such as "x3".
    std::string nameOf(char player, int k) const;
    bool operator==(const PlayerSpec&) const = default;

    Box range{};
    Set given{};  // a box, a ball, a simplex, or none
    std::optional<int> size{};
    std::vector<std::string> labels{};
};

/// A start as it was written, in all the set's dimensions. With none, the centre.
std::vector<double> wholeStart(const Set& set, std::vector<double> written);

}  // namespace sodalab
